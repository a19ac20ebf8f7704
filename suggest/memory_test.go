package suggest_test

import (
	"testing"

	"github.com/claude-memories/claude-memories/suggest"
)

// How two sentences compare is tested in internal/sentence, and what a file asserts in internal/statement.
// These cases are about the two together.

type saying struct{ note, summary string }

// wrappable is long enough for an editor to have broken the line after it.
const wrappable = "Before you publish the billing package to the registry, run"

func TestWhatTheStoreAlreadySays(t *testing.T) {
	for _, test := range []saying{
		{"We use **Redis** for session storage.", redis},
		{"For session storage, we're using Redis because it is fast.", redis},
		{"- **Sessions:** use Redis (not Memcached) for user session storage", redis},
		{"- **" + redis + ".** It is fast.", redis},
		{"# No sticky sessions\n\n" + redis + ".", redis},
		{"# Order history service\n- " + redis, redis},
		{"## Rejected\n### Queues\n## Chosen\n- " + redis, redis},
		{"## What not to do\n- Never push to main", "Never push to main"},
		{"Rule: never push to main; open a request.", "Never push to main"},
		{"- ❌ Never push to main — it broke once", "Never push to main"},
		{"- [x] " + redis, redis},
		{"- **Session storage:** Redis", redis},
		{"Use pnpm. Commit the lock file.", "Use pnpm. Commit the lock file"},
		{"Session storage uses Redis.", redis},
		{"You can't push to main.", "Never push to main"},
		{"| Sessions | Use Redis for session storage |", redis},
		{"Some context first. Never deploy on Fridays! It broke once.", "Do not deploy on Friday"},
		{"---\ndescription: Tokens expire after 15 minutes\n---\nText.", "Tokens should expire after 15 minutes."},
		{wrappable + "\n`make`.", wrappable + " `make`"},
		{wrappable + " `make`\nand push.", wrappable + " `make` and push"},
		{wrappable + " `make`\nThe docs are elsewhere.", wrappable + " `make`"},
		{"Restart a worker that is dying.", "Restart workers that die"},
	} {
		got, _ := apply(t, deciding(test.summary), suggest.Options{Store: noting(test.note).Read(t)})
		if len(got) > 0 {
			t.Errorf("%q is suggested beside %q", test.summary, test.note)
		}
	}
}

func TestWhatTheStoreDoesNotSay(t *testing.T) {
	for _, test := range []saying{
		{"We rejected Redis for session storage.", redis},
		{"Maybe use Redis for session storage.", redis},
		{"We used to use Redis for session storage.", redis},
		{"Never use Redis for session storage.", redis},
		{"## Rejected ideas\n- " + redis, redis},
		{"## Open questions\n- " + redis, redis},
		{"# " + redis, redis},
		{"Tentative: " + redis + " in the end", redis},
		{redis + " — not any more", redis},
		{postgres, redis},
		{"Do not, under any circumstances, deploy on Friday", "Deploy on Friday"},
		{"Use tabs for Go and spaces for YAML", "Use spaces for Go and tabs for YAML"},
		{wrappable + " `make`\nunless CI has done so.", wrappable + " `make`"},
		{"Some endpoints need a login", "All endpoints need a login"},
		{"Deploys may be signed", "Deploys must be signed"},
		{"Commits can be signed", "Commits must be signed"},
		{"Exports are compressed parquet files", "Exports are compressed encrypted parquet files"},
		{"Goal: Latency is under 100ms", "Latency is under 100ms"},
	} {
		got, _ := apply(t, deciding(test.summary), suggest.Options{Store: noting(test.note).Read(t)})
		if actions(got) != "create" {
			t.Errorf("%q beside %q gives %q", test.summary, test.note, actions(got))
		}
	}
}

func TestADescriptionHasTheKindOfItsStatement(t *testing.T) {
	const latency = "Latency is under 100ms"
	store := noting("---\ndescription: " + latency + "\n---\nGoal: " + latency + "\n").Read(t)
	got := suggest.FromSnapshot(deciding(latency), suggest.Options{Store: store}).Suggestions
	if actions(got) != "create" {
		t.Errorf("got %q, want a create", actions(got))
	}
}

func TestARepeatedItemIsSuggestedOnce(t *testing.T) {
	advice := suggest.FromSnapshot(deciding(redis, "use `Redis` for session storage."), suggest.Options{})
	if len(advice.Suggestions) != 1 || advice.Verdicts[1].Detail != "in project_redis-session-storage.md" {
		t.Errorf("got %+v", advice.Verdicts)
	}
}
