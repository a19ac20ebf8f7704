package diskpath_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/claude-memories/claude-memories/internal/diskpath"
)

func TestWithinComparesWholeNames(t *testing.T) {
	top := t.TempDir()
	for file, want := range map[string]bool{
		"shop": true, "shop/a.md": true, "shop/..a.md": true, "shop-api/a.md": false, "shop/../a.md": false, ".": false,
	} {
		if got := diskpath.Within(filepath.Join(top, "shop"), filepath.Join(top, file)); got != want {
			t.Errorf("%s: got %v", file, got)
		}
	}
}

func TestRealFollowsLinksToWhatDoesNotExistYet(t *testing.T) {
	top := diskpath.Real(t.TempDir())
	for link, target := range map[string]string{"first": "second", "second": "later/notes", "loop": "loop"} {
		if err := os.Symlink(target, filepath.Join(top, link)); err != nil {
			t.Skipf("it needs symbolic links: %v", err)
		}
	}
	targets := map[string]string{"first/a.md": "later/notes/a.md", "new/a.md": "new/a.md", "loop": "loop"}
	for path, want := range targets {
		if got := diskpath.Rel(top, diskpath.Real(filepath.Join(top, path))); got != want {
			t.Errorf("%s leads to %s, want %s", path, got, want)
		}
	}
}
