package suggest

import (
	"cmp"
	"fmt"

	"github.com/claude-memories/claude-memories/internal/jsonfile"
)

// ReadSuggestions reads suggestions from a JSON array, or from JSON objects that follow one another.
// An error completes a sentence that starts with the file's name.
func ReadSuggestions(data []byte) ([]Suggestion, error) {
	records, err := jsonfile.Records[Suggestion](data)
	if err != nil {
		return nil, err
	}
	suggestions := make([]Suggestion, len(records))
	for i, record := range records {
		suggestion := record.Value
		if !isComplete(suggestion) {
			const needs = `a suggestion needs "fileName", "content", and "frontmatter" with a "name"`
			return nil, fmt.Errorf("has a fault on line %d: %s", record.Line, needs)
		}
		suggestion.Frontmatter.Type = cmp.Or(suggestion.Frontmatter.Type, suggestion.MemoryType)
		suggestions[i] = suggestion
	}
	return suggestions, nil
}

func isComplete(suggestion Suggestion) bool {
	// An updated file may be all frontmatter.
	hasText := suggestion.Content != "" || suggestion.FrontmatterText != nil
	return hasText && suggestion.FileName != "" && suggestion.Frontmatter.Name != ""
}
