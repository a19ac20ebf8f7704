package route_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/route"
)

func Example() {
	project := fstest.MapFS{
		"memory/MEMORY.md": {Data: []byte("- [Cache](cache.md) — Redis eviction\n- [Deploys](deploy.md)\n")},
		"memory/cache.md":  {Data: []byte("Redis evicts the keys that were used least recently.\n")},
		"memory/deploy.md": {Data: []byte("Send a canary to one node before the rest.\n")},
	}
	store, err := parse.Read(project, "memory/MEMORY.md", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	router := route.New(route.Layer{Name: "memory", Table: index.Build(store, index.Options{}), Store: store})

	for _, match := range router.Plan("why is redis evicting our keys?", route.Options{}).OnDemand {
		fmt.Println(match.Entry.Path, "-", match.Reason)
	}
	// Output: cache.md - description has redis, evicting; body has keys
}
