package workspace_test

import "testing"

func TestOnlyAPathThroughTheHomeFolderIsListedWithATilde(t *testing.T) {
	d := newDisk(t, nil)
	tests := []struct{ dir, path, listed string }{
		{dir: "home/code/shop", path: "home/.claude/a.md", listed: "~/.claude/a.md"},
		{dir: "shop", path: "home/.claude/a.md", listed: "~/.claude/a.md"},
		{dir: ".", path: "home/.claude/a.md", listed: "home/.claude/a.md"},
		{dir: "home", path: "home/.claude/a.md", listed: ".claude/a.md"},
		{dir: "home/code/shop/src", path: "home/code/shop/memory/a.md", listed: "../memory/a.md"},
		{dir: "home/code/shop", path: "home-2/a.md", listed: "../../../home-2/a.md"},
	}
	for _, test := range tests {
		if got := d.in(test.dir).Listed(d.path(test.path)); got != test.listed {
			t.Errorf("in %s, %s is listed as %s, want %s", test.dir, test.path, got, test.listed)
		}
	}
}
