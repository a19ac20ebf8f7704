package validate

import (
	"fmt"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/parse"
)

var memoryNearLimit = Rule{
	Code:     "MEMORY_NEAR_LIMIT",
	Severity: Warning,
	Summary:  "MEMORY.md has reached 80% of the load limit.",
	Doc: "Users report that from this point Claude Code tells the agent, at every write, to cut MEMORY.md " +
		"below 70% by merging or dropping entries. `compact` prints a patch that gets below 70% and loses nothing.",
	run: reportNearLimit,
}

func reportNearLimit(p *pass) {
	load := memoryLoad.of(p)
	if load.IsTruncated() || !load.IsNearLimit() {
		return
	}
	var usage []string
	if load.Limit.Lines != parse.NoLimit {
		usage = append(usage, english.Number(load.Lines)+" of "+english.Count(load.Limit.Lines, "line"))
	}
	if load.Limit.Chars != parse.NoLimit {
		usage = append(usage, english.Number(load.Chars)+" of "+english.Count(load.Limit.Chars, "character"))
	}
	p.report(problem{
		file:    p.store.Memory,
		span:    p.store.Memory.Line(0),
		message: fmt.Sprintf("%s is near %s: %s", indexName(p.store), limitName(p), strings.Join(usage, ", ")),
		hint:    compactHint(p.store.Memory),
	})
}
