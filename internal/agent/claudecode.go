package agent

import (
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/parse"
)

// Claude Code loads the start of MEMORY.md, and reads the topics that it links to on demand. One variant
// keeps no MEMORY.md, and builds the index from each note's frontmatter. Its layout is also the
// one that we assume for a MEMORY.md that nothing else explains, so it needs no signs.
var claudeCode = Agent{
	ID: ClaudeCode,
	Layout: parse.Layout{
		AgentName:     "Claude Code",
		Limit:         parse.Limit{Lines: claudecode.MaxLines, Chars: claudecode.MaxChars},
		IndexOptional: true,
	},
	ProjectFolders: []string{".claude/memory", ".claude/agent-memory*/*"},
	Home: Home{
		Folder:   claudecode.ConfigFolder,
		Variable: claudecode.ConfigDirVariable,
		Stores:   []string{"projects/*/memory", "agent-memory/*"},
	},
}
