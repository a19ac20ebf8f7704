package terminal_test

import (
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/terminal"
)

func TestText(t *testing.T) {
	longWord := strings.Repeat("x", 74)
	tests := map[string]struct{ got, want string }{
		"escape sequence":      {got: terminal.Line("a\x1b[2Jb"), want: "a\uFFFD[2Jb"},
		"direction override":   {got: terminal.Line("a\u202eb"), want: "a\uFFFDb"},
		"one line":             {got: terminal.Line("a\tb\nc"), want: "a b\uFFFDc"},
		"several lines":        {got: terminal.Lines("a\tb\r\nc\rd"), want: "a\tb\nc\uFFFDd"},
		"pad wide letters":     {got: terminal.Pad("日本", 6), want: "日本  "},
		"pad a combining mark": {got: terminal.Pad("e\u0301", 3), want: "e\u0301  "},
		"pad long text":        {got: terminal.Pad("abc", 2), want: "abc"},
		"keep all":             {got: terminal.KeepEnd("src/app", 7), want: "src/app"},
		"keep the end":         {got: terminal.KeepEnd("src/app", 5), want: "…/app"},
		"keep wide letters":    {got: terminal.KeepEnd("日本語", 4), want: "…語"},
		"wrap":                 {got: terminal.Wrap(longWord+" a b", "  "), want: "  " + longWord + " a\n  b\n"},
		"paint":                {got: terminal.Red.Paint("a"), want: "\x1b[31ma\x1b[0m"},
	}
	for name, test := range tests {
		if test.got != test.want {
			t.Errorf("%s: got %q, want %q", name, test.got, test.want)
		}
	}
}

func TestTable(t *testing.T) {
	table := terminal.Table{
		Columns: []terminal.Column{{Title: "path"}, {Title: "n", IsNumeric: true}},
		Rows: [][]terminal.Cell{
			{{Text: "src/shop/api"}, {Text: "7", Style: terminal.Red}},
			{{Text: "店\x1b"}, {Text: "120"}},
		},
	}
	table.Fit(0, 10)
	const want = "path     n\n…/api    7\n店\uFFFD    120\n"
	if table.Show(false) != want {
		t.Errorf("got:\n%swant:\n%s", table.Show(false), want)
	}
	if !strings.Contains(table.Show(true), "…/api    \x1b[31m7\x1b[0m\n") {
		t.Errorf("colour moves the columns: %q", table.Show(true))
	}
}
