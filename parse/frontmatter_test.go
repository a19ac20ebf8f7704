package parse

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

func TestFrontmatter(t *testing.T) {
	flawed := func(kind FlawKind) []Flaw { return []Flaw{{Kind: kind}} }
	tests := []struct {
		block string
		want  Frontmatter
	}{
		{
			block: "name: A\ndescription: \"b: c\"\ntype: user",
			want:  Frontmatter{Name: "A", Description: "b: c", Type: "user"},
		},
		{block: "name: ''\nmetadata:\n  name: Inner\n  type: x", want: Frontmatter{Name: "Inner", Type: "x"}},
		{block: "metadata: {type: user, keywords: [a]}", want: Frontmatter{Type: "user", Keywords: []string{"a"}}},
		{block: "{name: Braces}", want: Frontmatter{Name: "Braces"}},
		{
			block: "keywords: [a, 'b c']\npatterns:\n- p_q\n- r",
			want:  Frontmatter{Keywords: []string{"a", "b c"}, Patterns: []string{"p_q", "r"}},
		},
		{block: "keywords: a, b # why", want: Frontmatter{Keywords: []string{"a", "b"}}},
		{block: "list: &l [a]\nkeywords: *l", want: Frontmatter{Keywords: []string{"a"}}},
		{block: "description: >\n  folded\n  text", want: Frontmatter{Description: "folded text"}},
		{
			block: "description: |\n  above\n  ---\n  below\nid: x",
			want:  Frontmatter{Description: "above\n---\nbelow", ID: "x"},
		},
		{block: "description: plain\n  wrapped", want: Frontmatter{Description: "plain wrapped"}},
		{block: "description: [WIP]\nname: 2026", want: Frontmatter{Description: "[WIP]", Name: "2026"}},
		{
			block: "priority: Core\ntriggers:\n  edit: true",
			want:  Frontmatter{Priority: Core, Triggers: &Triggers{Task: true, Plan: true, Edit: true}},
		},
		{block: "triggers: [edit]", want: Frontmatter{Triggers: &Triggers{Edit: true}}},
		{block: "# only a comment", want: Frontmatter{}},
		{
			block: "description: Rule: never skip\nkeywords: [a]",
			want:  Frontmatter{Description: "Rule: never skip", Keywords: []string{"a"}, Flaws: flawed(NeedsQuotes)},
		},
		{
			block: "description: `make` first",
			want:  Frontmatter{Description: "`make` first", Flaws: flawed(NeedsQuotes)},
		},
		{
			block: "description: \"a\" or \"b\" will do",
			want:  Frontmatter{Description: `"a" or "b" will do`, Flaws: flawed(NeedsQuotes)},
		},
		{
			block: "description: fixed in PR #42",
			want:  Frontmatter{Description: "fixed in PR #42", Flaws: flawed(CutAtHash)},
		},
		{
			block: "metadata:\n  description: see #7\n  type: user",
			want:  Frontmatter{Description: "see #7", Type: "user", Flaws: flawed(CutAtHash)},
		},
		{
			block: "description: hello\npriority:core",
			want:  Frontmatter{Description: "hello", Priority: Core, Flaws: flawed(NotStrict)},
		},
		{
			block: "description: one\n\ntwo\nkeywords: [a]",
			want:  Frontmatter{Description: "one  two", Keywords: []string{"a"}, Flaws: flawed(NotStrict)},
		},
		{
			block: "keywords: c#, #tag",
			want:  Frontmatter{Keywords: []string{"c#", "#tag"}, Flaws: flawed(CutAtHash)},
		},
		{block: "name: Dated\n- [A](a.md)", want: Frontmatter{Name: "Dated", Flaws: flawed(Unclosed)}},
		{block: "\n# A page\n\nbetween rules", want: Frontmatter{}},
		{
			block: "type: user\n priority: core\n\tid: x",
			want:  Frontmatter{Type: "user", Priority: Core, ID: "x", Flaws: flawed(NotStrict)},
		},
		{block: "priority: urgent", want: Frontmatter{Flaws: flawed(UnknownPriority)}},
		{block: "name: a\nname: b", want: Frontmatter{Name: "b", Flaws: flawed(NotStrict)}},
		{block: "Just a sentence between two rules.", want: Frontmatter{Flaws: flawed(NotKeysAndValues)}},
		{
			block: "name: Open\n\n# Title\n\nProse before a rule.\n",
			want:  Frontmatter{Name: "Open", Flaws: flawed(Unclosed)},
		},
	}
	for _, test := range tests {
		got := readFrontmatter("---\n" + test.block + "\n---\nbody\n")
		places := cmp.Options{
			cmpopts.IgnoreFields(Frontmatter{}, "End", "NameSpan", "DescriptionSpan", "IDSpan", "PauseSpan"),
			cmpopts.IgnoreFields(Flaw{}, "Key", "Span", "Value"),
		}
		if diff := cmp.Diff(test.want, got, places); diff != "" {
			t.Errorf("%q:\n%s", test.block, diff)
		}
	}
}

func TestWhereTheBodyStarts(t *testing.T) {
	for text, want := range map[string]string{
		"\n--- \nname: x\n---  \nbody":             "body",
		"---\nname: x\n---":                        "",
		"---\nname: never closed\nbody":            "body",
		"---\nA rule, then prose":                  "---\nA rule, then prose",
		"---\n# Queues\n\nLag: add workers\n---\n": "---\n# Queues\n\nLag: add workers\n---\n",
		"---\n# why\n\nname: x\n---\nbody":         "body",
		"prose\n---\nname: x\n---\n":               "prose\n---\nname: x\n---\n",
	} {
		if got := text[readFrontmatter(text).End:]; got != want {
			t.Errorf("the body of %q is %q, want %q", text, got, want)
		}
	}
}

// agreeWithYAML checks that the fast path, where it is taken, reads the same as the library.
func agreeWithYAML(t interface{ Fatalf(string, ...any) }, text string) {
	block := Span{End: len(text)}
	quick, end := splitFields(text, block, true)
	if len(quick) == 0 || end < block.End || !readSimpleBlock(text, block, quick) {
		return
	}
	plain, _ := splitFields(text, block, true)
	flaws := readYAML(text, block, plain)
	if diff := cmp.Diff(plain, quick, cmp.AllowUnexported(field{})); diff != "" || len(flaws) > 0 {
		t.Fatalf("%q has flaws %v, or differs:\n%s", text, flaws, diff)
	}
}

func TestSimpleLinesAgreeWithYAML(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		keys := rapid.SampledFrom([]string{"name: ", "type: ", "description: ", "metadata:\n  id: ", "  x: "})
		lines := rapid.SliceOfN(keys, 1, 3).Draw(t, "keys")
		for i := range lines {
			quote := rapid.SampledFrom([]string{"", "", `"`}).Draw(t, "quote")
			start := rapid.SampledFrom([]string{"word", ""}).Draw(t, "start")
			lines[i] += quote + start + textfile.OneLine(proptest.Hostile().Draw(t, "value")) + quote + "\n"
		}
		agreeWithYAML(t, strings.Join(lines, ""))
	})
}

func FuzzFrontmatter(f *testing.F) {
	f.Add("name: a\nmetadata:\n  keywords: [b, c]\n  type: \"user\"\ndescription: x: y #z\n")
	f.Add("name: a\nmetadata:\n  type: user\n")
	f.Fuzz(func(t *testing.T, raw string) {
		block, err := textfile.Decode(raw)
		if err != nil {
			t.Skip("not text")
		}
		agreeWithYAML(t, strings.TrimSuffix(block, "\n")+"\n")
		text := "---\n" + block + "\n---\n"
		read := readFrontmatter(text)
		for _, flaw := range read.Flaws {
			if read.End > len(text) || flaw.Span.Start > flaw.Span.End || flaw.Span.End > len(text) {
				t.Fatalf("%+v lies outside the text", read)
			}
		}
	})
}
