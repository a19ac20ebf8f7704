package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

func TestEveryStoreIsFoundWithItsProject(t *testing.T) {
	d := newDisk(t, worktreeFiles)
	d.write(files{
		"$OWN/MEMORY.md":          "",
		"shop/memory/MEMORY.md":   "",
		"linked/memory/MEMORY.md": "",
		// The transcripts of a work tree do not make it a second project.
		d.claudeFolder("linked") + "/a.jsonl": d.transcript("linked"),
		// Only the disk can tell this path.
		"my_blog.v2/.serena/memories/a.md":                 "",
		d.claudeFolder("my_blog.v2") + "/memory/MEMORY.md": "",
		// Only a transcript can tell this one, and it began in a sub-folder.
		d.claudeFolder("old/tax_tool") + "/memory/MEMORY.md": "",
		d.claudeFolder("old/tax_tool") + "/torn.jsonl":       `{"cwd": "`,
		d.claudeFolder("old/tax_tool") + "/whole.jsonl":      d.transcript("old/tax_tool/api"),
		// Nothing can tell this one.
		d.claudeFolder("long-gone") + "/memory/a.md": "",
		// This project was renamed, and has kept its slug.
		"web-app/": "",
		d.claudeFolder("web_app") + "/memory/MEMORY.md": "",
		d.claudeFolder("web_app") + "/a.jsonl":          d.transcript("web_app"),
		"home/.claude/agent-memory/tester/MEMORY.md":    "",
		"home/.openclaw/workspace-work/memory/a.md":     "",
		"home/.codex/memories/MEMORY.md":                "",
		"home/.gemini/projects.json":                    `{"projects": {"$TOP/game": "game"}}`,
		"home/.gemini/tmp/game/memory/MEMORY.md":        "",
	})
	places, _, err := d.in("home").FindEverywhere()
	d.check(err)
	var got []string
	for _, place := range places {
		got = append(got, fmt.Sprintf("%s %q stranded=%v", place.Agent.ID, d.name(place.Project), place.Stranded))
	}
	want := []string{
		`claude-code "long-gone" stranded=true`,
		`claude-code "my_blog.v2" stranded=false`,
		`claude-code "old/tax_tool" stranded=true`,
		`claude-code "shop" stranded=false`,
		`claude-code "web-app" stranded=false`,
		`claude-code "" stranded=false`,
		`openclaw "" stranded=false`,
		`codex "" stranded=false`,
		`gemini "game" stranded=true`,
		`claude-code "shop" stranded=false`,
		`serena "my_blog.v2" stranded=false`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAPrivateStoreKeepsItsProjectWhenItIsNamed(t *testing.T) {
	d := newDisk(t, files{"$OWN/MEMORY.md": ""})
	place, _, err := d.in("home").FindOne(d.path("$OWN"))
	d.check(err)
	if place.Scope != workspace.Private || d.name(place.Project) != "shop" || d.name(place.Checkout) != "shop" {
		t.Errorf("got %+v", place)
	}
}

func TestTranscriptFoldersCoverWorkTreesAndSubFolders(t *testing.T) {
	d := newDisk(t, worktreeFiles)
	d.write(files{"$OWN/MEMORY.md": "", "shop/api/": "", "shop/nested/.git/": "", "shop-admin/": ""})
	for _, folder := range []string{"linked", "shop/api", "shop/deleted", "shop/nested", "shop-admin", "shopping"} {
		d.write(files{d.claudeFolder(folder) + "/a.jsonl": d.transcript(folder)})
	}
	var want []string
	for _, folder := range []string{"linked", "shop", "shop/api", "shop/deleted"} {
		want = append(want, d.path(d.claudeFolder(folder)))
	}
	w := d.in("linked")
	place, _, err := w.FindOne("")
	d.check(err)
	if diff := cmp.Diff(want, w.ClaudeProjects().TranscriptFolders(place)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTheLikeliestStrandedStoreIsNamed(t *testing.T) {
	const ourFiles, otherFiles = "`src/a.go` `src/b.go` `src/c.go`", "`lib/a.py` `lib/b.py` `lib/c.py`"
	for name, test := range map[string]struct {
		// stranded maps each project that is gone to the text of its MEMORY.md.
		stranded map[string]string
		want     []string
	}{
		"renamed": {stranded: map[string]string{"store": ""}, want: []string{"store"}},
		"moved":   {stranded: map[string]string{"old/shop": "", "blog": ""}, want: []string{"old/shop"}},
		"renamed and moved": {
			stranded: map[string]string{"old/cart": ourFiles, "blog": ""},
			want:     []string{"old/cart"},
		},
		"two equally likely":    {stranded: map[string]string{"blog": "", "cart": ""}, want: []string{"blog", "cart"}},
		"an unrelated project":  {stranded: map[string]string{"old/blog": ""}},
		"a neighbour's":         {stranded: map[string]string{"blog": otherFiles}},
		"a project still there": {stranded: map[string]string{"home": ourFiles}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDisk(t, files{"shop/src/a.go": "", "shop/src/b.go": "", "shop/src/c.go": ""})
			for project, text := range test.stranded {
				folder := d.claudeFolder(project)
				d.write(files{folder + "/memory/MEMORY.md": text, folder + "/a.jsonl": d.transcript(project)})
			}
			_, _, err := d.in("shop").FindOne("")
			advice, _ := hint.Of(err)
			var got []string
			for line := range strings.Lines(advice) {
				if project, _, isNamed := strings.Cut(line, " is gone"); isNamed {
					got = append(got, d.name(project))
				}
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func FuzzSlugsOfPathsLeadBackToThem(f *testing.F) {
	f.Add("my_shop", "v2.0-beta")
	f.Add("字🚀", "-")
	f.Fuzz(func(t *testing.T, parent, name string) {
		project := filepath.Join("code", parent, name)
		d := newDisk(t, nil)
		isShort := len(claudecode.Slug(d.path(project))) <= claudecode.MaxSlugLength
		if !isShort || strings.ContainsAny(parent+name, `/\$`) || os.MkdirAll(d.path(project), 0o755) != nil {
			t.Skip("that is not a folder with a whole slug")
		}
		store := d.claudeFolder(project) + "/memory/MEMORY.md"
		d.write(files{store: ""})
		place, _, err := d.in("home").FindOne(d.path(store))
		if err != nil || place.Stranded || place.Project != d.path(project) {
			t.Errorf("%s: got %+v, %v", project, place, err)
		}
	})
}

func TestAdoptionMovesALinkAndNotWhatItLeadsTo(t *testing.T) {
	d := newDisk(t, files{"dotfiles/notes/MEMORY.md": ""})
	link := d.claudeFolder("old-name") + "/memory"
	d.write(files{link: "-> $TOP/dotfiles/notes"})
	_, _, err := d.in("shop").FindOne("")
	if advice, _ := hint.Of(err); !strings.HasSuffix(advice, hint.Shell("mv", d.path(link), d.path("$OWN"))) {
		t.Errorf("got %v: %s", err, advice)
	}
}

func TestAnEmptyProjectDoesNotDisownANeighboursStore(t *testing.T) {
	d := newDisk(t, nil)
	d.write(files{d.claudeFolder("store") + "/memory/MEMORY.md": "`lib/a.py` `lib/b.py` `lib/c.py`"})
	_, _, err := d.in("shop").FindOne("")
	if advice, _ := hint.Of(err); !strings.Contains(advice, d.path("store")+" is gone") {
		t.Errorf("got %v: %s", err, advice)
	}
}

func TestAUserWithNoStoreIsToldEveryFolderThatWasTried(t *testing.T) {
	d := newDisk(t, nil)
	_, _, err := d.in("shop").FindEverywhere()
	advice, _ := hint.Of(err)
	for _, part := range []string{"this project", d.path("home/.claude"), d.path("home/.serena")} {
		if !strings.Contains(advice, part) {
			t.Errorf("the hint lacks %q: %s", part, advice)
		}
	}
}

func TestAdviceToAdoptIsAlsoGivenAsNotices(t *testing.T) {
	d := newDisk(t, nil)
	if notices := d.in("shop").AdoptionNotices(); len(notices) > 0 {
		t.Errorf("no store is stranded, and yet: %q", notices)
	}
	d.write(files{d.claudeFolder("bookshop") + "/memory/MEMORY.md": ""})
	notices := d.in("shop").AdoptionNotices()
	wantNotice(t, notices, "bookshop is gone")
	wantNotice(t, notices, " && mv ")
}
