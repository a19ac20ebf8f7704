package keywords_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/keywords"
	"github.com/claude-memories/claude-memories/internal/topictext"
)

func TestChoose(t *testing.T) {
	tests := []struct {
		name  string
		texts []topictext.Text
		// want is the keywords of the first text.
		want []string
	}{
		{
			name:  "the name beats the description, which beats a heading",
			texts: []topictext.Text{{Headings: "broker", Description: "ledger", Name: "Kafka"}},
			want:  []string{"kafka", "ledger", "broker"},
		},
		{
			name:  "a repeated word beats an earlier one",
			texts: []topictext.Text{{Body: "broker ledger Ledger"}},
			want:  []string{"ledger", "broker"},
		},
		{
			name:  "a word of its own beats one that every text has",
			texts: []topictext.Text{{Body: "broker ledger"}, {Body: "broker kafka"}},
			want:  []string{"ledger", "broker"},
		},
		{
			name:  "a plain form beats an inflected one",
			texts: []topictext.Text{{Body: "sharding ledger"}},
			want:  []string{"ledger", "sharding"},
		},
		{
			name:  "stop words, numbers, versions and hashes never count",
			texts: []topictext.Text{{Body: "the 4096 of 1.2.3 is 3fa94c2d81e in x ledger"}},
			want:  []string{"ledger"},
		},
		{
			name:  "a common word counts only in the name",
			texts: []topictext.Text{{Name: "fix", Body: "check check ledger"}},
			want:  []string{"ledger", "fix"},
		},
		{
			name:  "at most ten, and the earliest among equals",
			texts: []topictext.Text{{Body: "ka kb kc kd ke kf kg kh ki kj kk kl"}},
			want:  strings.Fields("ka kb kc kd ke kf kg kh ki kj"),
		},
		{name: "an empty text", texts: []topictext.Text{{}}, want: []string{}},
	}
	for _, test := range tests {
		got := keywords.Choose(test.texts)[0]
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestTheNumberOfCoresChangesNothing(t *testing.T) {
	texts := make([]topictext.Text, 200)
	for i := range texts {
		texts[i].Body = fmt.Sprintf("Alpha%d beta%d Gamma%d gamma%d кэш%d", i%7, i%11, i%13, i%3, i%5)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := keywords.Choose(texts)
	runtime.GOMAXPROCS(8)
	diff := cmp.Diff(want, keywords.Choose(texts))
	if diff != "" {
		t.Error(diff)
	}
}
