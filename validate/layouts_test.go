package validate_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/validate"
)

func readStore(t *testing.T, project fs.FS, index string, options parse.Options) *parse.Store {
	t.Helper()
	store, err := parse.Read(project, index, options)
	if err != nil {
		t.Fatal(err)
	}
	return store
}

// messages lists a store's findings, as in "NO_REFS: MEMORY.md refers to no topic".
func messages(store *parse.Store) []string {
	var all []string
	for _, finding := range validate.Check(store, validate.Options{}) {
		all = append(all, string(finding.Code)+": "+finding.Message)
	}
	return all
}

func TestFindingsFollowTheLayout(t *testing.T) {
	searchesDailyNotes := parse.Layout{
		AgentName:  "Diarist",
		Limit:      parse.Limit{Lines: parse.NoLimit, Chars: 1000},
		DailyNotes: true,
	}
	linksByName := parse.Layout{IndexOptional: true, MemLinks: true}
	tests := []struct {
		name   string
		layout parse.Layout
		// index is the name of the index file, if that is not MEMORY.md.
		index string
		files files
		want  []string
		fixed files
	}{
		{
			name:   "daily notes need no entry, however large, and nor do the notes that they link to",
			layout: searchesDailyNotes,
			files: files{
				"MEMORY.md":     strings.Repeat("x\n", 300),
				"2026-03-02.md": "[[printer]] " + strings.Repeat("x", 100_001),
				"printer.md":    "",
			},
		},
		{
			name:   "a renamed note that only a daily note links to is no orphan",
			layout: searchesDailyNotes,
			files:  files{"MEMORY.md": "", "2026-03-02.md": "[P](Printer.md)", "printer.md": ""},
			want:   []string{"BROKEN_TOPIC_LINK: Printer.md does not exist"},
			fixed:  files{"2026-03-02.md": "[P](printer.md)"},
		},
		{
			name:   "near the agent's own limit",
			layout: searchesDailyNotes,
			files:  files{"MEMORY.md": strings.Repeat("x", 800)},
			want:   []string{"MEMORY_NEAR_LIMIT: MEMORY.md is near Diarist's load limit: 800 of 1,000 characters"},
		},
		{
			name:   "near the usual limit",
			layout: parse.Layout{AgentName: "Claude Code", Limit: parse.Limit{Lines: 200, Chars: 25_000}},
			files:  files{"MEMORY.md": memoryOfLines(160), "a.md": ""},
			want: []string{
				"MEMORY_NEAR_LIMIT: MEMORY.md is near the load limit: 160 of 200 lines, 337 of 25,000 characters",
			},
		},
		{
			name:   "truncation hides no daily note",
			layout: searchesDailyNotes,
			files:  files{"MEMORY.md": strings.Repeat("x", 1000) + "\n" + entry, "a.md": "", "2026-03-02.md": ""},
			want: []string{"MEMORY_TRUNCATED: MEMORY.md is past Diarist's load limit of 1,000 characters: " +
				"line 2 is never loaded, which hides 1 topic: a.md"},
		},
		{
			name:   "no limit",
			layout: parse.Layout{Limit: parse.Limit{Lines: parse.NoLimit, Chars: parse.NoLimit}},
			files:  files{"MEMORY.md": strings.Repeat("A line of text.\n", 2000) + entry, "a.md": "", "b.md": ""},
			want:   []string{"ORPHAN_TOPIC_FILE: b.md is not reachable from MEMORY.md"},
			fixed:  files{"MEMORY.md": strings.Repeat("A line of text.\n", 2000) + entry + "- [b](b.md)\n"},
		},
		{
			name:   "a store with no index has no orphans",
			layout: linksByName,
			files:  files{"a.md": "See `mem:ops/b`.", "ops/b.md": "", "c.md": ""},
		},
		{
			name:   "dead mem: links",
			layout: linksByName,
			files:  files{"ops/a.md": "See `mem:gone` and `mem:run_book`.", "ops/run-book.md": ""},
			want: []string{
				"BROKEN_TOPIC_LINK: gone does not exist",
				"BROKEN_TOPIC_LINK: run_book does not exist",
			},
			fixed: files{"ops/a.md": "See `mem:gone` and `mem:ops/run-book`."},
		},
		{
			name:   "a generated store gets no fix",
			layout: parse.Layout{Generated: true},
			files:  files{"MEMORY.md": "- [A](A.md)\n", "a.md": "", "b.md": ""},
			want: []string{
				"MISSING_TOPIC_FILE: A.md does not exist",
				"ORPHAN_TOPIC_FILE: b.md is not reachable from MEMORY.md",
			},
		},
		{
			name:  "messages use the index's own name",
			index: "memory.md",
			files: files{"memory.md": "Nothing yet.\n", "old/b.md": ""},
			want: []string{
				"NO_REFS: memory.md refers to no topic",
				"ORPHAN_TOPIC_FILE: old/b.md is not reachable from memory.md",
			},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			index := storetest.Memory
			if test.index != "" {
				index = "memory/" + test.index
			}
			store := readStore(t, test.files.FS(), index, parse.Options{Layout: &test.layout})
			diff := cmp.Diff(test.want, messages(store))
			diff += cmp.Diff(test.fixed, fixedFiles(t, store, validate.Options{}))
			if diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestSecretsAreFoundInFilesThatAreNotTopics(t *testing.T) {
	project := healthyWith(files{
		"archive/old.md":   "\n" + storetest.Token,
		"logs/run.log":     storetest.Token,
		"settings.json":    `{"password": "` + password + `"}`,
		"archive/known.md": storetest.Token + " <!-- claude-memories: ignore SECRET -->",
		"archive/dead.md":  "[Gone](gone.md)\n```\n",
	}).FS()
	store := readStore(t, project, storetest.Memory, parse.Options{FindAllSecrets: true})

	got := found(store, validate.Options{})
	want := "SECRET old.md:2, SECRET run.log:1, POSSIBLE_SECRET settings.json:1"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// closedFolderFS refuses to list one folder, as the system does for a user without permission.
type closedFolderFS struct {
	fstest.MapFS
	closed string
}

func (c closedFolderFS) ReadDir(name string) ([]fs.DirEntry, error) {
	if name == c.closed {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return c.MapFS.ReadDir(name)
}

func TestAnUnreadableFolderIsAnError(t *testing.T) {
	project := files{"../MEMORY.md": "- [B](memory/team/b.md)\n", "team/b.md": ""}.FS()
	for closed, name := range map[string]string{"memory": "memory", "memory/team": "team"} {
		store := readStore(t, closedFolderFS{MapFS: project, closed: closed}, "MEMORY.md", parse.Options{})
		want := []string{"UNREADABLE_FILE: the folder " + name + "/ cannot be read: permission denied"}
		diff := cmp.Diff(want, messages(store))
		if diff != "" {
			t.Error(diff)
		}
	}
}
