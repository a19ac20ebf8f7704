package storetest

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Messy draws a store in mixed styles, with the faults that have a fix and some that have none.
func Messy(t *rapid.T) Files {
	files := Files{}
	var memory, definitions strings.Builder
	if rapid.Bool().Draw(t, "titled") {
		memory.WriteString("# Memory\n\n")
	}
	for i := range rapid.IntRange(1, 40).Draw(t, "blocks") {
		name := fmt.Sprintf(rapid.SampledFrom(fileNames).Draw(t, "name"), i)
		block := rapid.SampledFrom(blocks).Draw(t, "block")
		if needsTopic(block) {
			files[name] = strings.ReplaceAll(rapid.SampledFrom(topics).Draw(t, "topic"), "N", fmt.Sprint(i))
		}
		misspelled := strings.ToUpper(strings.TrimSuffix(name, ".md")) + ".md"
		fill := strings.NewReplacer("FILE", name, "MISSPELT", misspelled, "#N", fmt.Sprint(i))
		memory.WriteString(fill.Replace(block))
		if strings.Contains(block, "[ref") {
			definitions.WriteString(fill.Replace("\n[ref#N]: <FILE>\n"))
		}
	}
	text := memory.String() + definitions.String()
	if rapid.Bool().Draw(t, "no final newline") {
		text = strings.TrimRight(text, "\n")
	}
	if rapid.Bool().Draw(t, "CRLF") {
		text = textfile.BOM + strings.ReplaceAll(text, "\n", "\r\n")
	}
	files["MEMORY.md"] = text
	return files
}

func needsTopic(block string) bool {
	isOrphan := block == ""
	return isOrphan || strings.Contains(block, "FILE") || strings.Contains(block, "MISSPELT") ||
		strings.Contains(block, "[ref")
}

var fileNames = []string{"note_%d.md", "feedback_rule_%d.md", "ops/run %d.md", "заметка%d.md"}

// blocks are the pieces of an index file. FILE stands for a topic's name,
// MISSPELT for that name in the wrong case, and #N for the block's number.
var blocks = []string{
	"- [Entry #N](FILE) — about subject #N\n",
	"- [Entry #N](FILE) — about subject #N\n",
	"- [Entry #N](FILE) — wraps\n  onto line #N\n  - and has child #N\n",
	"- [Entry #N](MISSPELT) — renamed\n",
	"- [Twice #N](FILE)\n- [Twice #N](FILE)\n",
	"- [](FILE)\n",
	"- [Gone #N](gone#N.md)\n",
	"- Arrow #N — points → `FILE`\n",
	"- [Defined #N][ref#N]\n",
	"- Always run check #N first.\n",
	"\n| Topic | Why |\n|---|---|\n| [Row #N](FILE) | reason #N |\n| plain #N | row |\n\n",
	"\n## Section #N\n\n",
	"\n### Detail #N\n",
	"\nProse #N that goes on\nfor a second line #N.\n\n",
	"\n```sh\n# not a heading #N\n\n- [Not a link](nothing.md)\n```\n\n",
	"\n<!-- comment #N\n\n- [Hidden](nothing.md) -->\n\n",
	"", // an orphan
}

var topics = []string{
	"Plain topic N.\n",
	"---\nname: topic N\ndescription: holds N [x] | y\ntype: project\n---\nBody N.\n",
	"---\ndescription: fixed in PR #N\n---\nBody N.",
	"---\r\ndescription: rule: keep N\r\n---\r\nSee [[unwritten]].\r\n",
}
