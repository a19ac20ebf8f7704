package workspace_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

// describedNote is a note as Claude Code writes it.
const describedNote = "---\ndescription: Redis eviction\n---\nText.\n"

// files maps paths to their content. A path that ends in "/" is a folder, and content that starts with "-> " makes a
// link. In both, "$TOP" stands for the disk's top folder, and "$OWN" for the folder of shop's private store.
type files map[string]string

// A disk is a temporary folder with a home folder, and a Git work tree called shop.
type disk struct {
	tb  testing.TB
	top string
}

func newDisk(tb testing.TB, content files) disk {
	tb.Helper()
	d := disk{tb: tb, top: diskpath.Real(tb.TempDir())}
	d.write(files{"home/": "", "shop/.git/": ""})
	d.write(content)
	return d
}

func (d disk) path(name string) string {
	return filepath.Join(d.top, strings.ReplaceAll(name, "$OWN", d.claudeFolder("shop")+"/memory"))
}

// claudeFolder returns the folder in which Claude Code keeps the transcripts and the store of a project.
func (d disk) claudeFolder(project string) string {
	return "home/.claude/projects/" + claudecode.Slug(filepath.Join(d.top, project))
}

// transcript returns a transcript of a conversation in a folder.
func (d disk) transcript(folder string) string {
	return `{"type": "summary"}` + "\n" + `{"type": "user", "cwd": "$TOP/` + folder + `"}` + "\n"
}

func (d disk) write(content files) {
	d.tb.Helper()
	for name, text := range content {
		path := d.path(name)
		text = strings.ReplaceAll(text, "$TOP", filepath.ToSlash(d.top))
		d.check(os.MkdirAll(filepath.Dir(path), 0o755))
		target, isLink := strings.CutPrefix(text, "-> ")
		switch {
		case strings.HasSuffix(name, "/"):
			d.check(os.MkdirAll(path, 0o755))
		case isLink:
			if err := os.Symlink(target, path); err != nil {
				d.tb.Skipf("it needs symbolic links: %v", err)
			}
		default:
			d.check(os.WriteFile(path, []byte(text), 0o644))
		}
	}
}

func (d disk) check(err error) {
	d.tb.Helper()
	if err != nil {
		d.tb.Fatal(err)
	}
}

// in returns the workspace of a command that runs in a folder.
func (d disk) in(folder string) workspace.Workspace {
	env := workspace.Environment{Home: d.path("home"), ClaudeManagedFolder: d.path("managed")}
	return workspace.Workspace{Dir: d.path(folder), Env: env}
}

// name spells a path as a key of files does.
func (d disk) name(path string) string {
	if path == "" {
		return ""
	}
	return strings.Replace(diskpath.Rel(d.top, path), d.claudeFolder("shop")+"/memory", "$OWN", 1)
}

// wantPlaces compares places with lines such as "shop/memory/MEMORY.md claude-code".
func (d disk) wantPlaces(places []workspace.Place, want ...string) {
	d.tb.Helper()
	var got []string
	for _, place := range places {
		got = append(got, d.name(place.Name())+" "+string(place.Agent.ID))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		d.tb.Errorf("places (-want +got):\n%s", diff)
	}
}

// worktreeFiles make the folder linked a second work tree of shop.
var worktreeFiles = files{
	"linked/.git":                          "gitdir: $TOP/shop/.git/worktrees/linked\n",
	"shop/.git/worktrees/linked/commondir": "../..\n",
	"shop/.git/worktrees/linked/gitdir":    "$TOP/linked/.git\n",
}

func wantNotice(t *testing.T, notices []workspace.Notice, part string) {
	t.Helper()
	for _, notice := range notices {
		if strings.Contains(string(notice), part) {
			return
		}
	}
	t.Errorf("no notice has %q: %q", part, notices)
}
