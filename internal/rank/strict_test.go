package rank

import (
	"testing"

	"github.com/claude-memories/claude-memories/internal/topictext"
)

func TestWhatAStrictSearchCountsForMore(t *testing.T) {
	corpus := NewCorpus([]topictext.Text{
		{Body: "The ledger balances. Review the branch. A pallet is wrapped. Count every crate. 정산 내역을 깔끔하게 둔다."},
		{Body: "Forklifts charge overnight. The ledger is elsewhere."},
	})
	scoreOfFirst := func(text string) float64 {
		for _, candidate := range corpus.SearchStrictly(text, 0).Candidates {
			if candidate.Topic == 0 {
				return candidate.Score
			}
		}
		t.Fatalf("%q does not match at all", text)
		return 0
	}
	for _, test := range []struct{ name, better, worse string }{
		{"a rare word, beside one of every project", "pallet", "branch"},
		{"a phrase, beside its words in another order", "ledger balances", "balances ledger"},
		{"a word of one topic, beside a word of two", "crate", "ledger"},
		{"the start of a Korean word, beside its ending", "깔끔", "말끔하게"},
	} {
		better, worse := scoreOfFirst(test.better), scoreOfFirst(test.worse)
		if better < 1.3*worse {
			t.Errorf("%s: %.2f against %.2f", test.name, better, worse)
		}
	}
}

func TestAStrictSearchIsSkippedOnlyIfItCannotSucceed(t *testing.T) {
	corpus := readEnglishSet(t).corpus
	for _, text := range []string{"lockers", "axle load", "ZPL barcode sizes", "list the files"} {
		for _, candidate := range corpus.SearchStrictly(text, 0).Candidates {
			if len(corpus.SearchStrictly(text, candidate.Score).Candidates) == 0 {
				t.Errorf("%q is skipped, though a topic scores %.2f", text, candidate.Score)
			}
		}
	}
	if search := corpus.SearchStrictly("check the code", 3); len(search.Candidates) > 0 {
		t.Errorf("everyday words were searched for, and gave %d candidates", len(search.Candidates))
	}
}
