package suggest_test

import (
	"testing"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
)

func FuzzSnapshot(f *testing.F) {
	f.Add([]byte(`{"version": 1,
		"items": [{"id": "d-1", "kind": "decision", "status": "active", "confidence": "high",
			"summary": "` + postgres + ` because: it's [x](y.md)", "sourceTurns": [{"turnId": "t-1"}]}],
		"deltaLog": [{"kind": "decision_made", "id": "d-1", "summary": "` + redis + `"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		snapshot, err := parse.ReadSnapshot(data)
		if err != nil {
			t.Skip(err)
		}
		index.Session(snapshot, index.SessionOptions{})
		apply(t, snapshot, suggest.Options{
			Store:             noting(redis + ".\n").Read(t),
			MinSourceTurns:    new(0),
			IncludeSuperseded: true,
			IncludeTentative:  true,
		})
	})
}

func FuzzReadSuggestions(f *testing.F) {
	const longestInput = 8 << 10 // frontmatter has a limit of its own
	f.Add([]byte(`[{"fileName": "a.md", "content": "x", "frontmatter": {"name": "a: b\n---", "description": "#"}}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		suggestions, err := suggest.ReadSuggestions(data)
		if err != nil || len(data) > longestInput {
			t.Skip(err)
		}
		for _, suggestion := range suggestions {
			file := render.MemoryFile(suggest.Suggestion{Frontmatter: suggestion.Frontmatter})
			got := noting(file).Read(t).Topics[0].Frontmatter
			if len(got.Flaws) > 0 || got.End == 0 {
				t.Fatalf("%q is read as %+v", file, got)
			}
		}
	})
}
