// Package proptest runs property tests from a fixed seed, and draws the text that they share.
package proptest

import (
	"flag"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// Check runs a property with the same inputs every time, unless -rapid.seed asks for others.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if err := fixSeed(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}

var fixSeed = sync.OnceValue(func() error {
	if flag.Lookup("rapid.seed").Value.String() != "0" {
		return nil
	}
	return flag.Set("rapid.seed", "1")
})

// Joined draws text that is made of up to most of the pieces.
func Joined(most int, pieces ...string) *rapid.Generator[string] {
	join := func(drawn []string) string { return strings.Join(drawn, "") }
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, most), join)
}

// Hostile draws text that is full of what YAML, Markdown, paths and terminals take for syntax.
func Hostile() *rapid.Generator[string] {
	return Joined(12,
		"cache", "Redis", "v1.2", "42", "yes", "null", "部署", "кэш", "é", "🚀", " ", " ", " ", " because ", " not ",
		": ", " #", "#", "---", "\n", "\r\n", "\t", "](", "[", "]", "[[", "]]",
		"(", ")", "../", "/", `\`, "gone.md", ".md", "`", "```", "~~~", "*", "**", "_", "|",
		"<!--", "-->", "<b>", " → ", " -> ", " — ", " - ", `"`, "'", "{", "&a", "!", "%", "@", "?", ".",
		"<<<<<<< ", "\x1b[31m", "\x00", "\u2028", "\u00a0",
	)
}
