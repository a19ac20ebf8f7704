package index_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/parse"
)

func ExampleBuild() {
	project := fstest.MapFS{
		"memory/MEMORY.md": {Data: []byte("- [Cache](cache.md) — Redis eviction\n- [Tone](tone.md) — be brief\n")},
		"memory/cache.md":  {Data: []byte("Never flush Redis.\n")},
		"memory/tone.md":   {Data: []byte("---\npriority: core\nkeywords: [Style]\n---\nAnswer in few words.\n")},
	}
	store, err := parse.Read(project, "memory/MEMORY.md", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}

	for _, entry := range index.Build(store, index.Options{}).Entries {
		fmt.Println(entry.Path, entry.Priority, entry.Keywords)
	}
	// Output:
	// cache.md domain [redis flush cache eviction]
	// tone.md core [style]
}

func ExampleSession() {
	snapshot := &parse.Snapshot{Items: []parse.Item{
		{ID: "d-1", Kind: parse.Decision, Status: parse.Active, Summary: "Queue invoice emails"},
		{ID: "d-2", Kind: parse.Decision, Status: parse.Superseded, Summary: "Send invoice emails at once"},
		{ID: "t-1", Kind: parse.Task, Status: parse.Active, Summary: "Alert on a long queue"},
	}}

	for _, entry := range index.Session(snapshot, index.SessionOptions{}).Entries {
		fmt.Println(entry.ID, entry.Priority, entry.Body)
	}
	// Output:
	// deltamind-decisions core - Queue invoice emails
	// deltamind-tasks domain - Alert on a long queue
}
