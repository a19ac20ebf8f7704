package recall_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/recall"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/storetest"
)

func note(kind, name, description, body string) string {
	return fmt.Sprintf("---\ntype: %s\nname: %s\ndescription: %s\n---\n%s\n", kind, name, description, body)
}

var shop = storetest.Files{
	"MEMORY.md":  "",
	"subject.md": note("feedback", "Commit subjects", "Imperative, under 60 characters", "The body says why."),
	"linter.md":  note("feedback", "Linter first", "Run it before every push", "Run it before `git push`."),
	"passing.md": note("feedback", "Tone", "Be brief, also in a commit",
		strings.Repeat("Say it once, and then stop talking about it. ", 9)),
	"history.md": note("project", "Checkout rewrite", "Done in the commit of May", "We merged and pushed it."),
	"suites.md":  note("reference", "Running tests", "Where they are", "They need the fake gateway."),
	"cache.md":   note("project", "Cache", "Redis eviction policy", "Redis evicts with allkeys-lru."),
	"ledger.md": note("project", "Ledger", "Double entry",
		"Rows are immutable: `src/ledger/post.go` appends a reversal. Rebuild the balances with `make rebalance`."),
	"sandbox.md": note("reference", "Sandbox", "Its quirks",
		`"certificate has expired" means that the clock drifted. ENOSPC means that old images fill the disk.`),
	"refunds.md": "---\ncommands: [make refund, git push --force]\npaths: [src/refund/**]\nkeywords: [chargeback]\n" +
		"pause: true\n---\nAsk finance. They run `make audit` on `src/audit/run.go`.\n",
	"japanese.md": note("feedback", "デプロイの前に", "必ず確認を取る", "本番は平日の午前だけ。"),
	"manual.md":   "---\ntype: feedback\nname: Commit signing\npriority: manual\n---\nUse the hardware key.\n",
}

func recalled(t *testing.T, files storetest.Files, moment recall.Moment) (names []string, picks []recall.Pick) {
	t.Helper()
	topics := files.Read(t).Topics
	picks = recall.NewLibrary(topics).Recall(moment)
	for _, pick := range picks {
		names = append(names, slashpath.Stem(topics[pick.Note].Path))
	}
	return names, picks
}

func TestRecall(t *testing.T) {
	edit := func(file string) recall.Moment { return recall.Moment{File: file, Edits: true} }
	for _, test := range []struct {
		name   string
		moment recall.Moment
		want   string
	}{
		{"looking around", recall.Moment{Script: "ls -la && git status"}, ""},
		{"a rule comes with its action", recall.Moment{Script: "git push"}, "linter"},
		{"and with the action before", recall.Moment{Script: "git add -A"}, "subject"},
		{"a commit foresees a push", recall.Moment{Script: "git commit -m x"}, "subject linter"},
		{"a prompt asks for an action", recall.Moment{Prompt: "push it"}, "linter"},
		{"a yes to an offer", recall.Moment{Prompt: "yes", Offer: "Shall I push?"}, "linter"},
		{"a skill", recall.Moment{Skill: "tools:push"}, "linter"},
		{"a guide to an action", recall.Moment{Script: "go test ./..."}, "suites"},
		{"a rule in Japanese", recall.Moment{Script: "fly deploy"}, "japanese"},

		{"rare words", recall.Moment{Prompt: "redis is evicting keys"}, "cache"},
		{"one everyday word", recall.Moment{Prompt: "clear the cache and try again"}, ""},
		{"a URL", recall.Moment{Prompt: "see https://example.com/redis/eviction-policy"}, ""},
		{"a named file", edit("src/ledger/post.go"), "ledger"},
		{"another file", edit("src/shop/compost.go"), ""},
		{"a quoted command", recall.Moment{Script: "make rebalance"}, "ledger"},
		{"a quoted error", recall.Moment{Error: "curl: (60) certificate has expired"}, "sandbox"},
		{"an error's code", recall.Moment{Error: "write failed: ENOSPC"}, "sandbox"},
		{"another error", recall.Moment{Error: "ERROR: no such file or directory"}, ""},

		{"a declared command", recall.Moment{Script: "CI=1 make -s refund"}, "refunds"},
		{"a declared path", edit("src/refund/card/void.go"), "refunds"},
		{"reading is no edit", recall.Moment{File: "src/refund/card/void.go"}, ""},
		{"a declared keyword", recall.Moment{Prompt: "we got two chargebacks"}, "refunds"},
		{"a keyword is for prompts", recall.Moment{Script: "grep chargeback log"}, ""},
		{"triggers replace mentions", recall.Moment{Script: "make audit"}, ""},
	} {
		if names, _ := recalled(t, shop, test.moment); strings.Join(names, " ") != test.want {
			t.Errorf("%s: got %q, want %q", test.name, names, test.want)
		}
	}
}

func TestRulesInAStoreWithoutTypes(t *testing.T) {
	files := storetest.Files{
		"MEMORY.md": "- [Git workflow](git.md)\n- [Pull requests](template.md)\n- [Tests of the importer](slow.md)\n" +
			"- [Flaky checkout test](flaky.md)\n",
		"git.md":      "Commit in English, one change to a commit.\n",
		"template.md": "Use the template.\n",
		"slow.md":     "Never run them in parallel.\n",
		"flaky.md":    "It failed twice in May.\n",
		"order.md":    note("project", "Never rebase main", "Others build on it", "It is shared."),
		"record.md":   note("project", "Migrations never ran", "Fixed in May", "The folder was hidden."),
	}
	for script, want := range map[string]string{
		"git add .": "git", "gh pr create": "template", "pytest": "slow", "git rebase x": "order", "make migrate": "",
	} {
		if names, _ := recalled(t, files, recall.Moment{Script: script}); strings.Join(names, " ") != want {
			t.Errorf("%s: got %q, want %q", script, names, want)
		}
	}
}

func TestMentions(t *testing.T) {
	files := storetest.Files{
		"MEMORY.md": "",
		"a.md":      "See billing/tax.go.\n",
		"b.md":      "Both web/app/index.ts and web/cart/index.ts export the router of the shop.\n",
		"c.md":      "Run `npx prisma generate`, and then:\n\n```\npython tools/warm.py\n```\n",
		"d.md":      strings.Repeat("This took all day. ", 100) + "At last `npm install` passed.\n",
		"e.md": "`a` is not defined in `b`.\n\n| `c`                    | `d` |\n" +
			"Use IF NOT EXISTS for SIGNED rows, and SHA256. We saw `No such file or directory`.\n",
		"f.md": "ERR_REQUIRE_ESM and TS2589 come from the old bundler. So does `接続がタイムアウトしました`.\n",
		"g.md": "Each page.tsx starts with the notice from legal.tsx. No page.tsx may change legal.tsx.\n",
	}
	for moment, want := range map[recall.Moment]string{
		{File: "apps/api/billing/tax.go"}:   "a",
		{File: "apps/api/rebilling/tax.go"}: "",
		{File: "src/menu/legal.tsx"}:        "g",
		{File: "src/menu/page.tsx"}:         "",
		{File: "web/menu/index.ts"}:         "",
		{File: "admin/app/index.ts"}:        "",

		{Script: "npx prisma generate"}:   "c",
		{Script: "python3 tools/warm.py"}: "c",
		{Script: "npm install"}:           "",

		{Error: "x is not defined in y"}:          "",
		{Error: "error\n                    | x"}: "",
		{Error: "EXISTS"}:                         "",
		{Error: "SIGNED"}:                         "",
		{Error: "SHA256"}:                         "",
		{Error: "x: No such file or directory"}:   "",
		{Error: "Error [ERR_REQUIRE_ESM]"}:        "f",
		{Error: "a.ts(1,2): TS2589."}:             "f",
		{Error: "接続がタイムアウトしました"}:                  "f",
	} {
		if names, picks := recalled(t, files, moment); strings.Join(names, " ") != want {
			t.Errorf("%+v: got %+v, want %q", moment, picks, want)
		}
	}
}

func TestOnlyADeclaredCallPauses(t *testing.T) {
	pauses := func(pick recall.Pick) bool { return pick.Pauses }
	for moment, want := range map[recall.Moment]bool{
		{Script: "git push --force"}:   true,
		{Script: "git push"}:           false,
		{Prompt: "another chargeback"}: false,
	} {
		if _, picks := recalled(t, shop, moment); slices.ContainsFunc(picks, pauses) != want {
			t.Errorf("%+v gives %+v", moment, picks)
		}
	}
}

func TestADeclaredActionIsForeseenWithoutAPause(t *testing.T) {
	files := storetest.Files{"MEMORY.md": "", "ask.md": "---\ncommands: [git push]\npause: true\n---\nAsk first.\n"}
	_, picks := recalled(t, files, recall.Moment{Script: "git commit -m x"})
	if len(picks) != 1 || picks[0].Pauses {
		t.Errorf("got %+v", picks)
	}
}

func TestManyRulesAboutOneActionGiveTheClearestFew(t *testing.T) {
	files := storetest.Files{"MEMORY.md": ""}
	for i := range 9 {
		body := strings.Repeat("Tests matter. ", i) + strings.Repeat("So does this. ", 9-i)
		files[fmt.Sprintf("rule%d.md", i)] = note("feedback", "On tests", "A rule", body)
	}
	names, _ := recalled(t, files, recall.Moment{Script: "pytest"})
	if !slices.Equal(names, []string{"rule8", "rule7", "rule6"}) {
		t.Errorf("got %q", names)
	}
}
