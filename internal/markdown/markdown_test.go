package markdown_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

func TestLinksAgreeWithCommonMark(t *testing.T) {
	inline := proptest.Joined(5,
		" word ", " [a](a.md) ", ` [b](./b.md#top "title") `, " **[c [x] d](<c d.md>)** ", " [d](d(1).md) ",
		" ![image](i.md) ", " [p](p.png) ", " `[code](code.md)` ", " ``a ` [b](b.md)`` ", ` \[no](no.md) `,
		" <!-- [hidden](h.md) --> ", " [text][ref] ", " [ref] ", " [other] ",
	)
	// The inline text takes the place of each "@".
	block := rapid.SampledFrom([]string{
		"Text@\n", "- Item@\n  - Child@\n", "1. First@\n", "> Quote@\n", "## Heading@\n",
		"| Cell@ | b |\n|---|---|\n| Row@ | d |\n", "See [a long\ntext](wrapped.md)@\n",
		"```go\n@\n```\n", "~~~~\n~~~\n@\n~~~~\n", "- Item\n  ```\n  @\n  ```\n", "> ```\n> @\n",
		"<!--\n\n[a](a.md)\n-->\n",
	})
	reference := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
	proptest.Check(t, func(t *rapid.T) {
		blocks := rapid.SliceOfN(block, 1, 6).Draw(t, "blocks")
		for i := range blocks {
			blocks[i] = strings.ReplaceAll(blocks[i], "@", inline.Draw(t, "inline"))
		}
		source := strings.Join(append(blocks, "[ref]: defined.md\n"), "\nBreak.\n\n")

		var want, got []string
		tree := reference.Parse(text.NewReader([]byte(source)))
		err := ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			if link, ok := node.(*ast.Link); ok && entering && strings.Contains(string(link.Destination), ".md") {
				want = append(want, string(link.Destination))
			}
			return ast.WalkContinue, nil
		})
		for _, pointer := range markdown.Scan(source, markdown.Options{}).Pointers {
			if pointer.Syntax == markdown.Link {
				got = append(got, pointer.Target.In(source))
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Fatalf("%s\n%s%v", source, diff, err)
		}
	})
}

func TestPlain(t *testing.T) {
	for source, want := range map[string]string{
		"**Bold** and _soft_ `a*b*c`":         "Bold and soft a*b*c",
		"see [the *notes*](n.md), [[x|that]]": "see the notes, that",
		"snake_case_name, *.md, 2 * 3":        "snake_case_name, *.md, 2 * 3",
		`\[kept\] <!-- gone -->  spaced`:      "[kept] spaced",
	} {
		if got := markdown.Plain(source); got != want {
			t.Errorf("Plain(%q) = %q, want %q", source, got, want)
		}
	}
}

func TestEscapedTextStaysText(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		line := textfile.OneLine(proptest.Hostile().Draw(t, "text"))
		escaped := markdown.Escape(line)
		if back := markdown.Unescape(escaped); back != line {
			t.Fatalf("%q comes back as %q", escaped, back)
		}
		document := markdown.Scan("Note: "+escaped+"\n-->", markdown.Options{})
		for _, pointer := range document.Pointers {
			if pointer.Syntax == markdown.Link || pointer.Syntax == markdown.Wikilink {
				t.Fatalf("%q holds a link", escaped)
			}
		}
		if len(document.Comments) > 0 {
			t.Fatalf("%q opens a comment", escaped)
		}
	})
}

func FuzzScan(f *testing.F) {
	f.Add("# H\n- [a](a.md) [[b|c]] `d.md` → e.md\n```\n<!--\n[x]: y.md\n| a |\n|-|\n<<<<<<< a\n")
	f.Fuzz(func(t *testing.T, raw string) {
		source, err := textfile.Decode(raw)
		if err != nil {
			t.Skip("not text")
		}
		markdown.Plain(source)
		for _, pointer := range markdown.Scan(source, markdown.Options{}).Pointers {
			if pointer.Span.In(source) == "" || pointer.Label.In(source) == source || pointer.Target.End > len(source) {
				t.Fatalf("%+v covers nothing, or everything", pointer)
			}
		}
	})
}
