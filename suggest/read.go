package suggest

import (
	"fmt"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
)

// ReadSuggestions reads suggestions that are given as a JSON array, or one after another.
// An error completes a sentence that starts with the file's name.
func ReadSuggestions(data []byte) ([]Suggestion, error) {
	records, err := jsonfile.Records[Suggestion](data)
	if err != nil {
		return nil, err
	}
	suggestions := make([]Suggestion, len(records))
	for i, record := range records {
		s := record.Value
		if s.Frontmatter.Type == "" {
			s.Frontmatter.Type = s.MemoryType
		}
		if s.FileName == "" || s.Content == "" && s.FrontmatterText == nil || s.Frontmatter.Name == "" {
			return nil, fmt.Errorf(`has a fault on line %d: a suggestion needs "fileName", "content", and "frontmatter" with a "name"`, record.Line)
		}
		suggestions[i] = s
	}
	return suggestions, nil
}
