package parse_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/claude-memories/claude-memories/parse"
)

// exampleProject stands in for os.DirFS of a project's root.
var exampleProject = fstest.MapFS{
	"memory/MEMORY.md": {Data: []byte("- [Deploy](deploy.md) — staging first\n- [Cache](cahce.md) — Redis\n")},
	"memory/deploy.md": {Data: []byte("Deploy to staging before production.\n")},
	"memory/cache.md":  {Data: []byte("Redis evicts with allkeys-lru.\n")},
}

func ExampleRead() {
	store, err := parse.Read(exampleProject, "memory/MEMORY.md", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, reference := range store.Memory.References {
		line := store.Memory.Position(reference.Span.Start).Line
		fmt.Printf("line %d: %s is %s\n", line, reference.Path, reference.Status)
	}
	for _, topic := range store.Topics {
		fmt.Printf("%s: reachable is %v\n", topic.Name, topic.Reachable)
	}
	// Output:
	// line 1: memory/deploy.md is found
	// line 2: memory/cahce.md is missing
	// Deploy: reachable is true
	// cache: reachable is false
}

func ExampleStore_Patched() {
	store, err := parse.Read(exampleProject, "memory/MEMORY.md", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	misspelled := store.Memory.References[1]
	edit, err := store.Memory.Replace(misspelled.Target, "cache.md")
	if err != nil {
		log.Fatal(err)
	}
	patched, err := store.Patched([]parse.Edit{edit})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(store.Topic("memory/cache.md").Reachable, patched.Topic("memory/cache.md").Reachable)
	// Output: false true
}

func ExampleStore_Measure() {
	store, err := parse.Read(exampleProject, "memory/MEMORY.md", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	load := store.Measure(parse.Limit{Lines: 1})
	fmt.Println("never loaded:", store.Memory.At(load.Lost))
	// Output: never loaded: - [Cache](cahce.md) — Redis
}

func ExampleReadSnapshot() {
	snapshot, err := parse.ReadSnapshot([]byte(`{"version": 1, "items": [
		{"id": "d-1", "kind": "decision", "summary": "Use Redis", "status": "active", "confidence": "high"}
	]}`))
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range snapshot.Items {
		fmt.Printf("%s: %s\n", item.Kind, item.Summary)
	}
	// Output: decision: Use Redis
}
