package render

import "github.com/claude-memories/claude-memories/suggest"

// MemoryFilesJSON returns the name and the complete text of the file that each suggestion proposes.
func MemoryFilesJSON(suggestions []suggest.Suggestion) string {
	type file struct {
		FileName string `json:"fileName"`
		Text     string `json:"text"`
	}
	files := make([]file, len(suggestions))
	for i, suggestion := range suggestions {
		files[i] = file{FileName: suggestion.FileName, Text: MemoryFile(suggestion)}
	}
	return JSON(files)
}
