package validate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/validate"
)

// numbered repeats a template count times, with each # replaced by the number of the repetition.
func numbered(count int, template string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.ReplaceAll(template, "#", fmt.Sprint(i)))
	}
	return text.String()
}

// withTopics returns a store with the given MEMORY.md and count topics, t0.md and up, made from a template.
func withTopics(count int, memory, template string) files {
	store := files{"MEMORY.md": memory}
	for i := range count {
		store[fmt.Sprintf("t%d.md", i)] = strings.ReplaceAll(template, "#", fmt.Sprint(i))
	}
	return store
}

// growthCases each make a store with n of the things that one rule spends its time on.
var growthCases = []struct {
	name  string
	store func(n int) files
}{
	{name: "healthy", store: func(n int) files { return storetest.Numbered(n, "x") }},
	{name: "renamed", store: func(n int) files { return withTopics(n, numbered(n, "- [T](T#.md)\n"), "") }},
	{name: "deleted", store: func(n int) files { return withTopics(n, numbered(n, "- [T](t#x.md)\n"), "") }},
	{name: "wikilinks", store: func(n int) files { return withTopics(n, numbered(n, "- [[t#]]\n"), "[[t#x]]") }},
	{name: "one-line", store: func(n int) files { return withTopics(n, numbered(n, "[](t#.md) [x](gone#.md) "), "") }},
	{name: "orphans", store: func(n int) files { return withTopics(n, "", "Topic #.\n") }},
	{name: "superseded", store: func(n int) files {
		return withTopics(n, numbered(n, "<!-- t#.md: obsolete -->\n"), "")
	}},
	{name: "copies", store: func(n int) files { return withTopics(n, numbered(n, "- [[t#]]\n"), prose+"#") }},
	{name: "same-entry", store: func(n int) files { return withTopics(1, numbered(n, "- [T](t0.md)\n"), "") }},
	{name: "same-list", store: func(n int) files {
		return withTopics(n, strings.Repeat(numbered(n, "- [T](t#.md)\n"), 2), "")
	}},
	{name: "same-arrow", store: func(n int) files { return withTopics(1, numbered(n, "T → `t0.md`\n"), "") }},
	{name: "same-id", store: func(n int) files { return withTopics(n, "", "---\nid: Same\nname: a: b\n---\n") }},
	{name: "triggers", store: func(n int) files { return withTopics(n, "", "---\ncommands: [ls | wc#]\n---\n") }},
	{name: "conflicts", store: func(n int) files {
		return withTopics(n, numbered(n, "<<<<<<< a\n- [[t#]]\n=======\n- [[t#]]\n>>>>>>> b\n"), "```\n")
	}},
	{name: "secrets", store: func(n int) files {
		return withTopics(n, numbered(n, "- [T](T#.md) "+storetest.Token+" <!-- claude-memories: ignore X -->\n"), "")
	}},
}

// BenchmarkGrowth runs each case at two sizes. Ten times the input should take about ten times as long.
func BenchmarkGrowth(b *testing.B) {
	// Without a load limit, every fix is worked out in full.
	options := validate.Options{Limit: parse.Limit{Lines: parse.NoLimit, Chars: parse.NoLimit}}
	for _, test := range growthCases {
		for _, n := range []int{300, 3000} {
			b.Run(fmt.Sprintf("%s/n=%d", test.name, n), func(b *testing.B) {
				store := test.store(n).Read(b)
				for b.Loop() {
					validate.Check(store, options)
				}
			})
		}
	}
}
