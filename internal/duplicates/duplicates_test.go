package duplicates_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/duplicates"
)

// numberedWords returns the words w<from> up to, but without, w<to>.
func numberedWords(from, to int) string {
	var text strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&text, "w%d ", i)
	}
	return text.String()
}

func TestFind(t *testing.T) {
	const sentence = "The nightly job copies each order into the warehouse."
	firstTwo := []duplicates.Pair{{Original: 0, Copy: 1}}
	tests := []struct {
		name  string
		texts []string
		want  []duplicates.Pair
	}{
		{name: "no texts"},
		{name: "equal", texts: []string{sentence, sentence}, want: firstTwo},
		{
			name:  "other case and punctuation",
			texts: []string{sentence, "the NIGHTLY job copies each order, into the warehouse!"},
			want:  firstTwo,
		},
		{
			name:  "the same words in another order",
			texts: []string{sentence, "Each nightly order copies the warehouse into the job."},
		},
		{name: "too short", texts: []string{"one two three four", "one two three four", "", ""}},
		// 102 words are 100 shingles.
		{name: "80 of 100 shingles", texts: []string{numberedWords(0, 102), numberedWords(20, 122)}, want: firstTwo},
		{name: "79 of 100 shingles", texts: []string{numberedWords(0, 102), numberedWords(21, 123)}},
		{name: "a small part of a long text", texts: []string{numberedWords(0, 400), numberedWords(0, 100)}},
		{
			name:  "every copy names the first",
			texts: []string{sentence, numberedWords(0, 9), sentence, sentence},
			want:  []duplicates.Pair{{Original: 0, Copy: 2}, {Original: 0, Copy: 3}},
		},
	}
	for _, test := range tests {
		got := duplicates.Find(test.texts)
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

// textsWithCopies returns count texts of 200 words. The last third repeat the first third, apart from one word in 20.
func textsWithCopies(count int) []string {
	originals := count * 2 / 3
	texts := make([]string, count)
	for i := range texts {
		var text strings.Builder
		for word := range 200 {
			source := i % originals
			if word%20 == 0 {
				source = i
			}
			fmt.Fprintf(&text, "w%dx%d ", source, word)
		}
		texts[i] = text.String()
	}
	return texts
}

func TestEveryCopyIsFoundAmongMany(t *testing.T) {
	var want []duplicates.Pair
	for i := range 50 {
		want = append(want, duplicates.Pair{Original: i, Copy: 100 + i})
	}
	got := duplicates.Find(textsWithCopies(150))
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkGrowth(b *testing.B) {
	for _, count := range []int{300, 3000} {
		texts := textsWithCopies(count)
		b.Run(fmt.Sprintf("texts=%d", count), func(b *testing.B) {
			for b.Loop() {
				duplicates.Find(texts)
			}
		})
	}
}
