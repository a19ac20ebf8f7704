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
	for block, want := range map[string]Frontmatter{
		"name: A\ndescription: \"b: c\"\ntype: user":      {Name: "A", Description: "b: c", Type: "user"},
		"name: ''\nmetadata:\n  name: Inner\n  type: x":   {Name: "Inner", Type: "x"},
		"metadata: {type: user, keywords: [a]}":           {Type: "user", Keywords: []string{"a"}},
		"{name: Braces}":                                  {Name: "Braces"},
		"keywords: [a, 'b c']\npatterns:\n- p_q\n- r":     {Keywords: []string{"a", "b c"}, Patterns: []string{"p_q", "r"}},
		"keywords: a, b # why":                            {Keywords: []string{"a", "b"}},
		"list: &l [a]\nkeywords: *l":                      {Keywords: []string{"a"}},
		"description: >\n  folded\n  text":                {Description: "folded text"},
		"description: |\n  above\n  ---\n  below\nid: x":  {Description: "above\n---\nbelow", ID: "x"},
		"description: plain\n  wrapped":                   {Description: "plain wrapped"},
		"description: [WIP]\nname: 2026":                  {Description: "[WIP]", Name: "2026"},
		"priority: Core\ntriggers:\n  edit: true":         {Priority: Core, Triggers: &Triggers{true, true, true}},
		"triggers: [edit]":                                {Triggers: &Triggers{Edit: true}},
		"# only a comment":                                {},
		"description: Rule: never skip\nkeywords: [a]":    {Description: "Rule: never skip", Keywords: []string{"a"}, Flaws: flawed(NeedsQuotes)},
		"description: `make` first":                       {Description: "`make` first", Flaws: flawed(NeedsQuotes)},
		"description: \"a\" or \"b\" will do":             {Description: `"a" or "b" will do`, Flaws: flawed(NeedsQuotes)},
		"description: fixed in PR #42":                    {Description: "fixed in PR #42", Flaws: flawed(CutAtHash)},
		"metadata:\n  description: see #7\n  type: user":  {Description: "see #7", Type: "user", Flaws: flawed(CutAtHash)},
		"description: hello\npriority:core":               {Description: "hello", Priority: Core, Flaws: flawed(NotStrict)},
		"description: one\n\ntwo\nkeywords: [a]":          {Description: "one  two", Keywords: []string{"a"}, Flaws: flawed(NotStrict)},
		"keywords: c#, #tag":                              {Keywords: []string{"c#", "#tag"}, Flaws: flawed(CutAtHash)},
		"name: Dated\n- [A](a.md)":                        {Name: "Dated", Flaws: flawed(Unclosed)},
		"\n# A page\n\nbetween rules":                     {},
		"type: user\n priority: core\n\tid: x":            {Type: "user", Priority: Core, ID: "x", Flaws: flawed(NotStrict)},
		"priority: urgent":                                {Flaws: flawed(UnknownPriority)},
		"name: a\nname: b":                                {Name: "b", Flaws: flawed(NotStrict)},
		"Just a sentence between two rules.":              {Flaws: flawed(NotKeysAndValues)},
		"name: Open\n\n# Title\n\nProse before a rule.\n": {Name: "Open", Flaws: flawed(Unclosed)},
	} {
		got := readFrontmatter("---\n" + block + "\n---\nbody\n")
		places := cmp.Options{
			cmpopts.IgnoreFields(Frontmatter{}, "End", "NameSpan", "DescriptionSpan", "IDSpan", "PauseSpan"),
			cmpopts.IgnoreFields(Flaw{}, "Key", "Span", "Value"),
		}
		if diff := cmp.Diff(want, got, places); diff != "" {
			t.Errorf("%q:\n%s", block, diff)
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

// agreeWithYAML holds the fast path to the library, wherever it is taken.
func agreeWithYAML(t interface{ Fatalf(string, ...any) }, text string) {
	block := Span{0, len(text)}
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
		lines := rapid.SliceOfN(rapid.SampledFrom([]string{"name: ", "type: ", "description: ", "metadata:\n  id: ", "  x: "}), 1, 3).Draw(t, "keys")
		for i := range lines {
			quote := rapid.SampledFrom([]string{"", "", `"`}).Draw(t, "quote")
			lines[i] += quote + rapid.SampledFrom([]string{"word", ""}).Draw(t, "start") + textfile.OneLine(proptest.Hostile().Draw(t, "value")) + quote + "\n"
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
