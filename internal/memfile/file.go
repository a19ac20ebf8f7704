// Package memfile writes memory files and their entries in MEMORY.md.
package memfile

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/plainyaml"
)

// Frontmatter returns the block that opens a memory file, with the blank line after it.
func Frontmatter(name, description, memoryType string) string {
	return "---" +
		"\nname: " + plainyaml.Write(name) +
		"\ndescription: " + plainyaml.Write(description) +
		"\ntype: " + plainyaml.Write(memoryType) +
		"\n---\n\n"
}

// EndLine returns text with a final line feed.
func EndLine(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}
