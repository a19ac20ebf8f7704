package plainyaml_test

import (
	"slices"
	"testing"

	"github.com/claude-memories/claude-memories/internal/plainyaml"
)

func TestReadList(t *testing.T) {
	const globs, commands = plainyaml.Globs, plainyaml.Commands
	tests := []struct {
		kind       plainyaml.ListKind
		value      string
		want       []string
		isNotAList bool
	}{
		{kind: globs, value: "**/*.go", want: []string{"**/*.go"}},
		{kind: globs, value: "src/**/*.{ts,tsx},docs/** # why", want: []string{"src/**/*.{ts,tsx}", "docs/**"}},
		{kind: globs, value: "[*.go, {a,b}/**,\n  'it''s']", want: []string{"*.go", "{a,b}/**", "it's"}},
		{kind: globs, value: "[Mm]ain.[ch]", want: []string{"[Mm]ain.[ch]"}},
		{kind: globs, value: `"a/**, b/*.{c,h}"`, want: []string{"a/**", "b/*.{c,h}"}},
		{kind: globs, value: `"a", "src\main"`, want: []string{"a", `src\main`}},
		{kind: globs, value: "  - *.go\n  # no\n  - !vendor/**\n  -", want: []string{"*.go", "!vendor/**"}},
		{kind: globs, value: "[]"},
		{kind: globs, value: "null"},
		{kind: globs, value: "[a, b", isNotAList: true},
		{kind: globs, value: "{include: a}", isNotAList: true},
		{kind: commands, value: "git push, npm run test:unit", want: []string{"git push", "npm run test:unit"}},
		{kind: commands, value: "make,npm", want: []string{"make", "npm"}},
		{kind: commands, value: "kubectl get pods,services", want: []string{"kubectl get pods,services"}},
		{kind: commands, value: `[cut -d, -f1,echo "a, #b"]`, want: []string{"cut -d, -f1", `echo "a, #b"`}},
		{kind: commands, value: "- echo \"x: y\", z\n- git\n  push", want: []string{`echo "x: y", z`, "git push"}},
		{kind: commands, value: "|\n  make a\n  make b", want: []string{"make a", "make b"}},
		{kind: commands, value: "- run: make\n- git push", want: []string{"git push"}, isNotAList: true},
		{kind: commands, value: "  build: make", isNotAList: true},
	}
	for _, test := range tests {
		items, ok := plainyaml.ReadList(test.value, test.kind)
		var got []string
		for _, item := range items {
			got = append(got, item.Text)
		}
		if !slices.Equal(got, test.want) || ok == test.isNotAList {
			t.Errorf("ReadList(%q) = %q, %v, want %q", test.value, got, ok, test.want)
		}
	}
}

func FuzzReadList(f *testing.F) {
	f.Add("[a, 'b', {c,d}] # e")
	f.Add("- a\n- \"b\\\"\"\n")
	f.Fuzz(func(t *testing.T, value string) {
		items, _ := plainyaml.ReadList(value, plainyaml.Commands)
		for _, item := range items {
			if item.Text == "" || item.Start >= item.End || item.End > len(value) {
				t.Fatalf("%+v is empty, or lies outside the value", item)
			}
		}
	})
}
