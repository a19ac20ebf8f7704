package overview_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/history"
	"github.com/claude-memories/claude-memories/internal/overview"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/validate"
)

func summarise(parsed *parse.Store, name string, severities ...validate.Severity) overview.Store {
	var findings []validate.Finding
	for _, severity := range severities {
		findings = append(findings, validate.Finding{Severity: severity})
	}
	source := overview.Source{Parsed: parsed, Name: name, PathOf: func(path string) string { return path }}
	return overview.Summarise(source, findings)
}

func TestSortWorstFirst(t *testing.T) {
	small, large := storetest.Numbered(2, "a note").Read(t), storetest.Numbered(50, "a note").Read(t)
	stranded := summarise(small, "stranded")
	stranded.Stranded = true
	stores := []overview.Store{
		summarise(small, "b"),
		summarise(small, "a", validate.Note),
		summarise(large, "full"),
		summarise(small, "warnings", validate.Warning, validate.Warning),
		stranded,
		summarise(small, "error", validate.Error),
	}
	overview.SortWorstFirst(stores)

	var names []string
	for _, store := range stores {
		names = append(names, store.Source.Name)
	}
	if !slices.Equal(names, []string{"error", "stranded", "warnings", "full", "a", "b"}) {
		t.Errorf("the order is %q", names)
	}
}

func TestTheListFitsAndIsSafe(t *testing.T) {
	store := summarise(storetest.Numbered(2, "a note").Read(t), strings.Repeat("長い/", 40)+"\x1b[2Jshop")
	store.Stranded = true
	store.SetUsage(history.Usage{Conversations: 1234, Topics: make([]history.TopicUsage, 2)})
	list := overview.Text{}.List([]overview.Store{store})

	for line := range strings.SplitSeq(list, "\n") {
		if terminal.Width(line) > 100 || strings.ContainsFunc(line, terminal.IsControl) {
			t.Errorf("the line %q is too wide or unsafe", line)
		}
	}
	if !strings.Contains(list, "shop (stranded)") {
		t.Errorf("the end of the name is lost:\n%s", list)
	}
}

func TestAnAlwaysLoadedTopicIsNotUnused(t *testing.T) {
	parsed := storetest.Numbered(3, "a note").Read(t)
	parsed.Topics[0].AlwaysLoaded = true
	store := summarise(parsed, "shop")
	topics := []history.TopicUsage{{Path: "t0.md"}, {Path: "t1.md", Shown: 1}, {Path: "t2.md"}}

	store.SetUsage(history.Usage{Conversations: 1, Topics: topics})
	if !slices.Equal(store.NeverUsed(), []string{"t2.md"}) {
		t.Errorf("never used: %q, want only t2.md", store.NeverUsed())
	}
}

func TestTheStoresOfOneProjectGetDifferentNames(t *testing.T) {
	parsed := storetest.Numbered(1, "a note").Read(t)
	var stores []workspace.Store
	for _, place := range []workspace.Place{
		{Project: "/home/ann/shop", Memory: "/home/ann/shop/docs/MEMORY.md"},
		{Project: "/home/ann/shop", Memory: "/home/ann/.claude/projects/s/memory/MEMORY.md", Scope: workspace.Private},
		{Project: "/home/ann/shop", Memory: "/home/ann/shop/agents/tester/MEMORY.md", Scope: workspace.Subagent},
		{Project: "/srv/blog", Memory: "/srv/blog/MEMORY.md"},
		{Memory: "/home/ann/.codex/memories/MEMORY.md", Scope: workspace.Private},
	} {
		place.Root = "/"
		stores = append(stores, workspace.Store{Store: parsed, Place: place})
	}
	here := workspace.Workspace{Dir: "/", Env: workspace.Environment{Home: "/home/ann"}}

	var names []string
	for _, source := range (overview.Viewpoint{Workspace: here, IsGlobal: true}).Sources(stores) {
		names = append(names, source.Name)
	}
	want := []string{"~/shop (docs)", "~/shop (private)", "~/shop (tester)", "/srv/blog", "~/.codex/memories"}
	if !slices.Equal(names, want) {
		t.Errorf("the names are %q, want %q", names, want)
	}
}

func TestOnlyPeopleSeeATildeInAPath(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("its paths have no drive")
	}
	const folder = "/home/ann/.claude/memory"
	store := workspace.Store{
		Store: storetest.Numbered(1, "a note").Read(t),
		Place: workspace.Place{Root: folder, Memory: folder + "/MEMORY.md"},
	}
	here := workspace.Workspace{Dir: "/home/ann/shop", Env: workspace.Environment{Home: "/home/ann"}}
	tests := []struct {
		isGlobal, isForPeople bool
		want                  string
	}{
		{want: "../.claude/memory/t0.md"},
		{isGlobal: true, want: folder + "/t0.md"},
		{isForPeople: true, want: "~/.claude/memory/t0.md"},
		{isGlobal: true, isForPeople: true, want: "~/.claude/memory/t0.md"},
	}
	for _, test := range tests {
		viewpoint := overview.Viewpoint{Workspace: here, IsGlobal: test.isGlobal, IsForPeople: test.isForPeople}
		got := viewpoint.Sources([]workspace.Store{store})[0].PathOf("t0.md")
		if got != test.want {
			t.Errorf("%+v gives %s", test, got)
		}
	}
}
