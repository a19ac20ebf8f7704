package workspace_test

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

func TestAConversationGetsEveryStoreThatApplies(t *testing.T) {
	d := newDisk(t, worktreeFiles)
	d.write(files{
		"$OWN/MEMORY.md":                                   "",
		"shop/memory/MEMORY.md":                            "",
		"shop/memory-bank/progress.md":                     "",
		"shop/examples/memory/MEMORY.md":                   "",
		"shop/.claude/agent-memory/tester/MEMORY.md":       "",
		"shop/.claude/agent-memory-local/tester/MEMORY.md": "",
		"shop/.claude/agent-memory/kit-review/MEMORY.md":   "",
		"home/.claude/agent-memory/tester/MEMORY.md":       "",
		"home/.codex/memories/MEMORY.md":                   "",
		"linked/memory/MEMORY.md":                          "",
	})
	const shared, own = "shop/memory/MEMORY.md claude-code", "$OWN/MEMORY.md claude-code"
	for name, test := range map[string]struct {
		conversation workspace.Conversation
		want         []string
	}{
		"the main agent": {want: []string{shared, own}},
		"after cd": {
			conversation: workspace.Conversation{Dir: d.path("shop/examples")},
			want:         []string{shared, own},
		},
		"in another work tree": {
			conversation: workspace.Conversation{Dir: d.path("linked")},
			want:         []string{"linked/memory/MEMORY.md claude-code", own},
		},
		"a subagent": {
			conversation: workspace.Conversation{Subagent: "tester"},
			want: []string{
				"shop/.claude/agent-memory/tester/MEMORY.md claude-code",
				"shop/.claude/agent-memory-local/tester/MEMORY.md claude-code",
				"home/.claude/agent-memory/tester/MEMORY.md claude-code",
				shared, own,
			},
		},
		"a plugin's subagent": {
			conversation: workspace.Conversation{Subagent: "kit:review"},
			want:         []string{"shop/.claude/agent-memory/kit-review/MEMORY.md claude-code", shared, own},
		},
		"a subagent whose name is a path": {
			conversation: workspace.Conversation{Subagent: "../../examples/memory"},
			want:         []string{shared, own},
		},
		"Codex": {
			conversation: workspace.Conversation{Agent: agent.Codex},
			want:         []string{shared, "home/.codex/memories/MEMORY.md codex"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			test.conversation.Project = d.path("shop")
			places, _ := d.in("home").FindForConversation(test.conversation)
			disk{tb: t, top: d.top}.wantPlaces(places, test.want...)
		})
	}
}

func TestOnlyAThoroughSearchGoesThroughAHugeProject(t *testing.T) {
	d := newDisk(t, files{"shop/apps/web/memory/MEMORY.md": ""})
	const store = "shop/apps/web/memory/MEMORY.md claude-code"
	places, _ := d.in("shop").FindForConversation(workspace.Conversation{})
	d.wantPlaces(places, store)

	for i := range 400 {
		d.write(files{fmt.Sprintf("shop/apps/app%d/", i): ""})
	}
	places, _ = d.in("shop").FindForConversation(workspace.Conversation{})
	d.wantPlaces(places)
	places, _ = d.in("shop").FindForConversation(workspace.Conversation{Thorough: true})
	d.wantPlaces(places, store)
}

func TestAnExampleStoreIsNotRecalledBesideARealOne(t *testing.T) {
	d := newDisk(t, files{"shop/examples/memory/MEMORY.md": "", "shop/notes/MEMORY.md": "", "$OWN/MEMORY.md": ""})
	places, _ := d.in("shop").FindForConversation(workspace.Conversation{})
	d.wantPlaces(places, "shop/notes/MEMORY.md claude-code", "$OWN/MEMORY.md claude-code")
}

func TestAConversationThatHasItsMemoryGetsNoNotice(t *testing.T) {
	d := newDisk(t, files{"$OWN/MEMORY.md": "", "shop/web/MEMORY.md": "", "shop/api/MEMORY.md": ""})
	d.write(files{"shop/memory": "-> " + d.path("$OWN")})
	places, notices := d.in("shop").FindForConversation(workspace.Conversation{})
	d.wantPlaces(places, "$OWN/MEMORY.md claude-code")
	if len(notices) > 0 {
		t.Errorf("got %q", notices)
	}
}

func TestOutsideGitAStoreFurtherDownIsAnotherProjects(t *testing.T) {
	d := newDisk(t, files{"code/blog/memory/MEMORY.md": ""})
	places, _ := d.in("code").FindForConversation(workspace.Conversation{Thorough: true})
	d.wantPlaces(places)
	places, _ = d.in("code/blog").FindForConversation(workspace.Conversation{})
	d.wantPlaces(places, "code/blog/memory/MEMORY.md claude-code")
}

func TestSettingsAreReadFromWhereClaudeCodeReadsThem(t *testing.T) {
	const (
		off, on = `{"autoMemoryEnabled": false}`, `{"autoMemoryEnabled": true}`
		toNotes = `{"autoMemoryDirectory": "~/notes"}`
		own     = "$OWN/MEMORY.md claude-code"
		notes   = "home/notes/MEMORY.md claude-code"
		user    = "home/.claude/settings.json"
		project = "shop/.claude/settings.json"
		local   = "shop/.claude/settings.local.json"
		managed = "managed/managed-settings.json"
	)
	for name, test := range map[string]struct {
		files                   files
		start, variable, notice string
		want                    []string
	}{
		"off for the user":           {files: files{user: off}},
		"off by the variable":        {files: files{user: on}, variable: "1"},
		"on by the variable":         {files: files{user: off}, variable: "0", want: []string{own}},
		"the project before a user":  {files: files{user: off, project: on}, want: []string{own}},
		"local before the project":   {files: files{project: on, local: off}},
		"managed before all":         {files: files{local: on, managed: off}},
		"each key has its own rank":  {files: files{local: on, user: toNotes}, want: []string{notes}},
		"managed may move the store": {files: files{managed: toNotes}, want: []string{notes}},
		"a later managed file first": {files: files{
			managed: on, "managed/managed-settings.d/10.json": on, "managed/managed-settings.d/20.json": off,
		}},
		"local from the main checkout": {files: files{local: off}, start: "linked"},
		"shared from the start folder": {files: files{"shop/api/.claude/settings.json": off}, start: "shop/api"},
		"not from above the start": {
			files: files{project: off, "shop/api/": ""},
			start: "shop/api",
			want:  []string{own},
		},
		"a project cannot move it away": {files: files{project: toNotes}, notice: "moves the store out of the project"},
		"a link out is not read": {
			files:  files{"home/other.json": off, project: "-> ../../home/other.json"},
			notice: "settings.json is a link out of the project",
			want:   []string{own},
		},
		"a broken file is ignored": {
			files:  files{project: `{"autoMemoryEnabled": false`},
			notice: "settings.json is cut short",
			want:   []string{own},
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDisk(t, worktreeFiles)
			d.write(files{"$OWN/MEMORY.md": "", "home/notes/MEMORY.md": ""})
			d.write(test.files)
			w := d.in("shop")
			w.Env.ProjectDir = d.path(cmp.Or(test.start, "shop"))
			w.Env.ClaudeMemoryOff = test.variable
			places, notices := w.FindForConversation(workspace.Conversation{Project: w.Env.ProjectDir})
			d.wantPlaces(places, test.want...)
			if test.notice != "" {
				wantNotice(t, notices, test.notice)
			}
		})
	}
}

func TestATaskGetsTheStoresOfAConversation(t *testing.T) {
	d := newDisk(t, files{"shop/memory/MEMORY.md": "", "$OWN/MEMORY.md": ""})
	places, _, _ := d.in("shop").FindForTask()
	d.wantPlaces(places, "shop/memory/MEMORY.md claude-code", "$OWN/MEMORY.md claude-code")

	d.write(files{"home/.claude/settings.json": `{"autoMemoryEnabled": false}`})
	d.check(os.RemoveAll(d.path("shop/memory")))
	_, _, err := d.in("shop").FindForTask()
	if !errors.Is(err, workspace.ErrNoStore) || !strings.Contains(err.Error(), "switched off") {
		t.Errorf("got %v", err)
	}
}

func TestATaskKeepsTheStoreThatOtherCommandsTake(t *testing.T) {
	const reviewers = "shop/.claude/agent-memory/reviewer/MEMORY.md"
	d := newDisk(t, files{reviewers: "", "shop/.serena/memories/a.md": ""})
	places, _, _ := d.in("shop").FindForTask()
	d.wantPlaces(places, reviewers+" claude-code", "shop/.serena/memories serena")

	d = newDisk(t, files{"shop/services/api/memory/MEMORY.md": "", "$OWN/MEMORY.md": ""})
	for i := range 400 {
		d.write(files{fmt.Sprintf("shop/src/package%d/", i): ""})
	}
	places, _, _ = d.in("shop").FindForTask()
	d.wantPlaces(places, "shop/services/api/memory/MEMORY.md claude-code", "$OWN/MEMORY.md claude-code")
}

// The hook pays for this search at every tool call.
func BenchmarkFindForConversation(b *testing.B) {
	for _, folders := range []int{10, 10_000} {
		b.Run(fmt.Sprintf("folders=%d", folders), func(b *testing.B) {
			d := newDisk(b, files{"$OWN/MEMORY.md": ""})
			for i := range folders {
				d.write(files{fmt.Sprintf("shop/area%d/package%d/", i%10, i): ""})
			}
			w := d.in("shop")
			for b.Loop() {
				if places, _ := w.FindForConversation(workspace.Conversation{}); len(places) != 1 {
					b.Fatal(places)
				}
			}
		})
	}
}
