package markdown_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

type blockText struct {
	Kind markdown.BlockKind
	Text string
}

func blocksOf(source string) []blockText {
	document := markdown.Scan(source, markdown.Options{})
	var found []blockText
	for _, block := range document.Blocks(source, 0) {
		found = append(found, blockText{Kind: block.Kind, Text: block.In(source)})
	}
	return found
}

func TestEachKindOfBlockIsCut(t *testing.T) {
	want := []blockText{
		{Kind: markdown.HeadingBlock, Text: "# Title\n\n"},
		{Kind: markdown.ProseBlock, Text: "Prose\ngoes on.\n\n"},
		{Kind: markdown.ItemBlock, Text: "- one\n  - child\n"},
		{Kind: markdown.ItemBlock, Text: "- two\n\n"},
		{Kind: markdown.ItemBlock, Text: "<!-- about three -->\n- three\n\n"},
		{Kind: markdown.HeadBlock, Text: "| a | b |\n|---|---|\n"},
		{Kind: markdown.RowBlock, Text: "| 1 | 2 |\n\n"},
		{Kind: markdown.CodeBlock, Text: "```\n# code\n\n[^1]: code\n```\n"},
		{Kind: markdown.LineBlock, Text: "A → a.md\n"},
		{Kind: markdown.LineBlock, Text: "B → b.md\n\n"},
		{Kind: markdown.DividerBlock, Text: "---\n\n"},
		{Kind: markdown.ProseBlock, Text: "<details>\n"},
		{Kind: markdown.HeadingBlock, Text: "## Inside HTML\n"},
		{Kind: markdown.ProseBlock, Text: "</details>\n\n"},
		{Kind: markdown.DefinitionBlock, Text: "[x]: x.md\n"},
		{Kind: markdown.DefinitionBlock, Text: "[^1]: A note\nthat wraps.\n\n    Its second paragraph.\n"},
		{Kind: markdown.DefinitionBlock, Text: "[^2]: Another.\n\n"},
		{Kind: markdown.ProseBlock, Text: "The end."},
	}
	var source strings.Builder
	for _, block := range want {
		source.WriteString(block.Text)
	}
	diff := cmp.Diff(want, blocksOf(source.String()))
	if diff != "" {
		t.Error(diff)
	}
}

func TestLongRunsAreCutIntoLines(t *testing.T) {
	for source, want := range map[string]int{
		strings.Repeat("A line.\n", 19):              1,
		strings.Repeat("A line\nthat wraps.\n", 10):  10,
		"- Parent\n" + strings.Repeat("  - a\n", 19): 1,
		"- Parent\n" + strings.Repeat("  - a\n", 20): 21,
	} {
		got := len(blocksOf(source))
		if got != want {
			t.Errorf("%q has %d blocks, want %d", source, got, want)
		}
	}
}

func TestLabels(t *testing.T) {
	got := slices.Collect(markdown.Labels("[a](a.md) [text][The  Label] note[^1](aside) [open"))
	diff := cmp.Diff([]string{"text", "the label", "^1"}, got)
	if diff != "" {
		t.Error(diff)
	}
}

func FuzzBlocks(f *testing.F) {
	f.Add("# H\n- [a](a.md)\n[^1]: x\n  y\n[x]: y.md\nT\n--\n| a |\n|-|\n<!--\n-->\n```\n")
	f.Fuzz(func(t *testing.T, raw string) {
		source, err := textfile.Decode(raw)
		if err != nil {
			t.Skip("not text")
		}
		var joined strings.Builder
		for _, block := range blocksOf(source) {
			joined.WriteString(block.Text)
		}
		if strings.TrimSpace(joined.String()) != strings.TrimSpace(source) {
			t.Fatalf("the blocks %v lose text", blocksOf(source))
		}
	})
}
