package golden

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/route"
)

// kernel calls one function of the real ai-loadout once for each argument, and returns the results as JSON.
func (p *project) kernel(function string, arguments ...json.RawMessage) string {
	p.t.Helper()
	const script = `
		const kernel = await import((await import("node:url")).pathToFileURL(process.argv[1]));
		const calls = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
		console.log(JSON.stringify(calls.map(argument => kernel[process.argv[2]](argument))));`
	need(p.t, "node")
	folder := os.Getenv("AI_LOADOUT_KERNEL")
	if folder == "" {
		lack(p.t, "the npm package @mcptoolshop/ai-loadout in AI_LOADOUT_KERNEL")
	}
	module := filepath.Join(folder, "dist", "index.js")
	return p.must(render.JSON(arguments), "node", "--input-type=module", "--eval", script, module, function)
}

func asJSON(text string) json.RawMessage { return json.RawMessage(render.JSON(text)) }

func TestTheKernelAcceptsOurTables(t *testing.T) {
	p := withExamples(t)
	p.write(storetest.Files{
		"MEMORY.md": "",
		"部署.md":     "",
		"a/x.md":    "---\nid: Bad Id\npriority: odd\n---\n",
		"b/x.md":    "---\nid: bad-id\nkeywords: []\n---\n",
	})
	// The first table is invalid, to show that the kernel can reject one.
	tables := []json.RawMessage{
		json.RawMessage(`{"version": "1.0.0", "entries": [{"id": "Control"}], "budget": {}}`),
		json.RawMessage(p.must("", program, "index", "memory", "--orphans", "--lazy", "--out", "-")),
		json.RawMessage(p.must("", program, "loadout", "examples/snapshot.json")),
	}
	for i := range 20 {
		store := rapid.Custom(storetest.Messy).Example(i).Read(t)
		tables = append(tables, json.RawMessage(render.JSON(index.Build(store, index.Options{Orphans: true}))))
	}
	for i, issues := range decode[[][]json.RawMessage](t, p.kernel("validateIndex", tables...)) {
		wantIssues := i == 0
		if (len(issues) > 0) != wantIssues {
			t.Errorf("%s\nhas the issues %s", tables[i], issues)
		}
	}
}

func TestTheKernelPlansFromAStoreAndASession(t *testing.T) {
	p := withExamples(t)
	p.must("", program, "index", "examples/memory", "--out", ".claude/loadout/index.json", "--root", ".")
	p.must("", program, "loadout", "examples/snapshot.json", "--out", "session.json")
	p.env = append(p.env, "AI_LOADOUT_SESSION=session.json")
	plan := decode[[]route.Plan](t, p.kernel("planLoad", asJSON("the canary failed, so rollback")))[0]
	var got []string
	for _, match := range append(plan.Preload, plan.OnDemand...) {
		got = append(got, fmt.Sprint(match.Mode, " ", match.Entry.Path))
	}
	want := []string{
		"eager .deltamind/constraints.md",
		"eager .deltamind/decisions.md",
		"eager examples/memory/feedback_review.md",
		"lazy examples/memory/deploy.md",
	}
	diff := cmp.Diff(want, got)
	if diff != "" {
		t.Error(diff)
	}
}

func drawTable(t *rapid.T) index.Table {
	phrase := proptest.Joined(3, "cache", "redis", "v2", "a", "Redis", "é", "ki", " ", "-", "_", ".")
	keywords := rapid.SliceOfN(rapid.OneOf(phrase, rapid.Just("cache")), 0, 13)
	priority := rapid.SampledFrom([]parse.Priority{parse.Domain, parse.Domain, parse.Domain, parse.Core, parse.Manual})
	entry := rapid.Custom(func(t *rapid.T) index.Entry {
		return index.Entry{
			ID:       rapid.SampledFrom([]string{"a", "b", "c", "d", "e", "f", "g", "h"}).Draw(t, "id"),
			Keywords: append([]string{}, keywords.Draw(t, "keywords")...),
			Patterns: append([]string{}, rapid.SliceOfN(phrase, 0, 2).Draw(t, "patterns")...),
			Priority: priority.Draw(t, "priority"),
			Tokens:   rapid.IntRange(0, 3).Draw(t, "tokens") * 35,
		}
	})
	return index.Table{Version: "1.0.0", Entries: rapid.SliceOfN(entry, 2, 6).Draw(t, "entries")}
}

// newLayeredProject returns a project with a random table in each of the kernel's four layers. In some rounds, one of
// them is not valid JSON.
func newLayeredProject(t *testing.T, round int) *project {
	t.Helper()
	p := newProject(t, nil)
	home := filepath.Join(p.dir, "home")
	p.env = append(p.env, "HOME="+home, "USERPROFILE="+home)
	p.env = append(p.env, "AI_LOADOUT_ORG=org.json", "AI_LOADOUT_SESSION=session.json")
	layers := []string{"home/.ai-loadout/index.json", "org.json", ".claude/loadout/index.json", "session.json"}
	for i, layer := range layers {
		text := render.JSON(rapid.Custom(drawTable).Example(len(layers)*round + i))
		if round%6 == i {
			text = "{broken"
		}
		p.write(storetest.Files{"../" + layer: text})
	}
	return p
}

func TestKeywordMatchingEqualsTheKernel(t *testing.T) {
	randomTask := proptest.Joined(8, "cache", "REDIS", "v2", "a", "é", "Kİ", " ", " ", "-", "_", "\n")
	matched := 0
	for round := range 12 {
		p := newLayeredProject(t, round)
		var tasks []json.RawMessage
		for i := range 8 {
			tasks = append(tasks, asJSON(randomTask.Example(8*round+i)+" x"))
		}
		for i, want := range decode[[]map[string]any](t, p.kernel("planLoad", tasks...)) {
			task := decode[string](t, string(tasks[i]))
			ours := p.must("", program, "plan", "--layers", "--match", "keywords", "--json", "--", task)
			diff := cmp.Diff(want, decode[map[string]any](t, ours))
			if diff != "" {
				t.Fatalf("%q:\n%s", task, diff)
			}
			matched += len(decode[route.Plan](t, ours).OnDemand)
		}
	}
	if matched < 50 {
		t.Errorf("only %d entries matched, which proves too little", matched)
	}
}
