package stale_test

import (
	"fmt"
	"io/fs"
	"log"
	"testing/fstest"
	"time"

	"github.com/claude-memories/claude-memories/internal/gitlog"
	"github.com/claude-memories/claude-memories/internal/stale"
	"github.com/claude-memories/claude-memories/parse"
)

// smallRepository ignores nothing. Its newest commit removed one function.
type smallRepository struct{}

func (smallRepository) Content(gitlog.ObjectID) ([]byte, error)                  { return nil, fs.ErrNotExist }
func (smallRepository) Ignored([]string) (map[string]bool, error)                { return nil, nil }
func (smallRepository) InWorkTree(string) bool                                   { return false }
func (smallRepository) FindWords(_, _ []string, _ func(file, word string)) error { return nil }

func (smallRepository) EachRemovedLine(_ []gitlog.Commit, visit func(gitlog.Line)) error {
	visit(gitlog.Line{Path: "src/cache/pool.go", Text: "func WarmPool() {"})
	return nil
}

func Example() {
	const text = "- Call `WarmPool` in src/cache/pool.go:12.\n" +
		"- The old src/cache/pool.go leaked.\n" + // this tells of the past
		"- Name functions in PascalCase: `WarmPool`.\n" + // this is an example
		"- See docs/plan.txt.\n" // Git never had this
	store, err := parse.Read(fstest.MapFS{"MEMORY.md": {Data: []byte(text)}}, "MEMORY.md", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	written := time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC)
	project := stale.Project{
		Files: []string{"src/pool.go"},
		Commits: []gitlog.Commit{{
			Date:    written.AddDate(0, 0, 1),
			Subject: "Flatten src",
			Changes: []gitlog.Change{{From: "src/cache/pool.go", To: "src/pool.go", Similarity: 95}},
		}},
		Recent: 1,
	}

	checker := stale.NewChecker(project, smallRepository{})
	verdicts, err := checker.Check([]stale.Note{{File: store.Memory, Name: "MEMORY.md", FileTime: written}})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range stale.FindingsIn(store.Memory, verdicts) {
		fmt.Printf("%s: gone since %q, replace with %q\n", finding.Subject, finding.Commit.Subject, finding.Replacement)
	}
	// Output:
	// WarmPool: gone since "Flatten src", replace with ""
	// src/cache/pool.go: gone since "Flatten src", replace with "src/pool.go"
}
