package parse_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

// Each benchmark here runs at a usual size and at ten times that. The
// second should take about ten times the time and memory of the first.

func BenchmarkGrowthOfRead(b *testing.B) {
	oneTopicOf := func(unit string) func(int) storetest.Files {
		return func(count int) storetest.Files {
			return storetest.Files{"MEMORY.md": "[A](a.md)", "a.md": strings.Repeat(unit, count)}
		}
	}
	manyTopics := func(count int) storetest.Files { return storetest.Numbered(count, "a note") }
	cases := []struct {
		name  string
		usual int
		store func(count int) storetest.Files
	}{
		{name: "topics", usual: 200, store: manyTopics},
		{name: "wikilinks", usual: 1000, store: oneTopicOf("[[unwritten]]\n")},
		{name: "dead-links", usual: 1000, store: oneTopicOf("- [Gone](gone.md) — a note\n")},
		{name: "secrets", usual: 1000, store: oneTopicOf("key " + storetest.Token + "\n")},
		{name: "wikilinks-past-the-limit", usual: 260_000, store: oneTopicOf("[[b]]\n")},
	}
	for _, test := range cases {
		for _, count := range []int{test.usual, 10 * test.usual} {
			b.Run(fmt.Sprint(test.name, "/", count), func(b *testing.B) { benchmarkRead(b, test.store(count)) })
		}
	}
}

// benchmarkRead reads from the disk, because fstest.MapFS is itself slow with many files.
func benchmarkRead(b *testing.B, files storetest.Files) {
	b.Helper()
	root := b.TempDir()
	if err := os.CopyFS(root, files.FS()); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := parse.Read(os.DirFS(root), storetest.Memory, parse.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkGrowthOfReadSnapshot(b *testing.B) {
	const longestList = 250_000
	for _, deltas := range []int{2000, 20_000, 2_000_000, 20_000_000} {
		b.Run(fmt.Sprint("empty-deltas/", deltas), func(b *testing.B) {
			data := []byte(`{"version": 1, "items": [], "deltaLog": [` + strings.Repeat("{},", deltas-1) + "{}]}")
			b.ReportAllocs()
			for b.Loop() {
				if _, err := parse.ReadSnapshot(data); (err != nil) != (deltas > longestList) {
					b.Fatalf("got the error %v", err)
				}
			}
		})
	}
}
