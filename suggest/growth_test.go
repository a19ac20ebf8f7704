package suggest_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/suggest"
)

// A growthCase makes a store and a snapshot, whose sizes are in proportion to count.
type growthCase struct {
	name  string
	input func(count int) (files, *parse.Snapshot)
}

// BenchmarkGrowth runs each case at a usual size and at ten times that, which should take about ten times as long.
func BenchmarkGrowth(b *testing.B) {
	for _, growth := range []growthCase{
		{name: "items-and-topics", input: unrelatedItems(20_000)},
		{name: "small-vocabulary", input: unrelatedItems(100)},
		{name: "repeated-sentence", input: repeatedSentence},
		{name: "repeated-claim", input: repeatedClaim},
		{name: "updates", input: revisedTopics},
	} {
		for _, count := range []int{200, 2000} {
			b.Run(fmt.Sprintf("%s/%d", growth.name, count), func(b *testing.B) {
				store, snapshot := growth.input(count)
				options := suggest.Options{Store: store.Read(b)}
				b.ReportAllocs()
				for b.Loop() {
					suggest.FromSnapshot(snapshot, options)
				}
			})
		}
	}
}

// unrelatedItems gives topics and items of random words, from a vocabulary of some size.
func unrelatedItems(vocabulary int) func(count int) (files, *parse.Snapshot) {
	return func(count int) (files, *parse.Snapshot) {
		random := rand.New(rand.NewPCG(1, 2))
		sentence := func() string {
			words := make([]string, 8)
			for i := range words {
				words[i] = fmt.Sprint("word", random.IntN(vocabulary))
			}
			return strings.Join(words, " ") + ". "
		}
		store := files{"MEMORY.md": ""}
		var summaries []string
		for i := range count {
			body := sentence() + sentence() + sentence() + sentence() + sentence()
			store[fmt.Sprintf("t%d.md", i)] = "---\ndescription: " + sentence() + "\n---\n" + body
			summaries = append(summaries, sentence())
		}
		return store, deciding(summaries...)
	}
}

// repeatedSentence gives topics and items that all say one thing.
func repeatedSentence(count int) (files, *parse.Snapshot) {
	store := files{"MEMORY.md": ""}
	var summaries []string
	for i := range count {
		store[fmt.Sprintf("t%d.md", i)] = strings.Repeat(redis+".\n\n", 5)
		summaries = append(summaries, "For session storage, use Redis")
	}
	return store, deciding(summaries...)
}

// repeatedClaim gives topics and items that all make one claim, each for another reason.
func repeatedClaim(count int) (files, *parse.Snapshot) {
	store := files{"MEMORY.md": ""}
	var summaries []string
	for i := range count {
		store[fmt.Sprintf("t%d.md", i)] = fmt.Sprintf("%s because of incident %d.\n", redis, i)
		summaries = append(summaries, fmt.Sprintf("For session storage, use Redis because of audit %d", i))
	}
	return store, deciding(summaries...)
}

// revisedTopics gives items that each update one topic and its entry.
func revisedTopics(count int) (files, *parse.Snapshot) {
	store := files{}
	var (
		entries   strings.Builder
		summaries []string
		log       []parse.Delta
	)
	for i := 1; i <= count; i++ {
		old := fmt.Sprintf("Service s%d stores sessions in Redis", i)
		store[fmt.Sprintf("t%d.md", i)] = old + ".\n"
		fmt.Fprintf(&entries, "- [Sessions](t%d.md) — %s\n", i, old)
		log = append(log, parse.Delta{Kind: "decision_made", ID: fmt.Sprint("d-", i), Summary: old})
		summaries = append(summaries, strings.Replace(old, "Redis", "Postgres", 1))
	}
	store["MEMORY.md"] = entries.String()
	snapshot := deciding(summaries...)
	snapshot.Log = log
	return store, snapshot
}
