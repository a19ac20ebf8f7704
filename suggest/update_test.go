package suggest_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/suggest"
)

func TestAnUpdateChangesOnlyTheOldWording(t *testing.T) {
	for _, test := range []struct{ before, after string }{
		{"- **" + redis + ".** Ask ops.", "- **" + postgres + ".** Ask ops."},
		{"- **" + redis + ". Ask ops.**", "- **" + postgres + ". Ask ops.**"},
		{"⚠️ Use Redis for **session storage** ✅:\n- one", "⚠️ " + postgres + " ✅:\n- one"},
		{"Intro. We use Redis for session storage. Ask ops.\r\n", "Intro. " + postgres + ". Ask ops.\r\n"},
		{"# " + redis + "\n\n- **Sessions:** " + redis, "# " + postgres + "\n\n- **Sessions:** " + postgres},
		{"---\ndescription: " + redis + "\nby: ops\n---\nx", "---\ndescription: " + postgres + "\nby: ops\n---\nx"},
		{
			before: "Decision: " + redis + ` because of the audit
Rationale: It has TTLs
Status: approved
Source: turn t-7
Confidence: low

Ask ops.
`,
			after: "Decision: " + postgres + `
Source: turns t-1, t-4
Confidence: high
Earlier rationale: because of the audit
Earlier rationale: It has TTLs
Status: approved

Ask ops.
`,
		},
	} {
		store := noting(test.before).Read(t)
		got := suggest.FromSnapshot(revising(redis, postgres), suggest.Options{Store: store}).Suggestions
		if actions(got) != "update" {
			t.Fatalf("%q gives %q", test.before, actions(got))
		}
		patched := storetest.Patched(t, store, got[0].Edits)
		diff := cmp.Diff(test.after, storetest.Original(patched, "notes.md"))
		if diff != "" {
			t.Error(diff)
		}
	}
}

func TestAnOldWordingWithMoreToItIsNotRewritten(t *testing.T) {
	for name, store := range map[string]files{
		"a person's reason": noting(redis + " because the audit demands it."),
		"a condition":       noting(redis + " in staging."),
		"a link":            noting("Use [Redis](https://example.com) for session storage."),
		"a table":           noting("| " + redis + " | ops |"),
		"a dated record":    noting("- 2024-03-01: " + redis),
		"a day's record":    noting("## 2025-03-01\n- " + redis),
		"a quotation":       noting("Ops wrote:\n\n> " + redis),
		"quotation marks":   noting(`"` + redis + `."`),
		"an old system":     noting("## Legacy service\n" + redis),
		"a comment":         noting(redis + " <!-- until 2027 -->"),
		"two sections":      noting("## Staging\n" + redis + "\n## Production\n" + redis),
		"two notes":         noting(redis).With(files{"other.md": redis}),
	} {
		got, _ := apply(t, revising(redis, postgres), suggest.Options{Store: store.Read(t)})
		if actions(got) != "create" {
			t.Errorf("%s: got %q, want a create", name, actions(got))
		}
	}
}

func TestOnlyACertainSuccessorUpdates(t *testing.T) {
	for _, test := range []struct {
		name     string
		snapshot *parse.Snapshot
		want     string
	}{
		{"a like successor", superseding(redis, "slow", postgres), "update"},
		{"one that the reason mentions", superseding(redis, "JWTs need no store", "JWTs carry the login"), "update"},
		{"one whose id the reason gives", superseding(redis, "see d-2.", "Cookies carry the login"), "update"},
		{"another purpose", superseding(redis, "stateless now", "Use Redis for queues"), "create"},
		{"another subject", superseding(redis, "slow", "Session cookies expire in 30 days"), "create"},
		{"an item with no history", deciding(postgres), "create"},
		{"several sentences", revising(redis, "Use Postgres. Redis is gone"), "create"},
	} {
		got, _ := apply(t, test.snapshot, suggest.Options{Store: noting(redis + ".").Read(t)})
		if actions(got) != test.want {
			t.Errorf("%s: got %q, want %q", test.name, actions(got), test.want)
		}
	}
}

func TestANoteFollowsItsItem(t *testing.T) {
	const (
		fast     = redis + " because it is fast"
		expiring = redis + " because keys expire"
	)
	tentative := deciding(fast)
	tentative.Items[0].Status = parse.Tentative
	dropped := superseding(postgres, "no logins any more", "Ship on Mondays")
	dropped.Items = dropped.Items[:1]

	options := suggest.Options{Store: files{"MEMORY.md": ""}.Read(t), IncludeTentative: true, IncludeSuperseded: true}
	for _, step := range []struct {
		snapshot     *parse.Snapshot
		name, ending string
	}{
		{tentative, redis, " — Tentative: " + fast},
		{deciding(fast), redis, " — " + fast},
		{revising(fast, expiring), redis, " — " + expiring},
		{revising(expiring, postgres), postgres, ""},
		{dropped, postgres, " — Superseded: " + postgres},
	} {
		_, options.Store = apply(t, step.snapshot, options)
		want := "# Memory\n\n- [" + step.name + "](project_redis-session-storage.md)" + step.ending + "\n"
		if options.Store.Memory.Text != want {
			t.Fatalf("got %q, want %q", options.Store.Memory.Text, want)
		}
	}
}

func TestAPersonsEntryKeepsWhatIsTheirs(t *testing.T) {
	for before, after := range map[string]string{
		"- [Sessions](notes.md) — use `Redis` for session storage": "- [Sessions](notes.md) — " + postgres,
		"- **ask ops** [" + redis + "](notes.md)":                  "- **ask ops** [" + postgres + "](notes.md)",
		"- [Sessions](notes.md) — where logins live":               "- [Sessions](notes.md) — where logins live",
	} {
		store := files{"MEMORY.md": before, "notes.md": redis}.Read(t)
		_, patched := apply(t, revising(redis, postgres), suggest.Options{Store: store})
		if patched.Memory.Text != after {
			t.Errorf("got %q, want %q", patched.Memory.Text, after)
		}
	}
}
