package render

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/suggest"
)

// MemoryFile returns the complete file that a suggestion proposes.
func MemoryFile(s suggest.Suggestion) string {
	if s.FrontmatterText != nil {
		return *s.FrontmatterText + s.Content
	}
	frontmatter := memfile.Frontmatter(s.Frontmatter.Name, s.Frontmatter.Description, s.Frontmatter.Type)
	return frontmatter + memfile.EndLine(s.Content)
}

// MemoryFiles returns exactly the file of one suggestion, or several files, each headed by its name.
func MemoryFiles(suggestions []suggest.Suggestion) string {
	if len(suggestions) == 1 {
		return MemoryFile(suggestions[0])
	}
	files := make([]string, len(suggestions))
	for i, suggestion := range suggestions {
		heading := "==> " + terminal.Line(suggestion.FileName) + " <==\n"
		files[i] = heading + memfile.EndLine(MemoryFile(suggestion))
	}
	return strings.Join(files, "\n")
}
