package validate

import (
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/parse"
)

// memoryLoad measures MEMORY.md against the load limit.
var memoryLoad = &analysis[parse.Load]{
	compute: func(p *pass) parse.Load { return p.store.Measure(p.options.Limit) },
}

// limitName says whose limit applies. Claude Code's is the usual one, and needs no name.
func limitName(p *pass) string {
	layout := p.store.Layout
	claudeCodes := parse.Limit{Lines: claudecode.MaxLines, Chars: claudecode.MaxChars}
	isUsual := layout.Limit == claudeCodes || layout.Limit == parse.Limit{}
	isOverridden := p.options.Limit != parse.Limit{}
	if layout.AgentName != "" && !isUsual && !isOverridden {
		return layout.AgentName + "'s load limit"
	}
	return "the load limit"
}

// compactHint says how to shorten a MEMORY.md that is near its limit or past it.
func compactHint(memory *parse.File) string {
	return stepBeforeCompacting(memory) +
		"move what is rarely needed into topics: claude-memories compact prints a patch that does"
}

// stepBeforeCompacting returns the start of a hint, as in "remove the secret, then ", if compact would refuse the
// file as it is. Otherwise it returns "".
func stepBeforeCompacting(memory *parse.File) string {
	switch {
	case len(memory.Secrets) > 0:
		return "remove the secret, then "
	case len(memory.Syntax().Conflicts) > 0:
		return "resolve the merge conflict, then "
	case hasUnclosedFence(memory):
		return "close the code fence, then "
	default:
		return ""
	}
}
