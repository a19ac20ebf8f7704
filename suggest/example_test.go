package suggest_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/suggest"
)

func ExampleFromSnapshot() {
	project := fstest.MapFS{
		"memory/MEMORY.md": {Data: []byte("- [Deploys](deploy.md)\n")},
		"memory/deploy.md": {Data: []byte("We don't deploy on Fridays.\n")},
	}
	store, err := parse.Read(project, "memory/MEMORY.md", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	snapshot, err := parse.ReadSnapshot([]byte(`{"version": 1, "items": [
		{"id": "c-1", "kind": "constraint", "summary": "Never deploy on a Friday",
		 "status": "active", "confidence": "high", "sourceTurns": [{"turnId": "t-2"}]},
		{"id": "d-1", "kind": "decision", "summary": "Queue invoice emails",
		 "status": "active", "confidence": "high", "sourceTurns": [{"turnId": "t-3"}]}
	]}`))
	if err != nil {
		log.Fatal(err)
	}

	advice := suggest.FromSnapshot(snapshot, suggest.Options{Store: store, MinSourceTurns: new(1)})

	known := advice.Verdicts[0]
	fmt.Println(known.ID, known.Holds, known.Detail)
	for _, suggestion := range advice.Suggestions {
		fmt.Println(suggestion.Action, suggestion.Path)
		fmt.Print(suggestion.Content)
	}
	// Output:
	// c-1 [known] in deploy.md
	// create memory/project_queue-invoice-emails.md
	// Decision: Queue invoice emails
	// Source: turn t-3
	// Confidence: high
}

func ExampleFromNote() {
	project := fstest.MapFS{
		"memory/MEMORY.md": {Data: []byte("- [Deploys](deploy.md)\n")},
		"memory/deploy.md": {Data: []byte("We don't deploy on Fridays.\n")},
	}
	store, err := parse.Read(project, "memory/MEMORY.md", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}

	note := suggest.Note{Text: "Never push to main", Triggers: suggest.When{Commands: []string{"git push"}}}
	advice, err := suggest.FromNote(note, store)
	if err != nil {
		log.Fatal(err)
	}

	suggestion := advice.Suggestions[0]
	contents, err := store.Contents(suggestion.Edits)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(contents["memory/MEMORY.md"])
	fmt.Println(contents[suggestion.Path])
	// Output:
	// - [Deploys](deploy.md)
	// - [Never push to main](feedback_never-push-main.md)
	//
	// ---
	// name: Never push to main
	// description: Never push to main
	// type: feedback
	// commands: ["git push"]
	// ---
	//
	// Never push to main
}
