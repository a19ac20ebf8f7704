package slashpath_test

import (
	"testing"

	"github.com/claude-memories/claude-memories/internal/slashpath"
)

func TestRel(t *testing.T) {
	tests := []struct{ folder, file, want string }{
		{folder: ".", file: "a/b.md", want: "a/b.md"},
		{folder: "a", file: "a/b.md", want: "b.md"},
		{folder: "a/b", file: "a/c/d.md", want: "../c/d.md"},
		{folder: "a", file: "ab/c.md", want: "../ab/c.md"},
	}
	for _, test := range tests {
		if got := slashpath.Rel(test.folder, test.file); got != test.want {
			t.Errorf("Rel(%q, %q) = %q, want %q", test.folder, test.file, got, test.want)
		}
	}
}

func TestWhereAPathStarts(t *testing.T) {
	tests := map[string]struct{ isAbsolute, escapes bool }{
		"/a":   {isAbsolute: true},
		"~/a":  {isAbsolute: true},
		"C:/a": {isAbsolute: true},
		"../a": {escapes: true},
		"..":   {escapes: true},
		"..a":  {},
		"~a":   {},
	}
	for file, want := range tests {
		if slashpath.IsAbsolute(file) != want.isAbsolute || slashpath.Escapes(file) != want.escapes {
			t.Errorf("%q should be %+v", file, want)
		}
	}
}

func TestLooseKeyIgnoresWhatPeopleVary(t *testing.T) {
	if a, b := slashpath.LooseKey("Cafe\u0301 Run_Book"), slashpath.LooseKey("café-runbook"); a != b {
		t.Errorf("%q and %q differ", a, b)
	}
}
