package compact_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/compact"
	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

// The pieces of a drawn MEMORY.md. N stands for a number that no other piece has, so that every line is unique.
var (
	drawnTitles = []string{
		"Topic N", "Topic N", "Rules N", "Completed N", "Current N", "2026-03-1D day N", "Step N quirks",
	}
	drawnBlocks = []string{
		"- fact N\n",
		"- fact N\n- more N\n- most N\n",
		"- Never do N\n",
		"- [x] task N\n",
		"- claim N[^N]\n",
		"- shared claim N[^all]\n",
		"- see [site N][link-N]\n",
		"\nProse N that\ngoes on N.\n\n",
		"\nLead-in N:\n- first N\n- second N\n\n",
		"\n1. step N\n2. then N\n\n",
		"\n| head N | b |\n|---|---|\n| row N | c |\n\n",
		"\n```\ncode N\n```\n\n",
		"\n---\n\n",
	}
)

// drawOutline draws a MEMORY.md with headings at any level, footnotes, and a few links to its own headings.
func drawOutline(t *rapid.T) string {
	var text, definitions strings.Builder
	anchors := 0
	number := 0
	fill := func(piece string) string {
		number++
		return regexp.MustCompile(`N\b`).ReplaceAllString(strings.Replace(piece, "1D", fmt.Sprint(10+number%9), 1),
			fmt.Sprint(number))
	}
	for range rapid.IntRange(8, 30).Draw(t, "sections") {
		title := fill(rapid.SampledFrom(drawnTitles).Draw(t, "title"))
		fmt.Fprintf(&text, "\n%s %s\n", strings.Repeat("#", rapid.IntRange(1, 4).Draw(t, "level")), title)
		for range rapid.IntRange(0, 6).Draw(t, "blocks") {
			block := fill(rapid.SampledFrom(drawnBlocks).Draw(t, "block"))
			text.WriteString(block)
			if strings.HasPrefix(block, "- claim") {
				fmt.Fprintf(&definitions, "[^%d]: note %[1]d\n", number)
			} else if strings.HasPrefix(block, "- see") {
				fmt.Fprintf(&definitions, "[link-%d]: https://example.com/%[1]d\n", number)
			}
		}
		if anchors < 2 && rapid.IntRange(0, 9).Draw(t, "linked") == 0 {
			anchors++
			fmt.Fprintf(&definitions, "\nBack to [it](#%s).\n\n", strings.ToLower(strings.ReplaceAll(title, " ", "-")))
		}
	}
	return text.String() + "\n" + definitions.String() + "[^all]: a note for all\n"
}

// placedLines returns each line of a drawn text after the headings above it. It shares no code with the package.
func placedLines(text string) []string {
	var placed []string
	var open [5]string
	for line := range strings.SplitSeq(text, "\n") {
		level := len(line) - len(strings.TrimLeft(line, "#"))
		if level > 0 {
			clear(open[level:])
			open[level] = line
		}
		switch {
		case strings.HasPrefix(line, "["): // a definition may stand anywhere
			placed = append(placed, line)
		case line != "":
			placed = append(placed, strings.Join(open[:], "")+" > "+line)
		}
	}
	return placed
}

var (
	labelUse  = regexp.MustCompile(`(\[\^\w+\]|\[link-\d+\])[^:]`)
	anchorUse = regexp.MustCompile(`\]\(#([\w-]+)\)`)
)

// danglingIn returns a footnote, link label or anchor that a text uses and does not have, or "".
func danglingIn(text string) string {
	for _, use := range labelUse.FindAllStringSubmatch(text, -1) {
		if !strings.Contains(text, "\n"+use[1]+":") {
			return use[1]
		}
	}
	slugs := strings.ToLower(strings.ReplaceAll(text, " ", "-"))
	for _, use := range anchorUse.FindAllStringSubmatch(text, -1) {
		if !strings.Contains(slugs, "#-"+use[1]+"\n") {
			return use[1]
		}
	}
	return ""
}

func TestEveryLineKeepsItsHeadingsAnchorsAndFootnotes(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		before := drawOutline(t)
		after := settled(t, files{"MEMORY.md": before}.Read(t), rapid.IntRange(70, 120).Draw(t, "limit"))
		texts := []string{after.Memory.Text}
		for _, topic := range after.Topics {
			texts = append(texts, topic.Body())
		}
		var placed []string
		for _, text := range texts {
			placed = append(placed, placedLines(text)...)
			if danglingIn(text) != "" {
				t.Fatalf("%s leads nowhere in:\n%s", danglingIn(text), text)
			}
		}
		for _, line := range placedLines(before) {
			if !slices.Contains(placed, line) {
				t.Fatalf("%q is not in:\n%s", line, strings.Join(texts, "\n========\n"))
			}
		}
	})
}

func TestAMessyStoreLosesNoLineAndNoTopic(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		before := storetest.Messy(t).Read(t)
		after := settled(t, before, rapid.IntRange(30, 60).Draw(t, "limit"))
		texts := []string{after.Memory.Text}
		for _, topic := range after.Topics {
			texts = append(texts, topic.Text)
		}
		everything := strings.Join(texts, "\n") + "\n"
		for line := range strings.SplitSeq(before.Memory.Text, "\n") {
			if !strings.Contains(everything, line+"\n") {
				t.Fatalf("%q is lost", line)
			}
		}
		for _, topic := range storetest.Reachable(before) {
			if !slices.Contains(storetest.Reachable(after), topic) {
				t.Fatalf("%s is lost", topic)
			}
		}
	})
}

// settled compacts a store, and checks that it got under 70% and that a second run has nothing to do.
func settled(t *rapid.T, before *parse.Store, lines int) *parse.Store {
	after := compacted(t, before, lines)
	again, err := compact.Compact(after, compact.Options{Limit: parse.Limit{Lines: lines}})
	if err != nil || len(again.Edits) > 0 {
		t.Fatalf("a second run gives %v, %v", again.Edits, err)
	}
	if before.Measure(again.Before.Limit).IsNearLimit() && again.Before.Percent() >= 70 {
		t.Fatalf("MEMORY.md is at %.0f%%:\n%s", again.Before.Percent(), after.Memory.Text)
	}
	return after
}

// oddLines are lines of Markdown that change the meaning of their neighbours.
var oddLines = []string{
	"\n", "\n", "\n", "# A\n", "## A\n", "## B\n", "### C\n", "  ## D\n", "## [up](#b)\n", "Text\n", "Lead:\n",
	"**Bold**\n", "===\n", "---\n", "- item\n", "- item\n", "  - child\n", "    code\n", "1. one\n", "2. two\n",
	"> quote\n", "| a |\n|---|\n", "| b |\n", "```\n# x\n```\n", "<!-- c -->\n", "<!--\nc\n-->\n", "<details>\n",
	"</details>\n", "- x[^1]\n", "[^1]: one\n", "[^1]: two\n", "- [A][a]\n", "[a]: a.md\n", "- [A](a.md)\n",
	"A → a.md\n", "- [to](#a)\n", "- [to](#a-1)\n", "- [to](#n)\n", "<a id=\"n\"></a>\n", "## 2026-01-01\n",
}

// A draft that fails the check of its meaning does no harm, but it leaves the user without a patch.
func TestOddMarkdownPassesTheCheck(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.SampledFrom(oddLines), 8, 40).Draw(t, "lines")
		store := files{"MEMORY.md": "# Memory\n" + strings.Join(lines, ""), "a.md": ""}.Read(t)
		_, err := compact.Compact(store, compact.Options{Limit: parse.Limit{Lines: len(lines)}})
		if err != nil && strings.Contains(err.Error(), "safely") {
			t.Fatal(err, "\n"+store.Memory.Text)
		}
	})
}

// FuzzCompact looks for a panic or a hang.
func FuzzCompact(f *testing.F) {
	f.Add(strings.Join(oddLines, ""))
	f.Fuzz(func(t *testing.T, text string) {
		store, err := parse.Read(files{"MEMORY.md": text, "a.md": ""}.FS(), storetest.Memory, parse.Options{})
		if err != nil {
			t.Skip("not text")
		}
		result, err := compact.Compact(store, compact.Options{Limit: parse.Limit{Lines: 30}})
		if err == nil && result.After.IsTruncated() {
			t.Errorf("%d lines are left", result.After.Lines)
		}
	})
}
