package validate

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/english"
)

var memoryNearLimit = Rule{
	Code:     "MEMORY_NEAR_LIMIT",
	Severity: Warning,
	Summary:  "MEMORY.md is at 90% of the load limit.",
	Doc:      "A few more entries and memory will be lost. `compact` brings it down to 80%.",
	run:      reportNearLimit,
}

func reportNearLimit(p *pass) {
	load := memoryLoad.of(p)
	if load.IsTruncated() || !load.IsNearLimit() {
		return
	}
	lines := fmt.Sprintf("%s of %s", english.Number(load.Lines), english.Count(load.Limit.Lines, "line"))
	chars := fmt.Sprintf("%s of %s", english.Number(load.Chars), english.Count(load.Limit.Chars, "character"))
	p.report(problem{
		file:    p.store.Memory,
		span:    p.store.Memory.Line(0),
		message: "MEMORY.md is near the load limit: " + lines + ", " + chars,
		hint:    compactHint,
	})
}
