package route_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/route"
)

var shop = storetest.Files{
	"MEMORY.md": "- [Cache](cache.md) — Redis eviction policy\n- [Webhooks](webhooks.md) — payment retries\n" +
		"- [Rules](rules.md)\n- [Vault](vault.md)\n- [Paging](paging.md)\n",
	"cache.md": "Redis evicts with allkeys-lru. A flush logs everyone out.\n",
	"webhooks.md": "The retryBudget is five. A bad signature from Stripe is not retried, and ECONNRESET is.\n" +
		strings.Repeat("Each event is stored first.\n", 9),
	"rules.md":  "---\npriority: core\n---\nBe brief.\n",
	"vault.md":  "---\npriority: manual\n---\nRedis passwords rotate monthly.\n",
	"paging.md": "---\nkeywords: [on call, C++, OAuth2]\npatterns: [incident_response]\n---\nWho is woken.\n",
	"orphan.md": "# Invoice rounding\nTotals are rounded per line.\n",
}

func routerFor(store *parse.Store) *route.Router {
	return route.New(layerOf(store))
}

func layerOf(store *parse.Store) route.Layer {
	return route.Layer{Name: "memory", Table: index.Build(store, index.Options{Orphans: true}), Store: store}
}

func picks(plan route.Plan) string {
	var paths []string
	for _, match := range plan.OnDemand {
		paths = append(paths, match.Entry.Path)
	}
	return strings.Join(paths, " ")
}

func TestRanked(t *testing.T) {
	var noise strings.Builder
	for i := range 900 {
		fmt.Fprintf(&noise, "2026-01-01 12:00:%02d INFO served id=%x in %dms\n", i%60, i*7919, i)
	}
	router := routerFor(shop.Read(t))
	for task, want := range map[string]string{
		"why is redis evicting our keys?":            "cache.md",
		"cache":                                      "cache.md",
		"raise the retry_budget for payments":        "webhooks.md",
		"ECONNRESET":                                 "webhooks.md",
		"the invoice totals are off by a cent":       "orphan.md",
		"who is on call?":                            "paging.md",
		"port it to c++":                             "paging.md",
		"we need oauth2 before the quarterly audit":  "paging.md",
		"there was an incident in the warehouse":     "paging.md",
		"call the function from C":                   "",
		"thanks, that looks good":                    "",
		"rename this variable and add a test for it": "",
		"":                                 "",
		"what is this?\n" + noise.String(): "",
		"what is this?\n" + noise.String() + "ERROR: stripe webhook signature": "webhooks.md",
		noise.String() + "\nwhy does redis evict them?\n\n" + noise.String():   "cache.md",
	} {
		if got := picks(router.Plan(task, route.Options{})); got != want {
			t.Errorf("%.50q: got %q, want %q", task, got, want)
		}
	}
}

func TestAPlanAccountsForEveryEntry(t *testing.T) {
	plan := routerFor(shop.Read(t)).Plan("redis eviction", route.Options{})
	match := plan.OnDemand[0]
	got := []string{
		plan.Preload[0].Entry.ID,
		match.Reason,
		fmt.Sprint(match.MatchedKeywords, len(plan.Manual), plan.PreloadTokens, plan.OnDemandTokens),
		plan.Provenance["cache"],
	}
	want := []string{"rules", "description has eviction, redis", "[eviction redis] 4 9 15", "memory"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnEntryKeepsItsTopicInAChangedTable(t *testing.T) {
	extra := index.Entry{ID: "extra", Path: "extra.md", Summary: "Shipping labels"}
	for name, change := range map[string]func([]index.Entry) []index.Entry{
		"filtered": func(entries []index.Entry) []index.Entry { return entries[1:] },
		"longer":   func(entries []index.Entry) []index.Entry { return append([]index.Entry{extra}, entries...) },
	} {
		layer := layerOf(shop.Read(t))
		layer.Table.Entries = change(layer.Table.Entries)
		if got := picks(route.New(layer).Plan("ECONNRESET", route.Options{})); got != "webhooks.md" {
			t.Errorf("a %s table gives %q", name, got)
		}
	}
}

func TestPlansShareNothing(t *testing.T) {
	layer := layerOf(shop.Read(t))
	router := route.New(layer, layer)
	first := router.Plan("cache", route.Options{})
	first.Provenance["cache"] = "changed"
	first.LayerNames[0] = "changed"
	first.Conflicts[0].Layers[0] = "changed"

	second := router.Plan("cache", route.Options{})
	got := []string{second.Provenance["cache"], second.LayerNames[0], second.Conflicts[0].Layers[0]}
	if diff := cmp.Diff([]string{"memory", "memory", "memory"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnEnglishTaskIsReadAsEnglishInAnyStore(t *testing.T) {
	store := storetest.Files{
		"MEMORY.md": "- [Fila](fila.md) — a fila não aceita mais de um pedido por vez\n- [DoS](dos.md)\n",
		"fila.md":   "Os pedidos que não cabem na fila são recusados, e o cliente tenta de novo.\n",
		"dos.md":    "---\nname: DoS\n---\nO limite de pedidos por minuto protege contra DoS.\n",
	}.Read(t)
	// In Portuguese, "dos" is a stop word.
	if got := picks(routerFor(store).Plan("what do we do about a DoS", route.Options{})); got != "dos.md" {
		t.Errorf("got %q", got)
	}
}

func TestAWordWhoseStemStartsDifferentlyIsFound(t *testing.T) {
	store := shop.With(storetest.Files{"workers.md": "# Dying workers\n"}).Read(t)
	if got := picks(routerFor(store).Plan("dying", route.Options{})); got != "workers.md" {
		t.Errorf("got %q", got)
	}
}

func TestLimitAndBudget(t *testing.T) {
	router := routerFor(shop.Read(t))
	const task = "payment webhook retries and the redis cache"
	for want, options := range map[string]route.Options{
		"webhooks.md cache.md": {},
		"webhooks.md":          {Limit: 1},
		"cache.md":             {Budget: new(9 + 15)},
		"":                     {Budget: new(9 + 14)},
	} {
		if got := picks(router.Plan(task, options)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALaterLayerReplacesAnEntryAndKeepsItsText(t *testing.T) {
	store := shop.Read(t)
	project := index.Build(store, index.Options{PathOf: func(path string) string { return path }})
	router := route.New(layerOf(store), route.Layer{Name: "project", Table: project})
	plan := router.Plan("ECONNRESET", route.Options{})
	if picks(plan) != "memory/webhooks.md" || !slices.Equal(plan.Conflicts[0].Layers, []string{"memory", "project"}) {
		t.Errorf("got %q and %+v", picks(plan), plan.Conflicts[0])
	}
}

func TestEvaluate(t *testing.T) {
	cases, err := route.ReadCases([]byte(`{"prompt": "redis eviction", "want": ["./cache.md"]}
{"prompt": "payment webhook retries and the redis cache", "want": ["cache.md"], "also": ["gone.md"]}

{"prompt": "hello", "want": ["cache.md"]}
{"prompt": "thanks", "want": []}`))
	if err != nil {
		t.Fatal(err)
	}
	want := route.Score{
		Needful: 3, Idle: 1, First: new(1.0 / 3), Found: new(2.0 / 3), Quiet: new(1.0),
		Precision: new(2.0 / 3), Picks: new(1.0),
		Misses: []route.Miss{{
			Case: route.Case{Line: 4, Prompt: "hello", Want: []string{"cache.md"}, Also: []string{}},
			Got:  []string{},
		}},
		UnknownPaths: []string{"gone.md"},
	}
	if diff := cmp.Diff(want, routerFor(shop.Read(t)).Evaluate(cases, route.Options{})); diff != "" {
		t.Error(diff)
	}
	_, err = route.ReadCases([]byte(`{"prompt": "x", "wants": []}`))
	if err == nil || !strings.Contains(err.Error(), "line 1") {
		t.Errorf("a mistyped key gives %v", err)
	}
}

// The stores in testdata are model-written, and their prompts model-labelled.
func TestOtherLanguages(t *testing.T) {
	for _, language := range []string{"chinese", "japanese", "korean", "russian", "portuguese"} {
		store, err := parse.Read(os.DirFS("testdata"), language+"/MEMORY.md", parse.Options{})
		if err != nil {
			t.Fatal(err)
		}
		prompts, _ := os.ReadFile("testdata/" + language + ".prompts.jsonl")
		cases, err := route.ReadCases(prompts)
		if err != nil {
			t.Fatal(err)
		}
		score := routerFor(store).Evaluate(cases, route.Options{})
		t.Logf("%s: first %.2f, found %.2f, quiet %.2f, precision %.2f",
			language, *score.First, *score.Found, *score.Quiet, *score.Precision)
		if *score.Found < 0.7 || *score.Quiet < 0.85 || *score.Precision < 0.75 {
			t.Errorf("%s misses %+v", language, score.Misses)
		}
	}
}
