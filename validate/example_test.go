package validate_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/validate"
)

func ExampleCheck() {
	project := fstest.MapFS{
		"memory/MEMORY.md":       {Data: []byte("- [Deploy](deploy-notes.md) — staging first\n")},
		"memory/deploy_notes.md": {Data: []byte("Deploy to staging, then to one canary.\n")},
	}
	store, err := parse.Read(project, "memory/MEMORY.md", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}

	for _, finding := range validate.Check(store, validate.Options{}) {
		fmt.Printf("%s:%d: %s: %s\n", finding.Path, finding.Start.Line, finding.Code, finding.Message)
		fmt.Println(finding.Hint)
	}
	// Output:
	// memory/MEMORY.md:1: MISSING_TOPIC_FILE: deploy-notes.md does not exist
	// did you mean deploy_notes.md?
}

func ExampleFixes() {
	project := fstest.MapFS{
		"memory/MEMORY.md": {Data: []byte("- [Deploy](Deploy.md) — staging first\n")},
		"memory/deploy.md": {Data: []byte("Deploy to staging, then to one canary.\n")},
		"memory/cache.md":  {Data: []byte("---\nname: Cache\ndescription: when Redis evicts keys\n---\n")},
	}
	store, err := parse.Read(project, "memory/MEMORY.md", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}

	edits, err := validate.Fixes(store, validate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	patched, err := store.Patched(edits)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(patched.Memory.Text)
	// Output:
	// - [Deploy](deploy.md) — staging first
	// - [Cache](cache.md) — when Redis evicts keys
}
