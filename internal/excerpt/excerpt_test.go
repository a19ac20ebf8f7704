package excerpt_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/excerpt"
	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

func noteWith(t storetest.T, body string) *parse.File {
	t.Helper()
	return storetest.Files{"MEMORY.md": "", "note.md": "---\nname: Note\n---\n" + body}.Read(t).Topics[0].File
}

func TestOf(t *testing.T) {
	filler := strings.Repeat("Some other matter.\n", 20)
	for _, test := range []struct {
		name, body, at string
		want           excerpt.Excerpt
	}{
		{
			name: "a short note",
			body: "\nTake a dump first.\n",
			at:   "dump",
			want: excerpt.Excerpt{
				Text:      "Take a dump first.",
				FirstLine: 5, LastLine: 5, IsWhole: true,
			},
		},
		{
			name: "a passage starts at its heading",
			body: filler + "## Reset\nTake a dump first.\n" + filler,
			at:   "dump",
			want: excerpt.Excerpt{
				Text:      "## Reset\nTake a dump first.\nSome other matter.",
				FirstLine: 24, LastLine: 26,
			},
		},
		{
			name: "a long line is cut",
			body: strings.Repeat("So on. ", 30) + "Dump it" + strings.Repeat(" and more", 30),
			at:   "Dump",
			want: excerpt.Excerpt{
				Text:      "…Dump it" + strings.Repeat(" and more", 5) + " and…",
				FirstLine: 4, LastLine: 4,
			},
		},
	} {
		got := excerpt.Of(noteWith(t, test.body), strings.Index(test.body, test.at), 60)
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s: %s", test.name, diff)
		}
	}
}

func TestAnExcerptIsPartOfTheNoteAndFits(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		file := noteWith(t, proptest.Joined(60, "word", " ", "\n", "\n\n", "# ", ". ", "部署", "。").Draw(t, "body"))
		offset := rapid.IntRange(0, len(file.Body())).Draw(t, "offset")
		for offset < len(file.Body()) && !utf8.RuneStart(file.Body()[offset]) {
			offset++
		}
		text := strings.Trim(excerpt.Of(file, offset, 30).Text, "…")
		if len(text) > 30 || !utf8.ValidString(text) || !strings.Contains(file.Body(), text) {
			t.Fatalf("got %q", text)
		}
	})
}
