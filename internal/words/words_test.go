package words

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/claude-memories/claude-memories/internal/proptest"
)

func split(text string) []string {
	var all []string
	for _, word := range Split(text) {
		all = append(all, word)
	}
	return all
}

func TestSplit(t *testing.T) {
	got := split("Use v1.20.5, retry_budget. Café—кэш 配置文件的路径 データベースを使う")
	want := []string{"Use", "v1.20.5", "retry", "budget", "Café", "кэш", "配置文件", "路径", "データベース", "を", "使", "う"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestParts(t *testing.T) {
	for word, want := range map[string]string{
		"retryBudget": "retrybudget retry budget",
		"HTTPServer":  "httpserver http server",
		"URLs":        "urls",
		"v1.20.5":     "v1.20.5 v 1.20.5 1.20",
		"数据库":         "数据 据库",
		"キャッシュ":       "キャッ ャッシ ッシュ",
		"결제에서":        "결제",
		"ＣＳＶ":         "csv",
		"です":          "",
	} {
		if got := strings.Join(slices.Collect(Parts(word)), " "); got != want {
			t.Errorf("Parts(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestInflectionsShareAStem(t *testing.T) {
	for _, test := range []struct {
		language Language
		a, b     string
	}{
		{English, "evicting", "eviction"},
		{English, "учёте", "учета"},
		{English, "café", "cafe"},
		{Portuguese, "cobrança", "cobrancas"},
		{Portuguese, "migração", "migrações"},
		{Portuguese, "imagem", "imagens"},
		{Portuguese, "cartão", "cartões"},
	} {
		if a, b := test.language.Stem(test.a), test.language.Stem(test.b); a != b {
			t.Errorf("%s gives %s, and %s gives %s", test.a, a, test.b, b)
		}
	}
}

func TestDetect(t *testing.T) {
	for sample, want := range map[string]Language{
		"Do not run the migration as root":            English,
		"Não rode a migração sem o backup, por favor": Portuguese,
		"Die Migration darf nicht ohne Backup laufen": German,
		"数据库迁移":                                       English,
	} {
		if got := Detect(sample); got != want {
			t.Errorf("Detect(%q) = %d, want %d", sample, got, want)
		}
	}
}

func TestAShortSampleKeepsTheFallback(t *testing.T) {
	for sample, want := range map[string]Language{"webhook pix": Portuguese, "why is the webhook late": English} {
		if got := DetectOr(sample, Portuguese); got != want {
			t.Errorf("DetectOr(%q) = %d, want %d", sample, got, want)
		}
	}
}

func TestFrequency(t *testing.T) {
	frequencies := map[string]Frequency{"thanks": Common, "renaming": General, "файле": Common, "kafka": Rare}
	for word, want := range frequencies {
		if got := English.FrequencyOf(word); got != want {
			t.Errorf("FrequencyOf(%q) = %d, want %d", word, got, want)
		}
	}
}

// The stemmer changes the start of a word only when the word is short, so every short root is tried with every ending.
func TestTheSievePassesEveryWordForItsOwnStem(t *testing.T) {
	roots := strings.Fields("sk id gent ug ear on sing possi nat hop cre agr ana capa")
	for first := 'a'; first <= 'z'; first++ {
		roots = append(roots, string(first))
		for second := 'a'; second <= 'z'; second++ {
			roots = append(roots, string(first)+string(second))
		}
	}
	endings := strings.Fields(`y ys ying yed yingly ies ied is ing ed eed eedly ly ily bly bility bilities ivity
		ency ancy ational tional izer ization ator alism ality icity fulness ously logy atingly lling`)
	for _, root := range roots {
		for _, ending := range endings {
			word := root + ending
			var sieve Sieve
			sieve.Add(English.Stem(word))
			if !sieve.Passes(word) {
				t.Errorf("the sieve for %q loses %q", English.Stem(word), word)
			}
		}
	}
}

func mixedText() *rapid.Generator[string] {
	return proptest.Joined(80,
		"retry", "Retries", "budget", "retryBudget", "HTTP", "possibility", "dying", "a", "x", "1", "20",
		".", ".", " ", " ", "\n", "_", "é", "—", "→", "кэш", "缓存", "的", "ｒｅｔｒｙ", string(rune(0x301)),
		strings.Repeat("long", 9), strings.Repeat(" ", 30))
}

// failer is what testing.T and rapid.T have in common.
type failer interface{ Fatalf(string, ...any) }

// agreeWithSplit checks each fast path against the plain tokeniser.
func agreeWithSplit(t failer, text string) {
	var want []Bounds
	for start, word := range Split(text) {
		want = append(want, Bounds{int32(start), int32(start + len(word))})
	}
	if got := AppendBounds(nil, text); !slices.Equal(got, want) {
		t.Fatalf("AppendBounds(%q) = %v, want %v", text, got, want)
	}
	checkNumbering(t, text, want)
	checkSieve(t, text, want)
}

func checkNumbering(t failer, text string, all []Bounds) {
	var numbering Numbering
	numbers := map[string]int32{}
	for i, got := range numbering.Append(nil, text) {
		word := Fold(text[all[i].Start:all[i].End])
		if _, known := numbers[word]; !known {
			numbers[word] = int32(len(numbers))
		}
		if got != numbers[word] {
			t.Fatalf("in %q, %q has number %d, want %d", text, word, got, numbers[word])
		}
	}
}

func checkSieve(t failer, text string, all []Bounds) {
	stems := []string{"retri", "budget", "possibl", "die", "20", "1.20", "1", "кэш", "缓存", "budgete"}
	var sieve Sieve
	for _, stem := range stems {
		sieve.Add(stem)
	}
	yielded := map[Bounds]bool{}
	for start, word := range sieve.Words(text) {
		bounds := Bounds{int32(start), int32(start + len(word))}
		if yielded[bounds] || !slices.Contains(all, bounds) {
			t.Fatalf("in %q, the sieve makes up or repeats %q", text, word)
		}
		yielded[bounds] = true
	}
	for _, bounds := range all {
		for part := range Parts(text[bounds.Start:bounds.End]) {
			passed := yielded[bounds] && sieve.Passes(part)
			if slices.Contains(stems, English.Stem(part)) && !passed {
				t.Fatalf("in %q, the sieve loses %q", text, part)
			}
		}
	}
}

func TestFastPathsAgreeWithSplit(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) { agreeWithSplit(t, mixedText().Draw(t, "text")) })
}

func FuzzSplit(f *testing.F) {
	f.Add(strings.Repeat("x", 62) + "1.20 retryBudget — кэш")
	f.Fuzz(func(t *testing.T, text string) { agreeWithSplit(t, strings.ToValidUTF8(text, "")) })
}

func TestNumberingGrows(t *testing.T) {
	var numbering Numbering
	word := func(i int) string {
		letters := []rune{rune('a' + i%26), rune('a' + i/26%26), rune('a' + i/676)}
		return "w" + strings.Repeat("x", i%20) + string(letters)
	}
	const count = 15_000
	for range 2 {
		for i := range count {
			if got := numbering.Number(word(i)); int(got) != i {
				t.Fatalf("%s has number %d, want %d", word(i), got, i)
			}
		}
	}
}

func TestHashesIgnoreCase(t *testing.T) {
	var hasher Hasher
	hashes := hasher.Append(nil, "Kubernetes1 KUBERNETES1 kubernetes2 Кэш кэш")
	if hashes[0] != hashes[1] || hashes[1] == hashes[2] || hashes[3] != hashes[4] {
		t.Errorf("got %x", hashes)
	}
}
