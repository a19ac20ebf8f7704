package sentence_test

import (
	"slices"
	"testing"

	"github.com/claude-memories/claude-memories/internal/sentence"
)

const redis = "Use Redis for session storage"

type relation string

const (
	equal     relation = "equal"
	addsTo    relation = "says it, with more detail"
	different relation = "different"
)

func relationOf(text, claim string) relation {
	meaning, claimed := sentence.MeaningOf(text), sentence.MeaningOf(claim)
	switch {
	case meaning.Equals(claimed):
		return equal
	case meaning.Says(claimed):
		return addsTo
	default:
		return different
	}
}

var comparisons = []struct {
	name, text, claim string
	want              relation
}{
	{"fillers", "We decided to go on using Redis", "Go on with Redis", equal},
	{"inflection", "Tokens expired after 15 minutes", "Token expires after 15 minute", equal},
	{"a moved phrase", "For session storage, we use Redis", redis, equal},
	{"another negation", "You can't push to main", "Never push to main", equal},
	{"a curly apostrophe", "Don’t push to main", "Never push to main", equal},
	{"one more word", "Use Redis for user session storage", redis, addsTo},
	{"an alternative", "Use Redis (not Memcached) for session storage", redis, addsTo},
	{"too many more words", "Use Redis for anonymous mobile session storage", redis, different},
	{"a missing word", "Use Redis for storage", redis, different},
	{"another verb", "Remove Redis for session storage", redis, different},
	{"a condition", redis + " in staging", redis, different},
	{"a qualifier", "Use Redis for some session storage", redis, different},
	{"a hedge", "Redis for session storage dropped", redis, different},
	{"the past", "We used Redis for session storage", redis, different},
	{"a negation before", "Never use Redis for session storage", redis, different},
	{"a negation after", "Redis for session storage is not allowed", redis, different},
	{"a final negation", redis + ", not", redis, different},
	{"the other choice", "Use Fastify, not Express", "Use Express, not Fastify", different},
	{"order", "Run migrations before deploys", "Run deploys before migrations", different},
	{"roles", "The API calls the worker", "The worker calls the API", different},
	{"numbers", "Tokens expire after 15 minutes", "Tokens expire after 30 minutes", different},
	{"swapped numbers", "3 workers, 10 queues", "10 workers, 3 queues", different},
	{"a currency", "The cap is $500", "The cap is €500", different},
	{"a minus", "The offset is -5", "The offset is 5", different},
	{"a hyphen", "Write UTF-8", "Write UTF 8", equal},
	{"a name with signs", "Write it in C", "Write it in C++", different},
	{"a switch", "Turn tracing on", "Turn tracing off", different},
	{"Korean", "Redis 사용 안 함", "Redis 사용 함", different},
	{"Japanese", "キャッシュを使わない", "キャッシュを使う", different},
	{"no words", "the", "the", different},
}

func TestCompare(t *testing.T) {
	for _, test := range comparisons {
		got := relationOf(test.text, test.claim)
		if got != test.want {
			t.Errorf("%s: %q beside %q: got %s, want %s", test.name, test.text, test.claim, got, test.want)
		}
	}
}

func keysOf(text string) []string {
	keys := []string{""}
	for _, word := range sentence.Words(text) {
		keys = append(keys, sentence.Key(word))
	}
	return keys
}

func TestASentenceHasTheKeysOfWhatItSays(t *testing.T) {
	for _, test := range comparisons {
		wanted := keysOf(test.claim)
		if test.want != different && sentence.CountShared(wanted, keysOf(test.text)) != len(wanted) {
			t.Errorf("%s: %q lacks one of the keys %q", test.name, test.text, wanted)
		}
	}
}

func TestStems(t *testing.T) {
	got := sentence.Stems("Never use queues for the queue of C++ builds")
	want := []string{"queue", "++c", "build"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPolarityOf(t *testing.T) {
	for label, want := range map[string]sentence.Polarity{
		"":                      sentence.Affirming,
		"Storage":               sentence.Affirming,
		"Legacy billing":        sentence.Reporting,
		"Order history service": sentence.Reporting,
		"What not to do":        sentence.Forbidding,
		"Don'ts":                sentence.Forbidding,
		"Anti-patterns":         sentence.Forbidding,
		"Design history":        sentence.Dismissing,
		"Rejected, never again": sentence.Dismissing,
	} {
		got := sentence.PolarityOf(label)
		if got != want {
			t.Errorf("%q: got %d, want %d", label, got, want)
		}
	}
}

func TestCutReason(t *testing.T) {
	for _, test := range []struct{ text, claim, reason string }{
		{"Use Go", "Use Go", ""},
		{"Use Go, because it is fast", "Use Go", "it is fast"},
		{"Use Go because of the tools", "Use Go", "because of the tools"},
		{"Use Go not because it is fast", "Use Go not because it is fast", ""},
		{"Use Go (chosen because it is fast)", "Use Go (chosen because it is fast)", ""},
		{"Grep for `x because y`", "Grep for `x because y`", ""},
	} {
		claim, reason := sentence.CutReason(test.text)
		if claim != test.claim || reason != test.reason {
			t.Errorf("%q: got %q and %q, want %q and %q", test.text, claim, reason, test.claim, test.reason)
		}
	}
}

func TestNormalize(t *testing.T) {
	got := sentence.Normalize("  Use **`Redis`**\x1b\nfor  Sessions. ")
	if got != "use redis for sessions" {
		t.Errorf("got %q", got)
	}
}

func FuzzASentenceSaysItself(f *testing.F) {
	for _, test := range comparisons {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(sentence.Stems(text)) > 0 && relationOf(text, text) != equal {
			t.Errorf("%q differs from itself", text)
		}
	})
}
