package parse

import (
	"fmt"
	"testing"
)

func TestActionTriggers(t *testing.T) {
	tests := map[string]string{
		"commands: [git push]\npaths: src/**\npause: yes":       `["git push"] ["src/**"] true []`,
		"metadata:\n  paths:\n    - **/*.go\n  pause: true":     `[] ["**/*.go"] true [paths]`,
		"metadata: {commands: [make reset], pause: off}":        `["make reset"] [] false []`,
		"paths: [src/**/*.{ts,tsx}, docs/**]":                   `[] ["src/**/*.{ts,tsx}" "docs/**"] false [paths]`,
		"paths: !vendor/**":                                     `[] ["!vendor/**"] false []`,
		"both: &both [make a, make b]\ncommands: *both":         `["make a" "make b"] [] false []`,
		"commands:\n  build: make\npause: maybe":                `[] [] false [commands pause]`,
		"metadata: {commands: {build: make}}\npause: [true]":    `[] [] false [commands pause]`,
		"commands:\npause:\nmetadata:\n  commands: npm publish": `["npm publish"] [] false []`,
	}
	for block, want := range tests {
		read := readFrontmatter("---\n" + block + "\n---\n")
		var flawed []string
		for _, flaw := range read.Flaws {
			flawed = append(flawed, flaw.Key)
		}
		got := fmt.Sprintf("%q %q %v %v", read.Commands, read.Paths, read.Pause, flawed)
		if got != want {
			t.Errorf("%q:\n got %s\nwant %s", block, got, want)
		}
	}
}

func TestEachTriggerKeepsItsPlace(t *testing.T) {
	const text = "---\npaths:\n  - a/**\n  - \"b c\"\n---\n"
	second := readFrontmatter(text).PathSpans[1]
	got := text[second.Start:second.End]
	if got != `"b c"` {
		t.Errorf("the second span covers %q", got)
	}
}
