package workspace_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

func TestTheLayoutIsDetected(t *testing.T) {
	for name, test := range map[string]struct {
		files files
		want  []string
	}{
		"Claude Code": {
			files: files{"shop/memory/MEMORY.md": "", "shop/AGENTS.md": ""},
			want:  []string{"shop/memory/MEMORY.md claude-code"},
		},
		"Claude Code with no index": {
			files: files{"shop/memory/cache.md": describedNote},
			want:  []string{"shop/memory claude-code"},
		},
		"Claude Code's own with no index": {
			files: files{"$OWN/cache.md": "Text.\n"},
			want:  []string{"$OWN claude-code"},
		},
		"OpenClaw": {
			files: files{"shop/MEMORY.md": "", "shop/SOUL.md": "", "shop/AGENTS.md": ""},
			want:  []string{"shop/MEMORY.md openclaw"},
		},
		"OpenClaw with only daily notes": {
			files: files{"shop/SOUL.md": "", "shop/memory/2026-03-02.md": ""},
			want:  []string{"shop openclaw"},
		},
		"OpenClaw with a second MEMORY.md among its notes": {
			files: files{"shop/MEMORY.md": "", "shop/SOUL.md": "", "shop/memory/MEMORY.md": ""},
			want:  []string{"shop/MEMORY.md openclaw"},
		},
		"Claude Code's store beside a SOUL.md": {
			files: files{"shop/SOUL.md": "", "shop/memory/MEMORY.md": "", "shop/memory/a.md": ""},
			want:  []string{"shop/memory/MEMORY.md claude-code"},
		},
		"a topic called SOUL.md": {
			files: files{"shop/memory/MEMORY.md": "", "shop/memory/SOUL.md": ""},
			want:  []string{"shop/memory/MEMORY.md claude-code"},
		},
		"WorkBuddy": {
			files: files{"shop/.workbuddy/memory/MEMORY.md": ""},
			want:  []string{"shop/.workbuddy/memory/MEMORY.md workbuddy"},
		},
		"a copy of Codex's": {
			files: files{"shop/old/MEMORY.md": "", "shop/old/memory_summary.md": "", "shop/old/rollout_summaries/": ""},
			want:  []string{"shop/old/MEMORY.md codex"},
		},
		"Codex's own": {
			files: files{"home/.codex/memories/MEMORY.md": ""},
			want:  []string{"home/.codex/memories/MEMORY.md codex"},
		},
		"Gemini CLI's own": {
			files: files{
				"home/.gemini/projects.json":               `{"projects": {"$TOP/b": "shop", "$TOP/shop": "shop-1"}}`,
				"home/.gemini/tmp/shop/memory/MEMORY.md":   "",
				"home/.gemini/tmp/shop-1/memory/MEMORY.md": "",
			},
			want: []string{"home/.gemini/tmp/shop-1/memory/MEMORY.md gemini"},
		},
		"Serena and Cline": {
			files: files{"shop/.serena/memories/ops/deploy.md": "", "shop/memory-bank/progress.md": ""},
			want:  []string{"shop/.serena/memories serena", "shop/memory-bank cline"},
		},
		"a lower-case index": {
			files: files{"shop/.claude/memory/memory.md": ""},
			want:  []string{"shop/.claude/memory/memory.md plain"},
		},
		"a topic called memory.md": {
			files: files{"shop/MEMORY.md": "", "shop/memory/memory.md": describedNote},
			want:  []string{"shop/MEMORY.md claude-code"},
		},
		"a page about memory":       {files: files{"shop/docs/memory.md": ""}},
		"source code about memory":  {files: files{"shop/memory/README.md": "", "shop/memory/design.md": "# Pools\n"}},
		"an agent's empty folders":  {files: files{"shop/.serena/memories/": "", "$OWN/": ""}},
		"a workspace with no notes": {files: files{"shop/SOUL.md": "", "shop/AGENTS.md": ""}},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDisk(t, test.files)
			d.write(files{"shop/docs/": ""})
			for _, folder := range []string{"shop", "shop/docs"} {
				places, _, err := d.in(folder).FindAll(nil)
				d.wantPlaces(places, test.want...)
				if errors.Is(err, workspace.ErrNoStore) != (test.want == nil) {
					t.Errorf("in %s, the error is %v", folder, err)
				}
			}
		})
	}
}

func TestOneStoreIsChosen(t *testing.T) {
	const serena, subagent = "shop/.serena/memories/a.md", "shop/.claude/agent-memory/tester/MEMORY.md"
	for name, test := range map[string]struct {
		present []string
		agent   agent.ID
		want    string
	}{
		"the project's before the private one": {
			present: []string{"shop/memory/MEMORY.md", "$OWN/MEMORY.md"},
			want:    "shop/memory/MEMORY.md claude-code",
		},
		"a MEMORY.md before another layout": {
			present: []string{"shop/memory/MEMORY.md", serena, "shop/memory-bank/a.md"},
			want:    "shop/memory/MEMORY.md claude-code",
		},
		"a private MEMORY.md before another layout": {
			present: []string{"$OWN/MEMORY.md", serena},
			want:    "$OWN/MEMORY.md claude-code",
		},
		"the private one before a subagent's": {
			present: []string{"$OWN/MEMORY.md", subagent},
			want:    "$OWN/MEMORY.md claude-code",
		},
		"--agent chooses in the project": {
			present: []string{"shop/memory/MEMORY.md", serena},
			agent:   agent.Serena,
			want:    "shop/.serena/memories serena",
		},
		"--agent chooses a private store": {
			present: []string{"shop/memory/MEMORY.md", "home/.openclaw/workspace/MEMORY.md"},
			agent:   agent.OpenClaw,
			want:    "home/.openclaw/workspace/MEMORY.md openclaw",
		},
		"--agent takes a memory folder for the topics of a workspace": {
			present: []string{"shop/memory/MEMORY.md"},
			agent:   agent.OpenClaw,
			want:    "shop openclaw",
		},
		"--agent overrides the layout": {
			present: []string{"shop/MEMORY.md", "shop/SOUL.md", "shop/USER.md"},
			agent:   agent.ClaudeCode,
			want:    "shop/MEMORY.md claude-code",
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDisk(t, nil)
			for _, file := range test.present {
				d.write(files{file: ""})
			}
			w := d.in("shop")
			w.Agent = agent.Get(test.agent)
			place, _, err := w.FindOne("")
			d.check(err)
			d.wantPlaces([]workspace.Place{place}, test.want)
		})
	}
}

func TestAPathNamesItsStore(t *testing.T) {
	d := newDisk(t, files{
		"shop/MEMORY.md":                      "[Guide](docs/guide.md)\n",
		"shop/docs/guide.md":                  "",
		"shop/memory/ops/memory.md":           "",
		"shop/.serena/memories/ops/deploy.md": "",
		"shop/notes/memory.md":                "",
		"bot/SOUL.md":                         "",
		"bot/memory/2026-03-02.md":            "",
	})
	for typed, want := range map[string]string{
		".":                              "shop/MEMORY.md claude-code",
		"docs/guide.md":                  "shop/MEMORY.md claude-code",
		"memory/ops/memory.md":           "shop/MEMORY.md claude-code",
		".serena/memories":               "shop/.serena/memories serena",
		".serena/memories/ops/deploy.md": "shop/.serena/memories serena",
		"notes":                          "shop/notes/memory.md plain",
		"notes/memory.md":                "shop/notes/memory.md plain",
		"../bot":                         "bot openclaw",
		"../bot/memory/2026-03-02.md":    "bot openclaw",
	} {
		place, _, err := d.in("shop").FindOne(typed)
		d.check(err)
		d.wantPlaces([]workspace.Place{place}, want)
	}
}

func TestAFolderThatFitsNoLayoutGetsThePlacesThatWereTried(t *testing.T) {
	d := newDisk(t, files{"shop/notes/cache.md": "Text.\n"})
	w := d.in("shop")
	for _, typed := range []string{"", "notes"} {
		_, _, err := w.FindOne(typed)
		advice, _ := hint.Of(err)
		for _, part := range []string{"*/MEMORY.md", ".serena/memories/", "memory-bank/", "--agent"} {
			if !errors.Is(err, workspace.ErrNoStore) || !strings.Contains(advice, part) {
				t.Errorf("at %q, %q is not in %v: %s", typed, part, err, advice)
			}
		}
	}
	w.Agent = agent.Get(agent.Plain)
	places, _, _ := w.FindAll([]string{"notes"})
	d.wantPlaces(places, "shop/notes plain")
}

func TestTwoLayoutsAreSaidWithTheFlagThatChooses(t *testing.T) {
	d := newDisk(t, files{"shop/.serena/memories/a.md": "", "shop/memory-bank/a.md": ""})
	_, _, err := d.in("shop").FindOne("")
	if advice, _ := hint.Of(err); !errors.Is(err, workspace.ErrSeveralStores) || !strings.Contains(advice, "--agent") {
		t.Errorf("got %v: %s", err, advice)
	}

	for _, name := range []string{"MEMORY.md", "SOUL.md", "USER.md", "memory_summary.md", "raw_memories.md"} {
		d.write(files{"both/" + name: ""})
	}
	_, notices, _ := d.in("shop").FindOne("../both")
	wantNotice(t, notices, "both OpenClaw and Codex")
	wantNotice(t, notices, "--agent codex")
}

func TestAMemoryBankWithAnIndexIsClaudeCodes(t *testing.T) {
	d := newDisk(t, files{"shop/memory-bank/MEMORY.md": "", "shop/memory-bank/a.md": ""})
	places, notices, _ := d.in("shop").FindAll([]string{"."})
	d.wantPlaces(places, "shop/memory-bank/MEMORY.md claude-code")
	if len(notices) > 0 {
		t.Errorf("nothing else suggests Cline, and yet: %q", notices)
	}

	d.write(files{"shop/memory-bank/activeContext.md": "", "shop/memory-bank/projectbrief.md": ""})
	places, notices, _ = d.in("shop").FindAll([]string{"."})
	d.wantPlaces(places, "shop/memory-bank/MEMORY.md claude-code")
	wantNotice(t, notices, "--agent claude-code or --agent cline")
}

func TestAStoreThatIsALinkOutOfTheProjectIsReadOnlyIfNamed(t *testing.T) {
	d := newDisk(t, files{
		"elsewhere/MEMORY.md":   "",
		"notes/a.md":            "",
		"shop/memory":           "-> ../elsewhere",
		"shop/.serena/memories": "-> ../../notes",
	})
	places, notices, _ := d.in("shop").FindAll(nil)
	d.wantPlaces(places)
	wantNotice(t, notices, "memory/MEMORY.md is a link out of the project")
	wantNotice(t, notices, ".serena/memories is a link out of the project")
	places, _ = d.in("shop").FindForConversation(workspace.Conversation{})
	d.wantPlaces(places)

	places, _, _ = d.in("shop").FindAll([]string{"memory/MEMORY.md"})
	d.wantPlaces(places, "elsewhere/MEMORY.md claude-code")
}

func TestLeavesProject(t *testing.T) {
	d := newDisk(t, files{
		"shop/inside":  "-> logs/usage.jsonl",
		"shop/outside": "-> ../home/not-there-yet",
		"shop/folder":  "-> ../home",
		"shop/hooks":   "-> .git/hooks",
	})
	for path, want := range map[string]bool{
		"shop/new.jsonl":        false,
		"shop/inside":           false,
		"home/state":            false,
		"shop/outside":          true,
		"shop/folder/new.jsonl": true,
		"shop/hooks/pre-commit": true,
	} {
		if got := workspace.LeavesProject(d.path("shop"), d.path(path)); got != want {
			t.Errorf("%s: got %v", path, got)
		}
	}
}

func TestManyFilesOfNoStoreAreRefused(t *testing.T) {
	d := newDisk(t, nil)
	var typed []string
	for i := range 21 {
		typed = append(typed, fmt.Sprintf("docs/page%d.md", i))
		d.write(files{"shop/" + typed[i]: ""})
	}
	if places, _, err := d.in("shop").FindAll(typed[:20]); len(places) != 20 {
		t.Errorf("20 files give %d places: %v", len(places), err)
	}
	if _, _, err := d.in("shop").FindAll(typed); err == nil || !strings.Contains(err.Error(), "more than 20") {
		t.Errorf("21 files give %v", err)
	}
}

func TestTheChosenAgentDoesNotTakeOverAnotherAgentsFolder(t *testing.T) {
	d := newDisk(t, files{"shop/.serena/memories/a.md": ""})
	w := d.in("shop")
	w.Agent = agent.Get(agent.Gemini)
	_, _, err := w.FindOne("")
	if advice, _ := hint.Of(err); !strings.Contains(advice, "Gemini CLI's own, in "+d.path("home/.gemini")) {
		t.Errorf("got %v: %s", err, advice)
	}
}
