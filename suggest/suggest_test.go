package suggest_test

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/proptest"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/suggest"
	"github.com/claude-memories/claude-memories/validate"
)

type files = storetest.Files

const (
	redis    = "Use Redis for session storage"
	postgres = "Use Postgres for session storage"
)

func decision(id, summary string) parse.Item {
	return parse.Item{ID: id, Kind: parse.Decision, Summary: summary, Status: parse.Active, Confidence: parse.High, SourceTurns: []parse.Turn{{ID: "t-1"}, {ID: "t-4"}}}
}

func deciding(summaries ...string) *parse.Snapshot {
	snapshot := &parse.Snapshot{}
	for i, summary := range summaries {
		snapshot.Items = append(snapshot.Items, decision(fmt.Sprint("d-", i+1), summary))
	}
	return snapshot
}

func revising(from, to string) *parse.Snapshot {
	snapshot := deciding(to)
	snapshot.Log = []parse.Delta{{Kind: "decision_made", ID: "d-1", Summary: from}, {Kind: "decision_revised", TargetID: "d-1", Summary: to}}
	return snapshot
}

func superseding(old, reason, next string) *parse.Snapshot {
	snapshot, turn := deciding(old+" [superseded: "+reason+"]", next), []parse.Turn{{ID: "t-9"}}
	snapshot.Items[0].Status = parse.Superseded
	snapshot.Log = []parse.Delta{
		{Kind: "decision_made", ID: "d-1", Summary: old},
		{Kind: parse.ItemSuperseded, TargetID: "d-1", Reason: reason, SourceTurns: turn},
		{Kind: "decision_made", ID: "d-2", Summary: next, SourceTurns: turn},
	}
	return snapshot
}

func noting(text string) files {
	return files{"MEMORY.md": "- [Notes](notes.md)\n", "notes.md": text}
}

// apply returns the suggestions and the store after them, and checks that a second run has none.
func apply(t storetest.T, snapshot *parse.Snapshot, options suggest.Options) ([]suggest.Suggestion, *parse.Store) {
	t.Helper()
	suggestions := suggest.FromSnapshot(snapshot, options).Suggestions
	var edits []parse.Edit
	for _, suggestion := range suggestions {
		edits = append(edits, suggestion.Edits...)
	}
	options.Store = storetest.Patched(t, options.Store, edits)
	for _, suggestion := range suggestions {
		if got := options.Store.Topic(suggestion.Path).Text; got != render.MemoryFile(suggestion) {
			t.Fatal("the patch and the rendered file differ:\n", got, render.MemoryFile(suggestion))
		}
	}
	if again := suggest.FromSnapshot(snapshot, options).Suggestions; len(again) > 0 {
		t.Fatal("a second run suggests ", again[0].Action, " ", again[0].Content)
	}
	return suggestions, options.Store
}

func actions(suggestions []suggest.Suggestion) string {
	var all []string
	for _, suggestion := range suggestions {
		all = append(all, string(suggestion.Action))
	}
	return strings.Join(all, " ")
}

func TestEachRuleHoldsBackWithItsName(t *testing.T) {
	for want, change := range map[suggest.Hold]func(*parse.Item){
		suggest.HoldBranch:     func(i *parse.Item) { i.Tags = []string{"branch"} },
		suggest.HoldHypothesis: func(i *parse.Item) { i.Kind = parse.Hypothesis },
		suggest.HoldKind:       func(i *parse.Item) { i.Kind = "risk" },
		suggest.HoldResolved:   func(i *parse.Item) { i.Status = parse.Resolved },
		suggest.HoldSecret:     func(i *parse.Item) { i.Rationale = storetest.Token },
		suggest.HoldTentative:  func(i *parse.Item) { i.Status = parse.Tentative },
		suggest.HoldSuperseded: func(i *parse.Item) { i.Status = parse.Superseded },
		suggest.HoldConfidence: func(i *parse.Item) { i.Confidence = parse.Medium },
		suggest.HoldTurns:      func(i *parse.Item) { i.SourceTurns[1] = i.SourceTurns[0] },
	} {
		snapshot := deciding(redis)
		change(&snapshot.Items[0])
		if advice := suggest.FromSnapshot(snapshot, suggest.Options{}); len(advice.Suggestions) > 0 || !cmp.Equal(advice.Verdicts[0].Holds, []suggest.Hold{want}) {
			t.Errorf("%s: got %+v", want, advice)
		}
	}
}

func TestNoOptionAdmitsAHypothesisOrABranch(t *testing.T) {
	confidence := rapid.SampledFrom([]parse.Confidence{parse.Low, parse.Medium, parse.High, parse.Certain})
	proptest.Check(t, func(t *rapid.T) {
		snapshot := deciding(redis, "Ship on Mondays")
		guess := &snapshot.Items[0]
		guess.Kind = rapid.SampledFrom([]parse.ItemKind{parse.Hypothesis, parse.Decision, parse.Fact, parse.Task}).Draw(t, "kind")
		guess.Status = rapid.SampledFrom([]parse.ItemStatus{parse.Active, parse.Tentative, parse.Superseded, parse.Resolved}).Draw(t, "status")
		guess.Confidence, snapshot.Items[1].Confidence = confidence.Draw(t, "confidence"), parse.Certain
		if guess.Kind != parse.Hypothesis || rapid.Bool().Draw(t, "branch") {
			guess.Tags = []string{"other", "branch"}
		}
		got := suggest.FromSnapshot(snapshot, suggest.Options{
			MinConfidence: confidence.Draw(t, "floor"), MinSourceTurns: new(rapid.IntRange(0, 2).Draw(t, "turns")),
			IncludeTentative: rapid.Bool().Draw(t, "tentative"), IncludeSuperseded: rapid.Bool().Draw(t, "superseded"),
		}).Suggestions
		if len(got) != 1 || strings.Contains(got[0].Content, "Redis") {
			t.Fatalf("got %+v", got)
		}
	})
}

func TestTheFileHasTheDocumentedShape(t *testing.T) {
	snapshot := superseding("Use cron for exports", "too coarse", "Never log emails because they are personal data")
	suggestions := suggest.FromSnapshot(snapshot, suggest.Options{IncludeSuperseded: true}).Suggestions
	want := `==> project_cron-exports.md <==
---
name: Use cron for exports
description: "Superseded: Use cron for exports"
type: project
---

Decision: Use cron for exports
Rationale: Superseded: too coarse
Status: superseded
Source: turns t-1, t-4
Confidence: high

==> project_never-log-emails.md <==
---
name: Never log emails
description: Never log emails because they are personal data
type: project
---

Decision: Never log emails
Rationale: They are personal data
Source: turns t-1, t-4
Confidence: high
`
	if diff := cmp.Diff(want, render.MemoryFiles(suggestions)); diff != "" {
		t.Error(diff)
	}
}

func TestNames(t *testing.T) {
	for summary, want := range map[string][2]string{
		"Use an in-memory store for rate limiting (switch to Redis if we scale out)": {"Use an in-memory store for rate limiting", "project_in-memory-store-rate-limiting.md"},
		"All errors have the { code, message, hint } shape":                          {"All errors have the { code, message, hint } shape", "project_errors-code-message-hint-shape.md"},
		"Don't retry": {"Don't retry", "project_not-retry.md"},
		"Logging of customer email addresses and phone numbers by background workers is never allowed": {"Logging of customer email addresses and phone numbers … never allowed", "project_never-allowed-logging-customer-email-addresses.md"},
		"../../CON": {"../../CON", "project_con.md"},
		"缓存使用本地内存":  {"缓存使用本地内存", "project_缓存使用本地内存.md"},
	} {
		s := suggest.FromSnapshot(deciding(summary), suggest.Options{}).Suggestions[0]
		if got := [2]string{s.Frontmatter.Name, s.FileName}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFileNameKeepsTheSense(t *testing.T) {
	for summary, want := range map[string]string{
		"Nightly backup jobs copy customer data with no downtime":       "nightly-backup-jobs-copy-customer",
		"Build scripts scan source files for deprecated calls":          "build-scripts-scan-source-files",
		"Shared admin database root passwords are forbidden":            "forbidden-shared-admin-database-root",
		"Deploy the big long pipeline with no-op steps":                 "deploy-big-long-pipeline-no-op",
		"Customer card numbers and security codes must never be logged": "never-logged-customer-card-numbers-security",
		"Nightly jobs delete stale preview images that are not tagged":  "nightly-jobs-delete-stale-preview",
		"Per-user telemetry is opt-in":                                  "per-user-telemetry-opt-in",
		"Use tabs rather than spaces":                                   "tabs-not-spaces",
		"Run tests after the deploy":                                    "run-tests-after-deploy",
	} {
		if got := suggest.FromSnapshot(deciding(summary), suggest.Options{}).Suggestions[0].FileName; got != "project_"+want+".md" {
			t.Errorf("%q is named %s, want %s", summary, got, want)
		}
	}
}

func TestAnySummarySurvivesRenderAndParse(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		summary := proptest.Hostile().Filter(func(s string) bool { return strings.Trim(s, "\x00 \t\r\n"+string([]rune{0x2028, 0xa0})) != "" }).Draw(t, "summary")
		memory := rapid.SampledFrom([]string{"- [A](a.md) — x\n", "A — x → `a.md`", "- [[a]]\r\n", "| T | W |\n|-|-|\n| [A](a.md) | x |\n"}).Draw(t, "style")
		suggestions, store := apply(t, deciding(summary), suggest.Options{Store: files{"MEMORY.md": memory, "a.md": ""}.Read(t)})
		s := suggestions[0]
		if findings := validate.Check(store, validate.Options{}); len(findings) > 0 || len(index.Build(store, index.Options{}).Entries) != 2 {
			t.Fatalf("the store gains %+v:\n%s", findings, store.Memory.Text)
		}

		words := strings.Join(strings.Fields(strings.NewReplacer("\x00", " ", "\x1b", " ").Replace(summary)), " ")
		topic := store.Topic(s.Path)
		var strict suggest.Frontmatter
		err := yaml.Unmarshal([]byte(topic.Text[:topic.Frontmatter.End-len("---\n")]), &strict)
		read := suggest.Frontmatter{Name: topic.Frontmatter.Name, Description: topic.Frontmatter.Description, Type: topic.Frontmatter.Type}
		if err != nil || strict != s.Frontmatter || read != s.Frontmatter || read.Description != words || path.Base(s.FileName) != s.FileName {
			t.Fatalf("%q comes back as %+v and %+v: %v", words, strict, read, err)
		}
		statement, _, _ := strings.Cut(strings.TrimPrefix(topic.Body(), "\nDecision: "), "\n")
		claim := markdown.Unescape(statement)
		if isSplit := strings.HasPrefix(words, claim) && strings.Contains(topic.Body(), "\nRationale: "); claim != words && !isSplit {
			t.Fatalf("%q is stated as %q", words, claim)
		}

		piped, err := suggest.ReadSuggestions([]byte(render.JSONLines(suggestions)))
		if err != nil || render.MemoryFiles(piped) != topic.Text {
			t.Fatalf("through a pipe it becomes %q: %v", render.MemoryFiles(piped), err)
		}
	})
}

func TestWhatTheStoreAlreadySays(t *testing.T) {
	for note, summary := range map[string]string{
		"We use **Redis** for session storage.":                              redis,
		"For session storage, we're using Redis because it is fast.":         redis,
		"- **Sessions:** use Redis (not Memcached) for user session storage": redis,
		"- **" + redis + ".** It is fast.":                                   redis,
		"# No sticky sessions\n\n" + redis + ".":                             redis,
		"# Order history service\n- " + redis:                                redis,
		"## Rejected\n### Queues\n## Chosen\n- " + redis:                     redis,
		"## What not to do\n- Never push to main":                            "Never push to main",
		"Rule: never push to main; open a request.":                          "Never push to main",
		"- ❌ Never push to main — it broke once":                             "Never push to main",
		"- [x] " + redis:                                                      redis,
		"- **Session storage:** Redis":                                        redis,
		"Use pnpm. Commit the lock file.":                                     "Use pnpm. Commit the lock file",
		"Session storage uses Redis.":                                         redis,
		"You can't push to main.":                                             "Never push to main",
		"| Sessions | Use Redis for session storage |":                        redis,
		"Some context first. Never deploy on Fridays! It broke once.":         "Do not deploy on Friday",
		"---\ndescription: Access tokens expire after 15 minutes\n---\nText.": "Access tokens should expire after 15 minutes.",
	} {
		if got, _ := apply(t, deciding(summary), suggest.Options{Store: noting(note).Read(t)}); len(got) > 0 {
			t.Errorf("%q is suggested beside %q", summary, note)
		}
	}
}

func TestWhatTheStoreDoesNotSay(t *testing.T) {
	for note, summary := range map[string]string{
		"We rejected Redis for session storage.":            redis,
		"Maybe use Redis for session storage.":              redis,
		"We used to use Redis for session storage.":         redis,
		"Never use Redis for session storage.":              redis,
		"Redis for session storage is not allowed.":         redis,
		"Use Redis for session storage in staging.":         redis,
		"~~" + redis + "~~":                                 redis,
		"## Rejected ideas\n- " + redis:                     redis,
		"```\n" + redis + "\n```":                           redis,
		redis + "?":                                         redis,
		postgres:                                            redis,
		"Never do these:\n- Force push to main":             "Force push to main",
		"Do not, under any circumstances, deploy on Friday": "Deploy on Friday",
		"Use tabs for Go and spaces for YAML":               "Use spaces for Go and tabs for YAML",
		"Run migrations before deploys":                     "Run deploys before migrations",
		"Some endpoints need a login":                       "All endpoints need a login",
		"Deploys may be signed":                             "Deploys must be signed",
		"Use Fastify, not Express":                          "Use Express, not Fastify",
		"Tokens expire after 15 minutes":                    "Tokens expire after 30 minutes",
		"The cap is $500":                                   "The cap is €500",
		"The API calls the billing worker":                  "The billing worker calls the API",
		"## Rejected\n### Storage\n- " + redis:              redis,
		"Rejected\n---\n" + redis:                           redis,
		"**Rejected**\n\n- Files\n- " + redis:               redis,
		"## Don'ts\n- " + redis:                             redis,
		"Like so:\n\n    " + redis:                          redis,
		"````\n```\n" + redis + "\n```\n````":               redis,
		"<!--\n" + redis + "\n-->":                          redis,
		redis + " — not any more":                           redis,
		"We used Redis for session storage.":                redis,
		"## Anti-patterns\n- " + redis:                      redis,
		"## Open questions\n- " + redis:                     redis,
		"Commits can be signed":                             "Commits must be signed",
		"- ❌ " + redis:                                      redis,
		"Write it in C":                                     "Write it in C++",
		"Exports are compressed parquet files":              "Exports are compressed encrypted parquet files",
		"Redis 사용 안 함":                                      "Redis 사용 함",
		"キャッシュを使わない":                                        "キャッシュを使う",
		"Goal: Latency is under 100ms":                      "Latency is under 100ms",
	} {
		if got, _ := apply(t, deciding(summary), suggest.Options{Store: noting(note).Read(t)}); actions(got) != "create" {
			t.Errorf("%q beside %q gives %q", summary, note, actions(got))
		}
	}
}

func TestAnUpdateChangesOnlyTheOldWording(t *testing.T) {
	const details = "\nSource: turns t-1, t-4\nConfidence: high"
	for before, after := range map[string]string{
		"- **" + redis + ".** Ask ops.":                         "- **" + postgres + ".** Ask ops.",
		"- **" + redis + ". Ask ops.**":                         "- **" + postgres + ". Ask ops.**",
		"⚠️ Use Redis for **session storage** ✅:\n- one":        "⚠️ " + postgres + " ✅:\n- one",
		"Intro. We use Redis for session storage. Ask ops.\r\n": "Intro. " + postgres + ". Ask ops.\r\n",
		"# " + redis + "\n\n- **Sessions:** " + redis + "\n":    "# " + postgres + "\n\n- **Sessions:** " + postgres + "\n",
		"---\ndescription: " + redis + "\nowner: ops\n---\nx":   "---\ndescription: " + postgres + "\nowner: ops\n---\nx",
		"Decision: " + redis + " because of the audit\nRationale: It has TTLs\nStatus: approved\nSource: turn t-7\nConfidence: low\n\nAsk ops.\n": "Decision: " + postgres + details +
			"\nEarlier rationale: because of the audit\nEarlier rationale: It has TTLs\nStatus: approved\n\nAsk ops.\n",
	} {
		got := suggest.FromSnapshot(revising(redis, postgres), suggest.Options{Store: noting(before).Read(t)}).Suggestions
		if actions(got) != "update" {
			t.Fatalf("%q gives %q", before, actions(got))
		}
		if diff := cmp.Diff(after, storetest.Original(storetest.Patched(t, noting(before).Read(t), got[0].Edits), "notes.md")); diff != "" {
			t.Error(diff)
		}
	}
}

func TestWhenUnsureItCreates(t *testing.T) {
	for name, test := range map[string]struct {
		store    files
		snapshot *parse.Snapshot
		want     string
	}{
		"a person's reason":     {noting(redis + " because the audit demands it."), revising(redis, postgres), "create"},
		"a condition":           {noting(redis + " in staging."), revising(redis, postgres), "create"},
		"a link":                {noting("Use [Redis](https://example.com) for session storage."), revising(redis, postgres), "create"},
		"a table":               {noting("| " + redis + " | ops |"), revising(redis, postgres), "create"},
		"a dated record":        {noting("- 2024-03-01: " + redis), revising(redis, postgres), "create"},
		"a quotation":           {noting("Ops wrote:\n\n> " + redis), revising(redis, postgres), "create"},
		"an old system":         {noting("## Legacy service\n" + redis), revising(redis, postgres), "create"},
		"two sections":          {noting("## Staging\n" + redis + "\n## Production\n" + redis), revising(redis, postgres), "create"},
		"a comment":             {noting(redis + " <!-- until 2027 -->"), revising(redis, postgres), "create"},
		"quotation marks":       {noting(`"` + redis + `."`), revising(redis, postgres), "create"},
		"another purpose":       {noting("Use Redis for sessions"), superseding("Use Redis for sessions", "stateless now", "Use Redis for queues"), "create"},
		"a day's record":        {noting("## 2025-03-01\n- " + redis), revising(redis, postgres), "create"},
		"two notes":             {noting(redis).With(files{"other.md": redis}), revising(redis, postgres), "create"},
		"several sentences":     {noting(redis + "."), revising(redis, "Use Postgres. Redis is gone"), "create"},
		"another item's change": {noting(redis), deciding(postgres), "create"},
		"no true successor":     {noting(redis), superseding(redis, "slow", "Session cookies expire in 30 days"), "create"},
		"a like successor":      {noting(redis), superseding(redis, "slow", postgres), "update"},
		"a named successor":     {noting(redis), superseding(redis, "JWTs need no store", "JWTs carry the login"), "update"},
	} {
		if got, _ := apply(t, test.snapshot, suggest.Options{Store: test.store.Read(t)}); actions(got) != test.want {
			t.Errorf("%s: got %q, want %q", name, actions(got), test.want)
		}
	}
}

func TestACreateNamesTheOldWordingThatStays(t *testing.T) {
	store := files{"MEMORY.md": "- " + redis}.Read(t)
	got := suggest.FromSnapshot(revising(redis, postgres), suggest.Options{Store: store}).Suggestions[0].Reason
	if want := `active decision, high confidence, 2 source turns; MEMORY.md still says "` + redis + `"`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestANoteFollowsItsItem(t *testing.T) {
	tentative := deciding(redis + " because it is fast")
	tentative.Items[0].Status = parse.Tentative
	dropped := superseding(postgres, "no logins any more", "Ship on Mondays")
	dropped.Items = dropped.Items[:1]

	store := files{"MEMORY.md": ""}.Read(t)
	for _, step := range []struct {
		snapshot *parse.Snapshot
		entry    string
	}{
		{tentative, "[" + redis + "](project_redis-session-storage.md) — Tentative: " + redis + " because it is fast"},
		{deciding(redis + " because it is fast"), "[" + redis + "](project_redis-session-storage.md) — " + redis + " because it is fast"},
		{revising(redis+" because it is fast", redis+" because keys expire"), "[" + redis + "](project_redis-session-storage.md) — " + redis + " because keys expire"},
		{revising(redis+" because keys expire", postgres), "[" + postgres + "](project_redis-session-storage.md)"},
		{dropped, "[" + postgres + "](project_redis-session-storage.md) — Superseded: " + postgres},
	} {
		_, store = apply(t, step.snapshot, suggest.Options{Store: store, IncludeTentative: true, IncludeSuperseded: true})
		if want := "# Memory\n\n- " + step.entry + "\n"; store.Memory.Text != want {
			t.Fatalf("got %q, want %q", store.Memory.Text, want)
		}
	}
}

func TestAPersonsEntryKeepsWhatIsTheirs(t *testing.T) {
	for before, after := range map[string]string{
		"- [Sessions](notes.md) — use `Redis` for session storage": "- [Sessions](notes.md) — " + postgres,
		"- **ask ops** [" + redis + "](notes.md)":                  "- **ask ops** [" + postgres + "](notes.md)",
		"- [Sessions](notes.md) — where logins live":               "- [Sessions](notes.md) — where logins live",
	} {
		_, store := apply(t, revising(redis, postgres), suggest.Options{Store: files{"MEMORY.md": before, "notes.md": redis}.Read(t)})
		if store.Memory.Text != after {
			t.Errorf("got %q, want %q", store.Memory.Text, after)
		}
	}
}

func FuzzSnapshot(f *testing.F) {
	item, _ := json.Marshal(decision("d-1", postgres+" because: it's [x](y.md)"))
	f.Add([]byte(`{"version": 1, "items": [` + string(item) + `], "deltaLog": [{"kind": "decision_made", "id": "d-1", "summary": "` + redis + `"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		snapshot, err := parse.ReadSnapshot(data)
		if err != nil {
			t.Skip(err)
		}
		index.Session(snapshot, index.SessionOptions{})
		apply(t, snapshot, suggest.Options{Store: noting(redis + ".\n").Read(t), MinSourceTurns: new(0), IncludeSuperseded: true, IncludeTentative: true})
	})
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(`[{"fileName": "a.md", "content": "x", "frontmatter": {"name": "a: b\n---", "description": "#"}}] {}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		suggestions, _ := suggest.ReadSuggestions(data)
		for _, s := range suggestions {
			if s.Content = ""; s.FrontmatterText != nil || len(data) > 8<<10 {
				continue
			}
			if got := noting(render.MemoryFile(s)).Read(t).Topics[0].Frontmatter; len(got.Flaws) > 0 || got.End == 0 {
				t.Fatalf("%q is read as %+v", render.MemoryFile(s), got)
			}
		}
	})
}
