package index_test

import (
	"fmt"
	"testing"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/parse"
)

// BenchmarkGrowth runs each case at two sizes. Ten times the input should take about ten times as long.
func BenchmarkGrowth(b *testing.B) {
	for _, n := range []int{300, 3000} {
		b.Run(fmt.Sprintf("build/n=%d", n), func(b *testing.B) {
			benchmarkBuild(b, storetest.Numbered(n, "one of many"))
		})
		b.Run(fmt.Sprintf("same-id/n=%d", n), func(b *testing.B) {
			files := storetest.Files{"MEMORY.md": ""}
			for i := range n {
				files[fmt.Sprintf("t%d.md", i)] = "---\nid: same\n---\n"
			}
			benchmarkBuild(b, files)
		})
		b.Run(fmt.Sprintf("session/n=%d", n), func(b *testing.B) {
			snapshot := snapshotOfDecisions(n)
			for b.Loop() {
				index.Session(snapshot, index.SessionOptions{})
			}
		})
	}
}

func benchmarkBuild(b *testing.B, files storetest.Files) {
	b.Helper()
	store := files.Read(b)
	for b.Loop() {
		index.Build(store, index.Options{Orphans: true})
	}
}

func snapshotOfDecisions(count int) *parse.Snapshot {
	snapshot := &parse.Snapshot{}
	for i := range count {
		id := fmt.Sprintf("d-%d", i)
		summary := fmt.Sprintf("Send the invoices of region%d through queue%d", i, i%7)
		item := parse.Item{ID: id, Kind: parse.Decision, Status: parse.Active, Summary: summary}
		snapshot.Items = append(snapshot.Items, item)
		snapshot.Log = append(snapshot.Log, parse.Delta{ID: id})
	}
	return snapshot
}
