package checkout_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/checkout"
	"github.com/claude-memories/claude-memories/internal/gittest"
	"github.com/claude-memories/claude-memories/internal/stale"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/parse"
)

// staleSubjects returns what is stale in the MEMORY.md of each of a repository's stores, and the session's notices.
func staleSubjects(t *testing.T, shop *gittest.Repository, scope checkout.Scope) (subjects, notices []string) {
	t.Helper()
	session := &checkout.Session{
		Scope:     scope,
		Workspace: workspace.Workspace{Dir: shop.Dir},
		Environ:   shop.Environ,
		Notify:    func(notice workspace.Notice) { notices = append(notices, string(notice)) },
	}
	defer session.Close()
	places, _, err := session.Workspace.FindAll([]string{"."})
	if err != nil {
		t.Fatal(err)
	}
	for _, place := range places {
		store, err := session.Open(place, parse.Options{})
		if err != nil {
			t.Fatal(err)
		}
		verdicts, err := session.Verdicts(store)
		if err != nil {
			t.Fatal(err)
		}
		for _, finding := range stale.FindingsIn(store.Memory, verdicts) {
			subjects = append(subjects, finding.Subject+">"+finding.MovedTo)
		}
	}
	return subjects, notices
}

func TestStoresOfOneRepositoryShareItsNotice(t *testing.T) {
	shop := gittest.New(t)
	shop.Commit("First", nil)
	shop.Commit("Start", gittest.Files{
		"src/a.go": "package a\n",
		".claude/agent-memory/reviewer/MEMORY.md": "Read src/a.go.\n",
		".claude/agent-memory/tester/MEMORY.md":   "Test src/a.go.\n",
	})
	shop.Move("src/a.go", "lib/a.go")
	shop.Commit("Move", nil)

	subjects, notices := staleSubjects(t, shop.Clone("--depth=2"), checkout.Scope{WholeHistory: true})
	if strings.Join(subjects, " ") != "src/a.go>lib/a.go src/a.go>lib/a.go" || len(notices) != 1 {
		t.Errorf("got %q, with the notices %q", subjects, notices)
	}
}

func TestOneMissingObjectCostsOnlyItsCommit(t *testing.T) {
	shop := gittest.New(t)
	source := strings.Repeat("// A line.\n", 40)
	shop.Commit("Start", gittest.Files{
		"MEMORY.md":   "src/a.go\nsrc/big.bin\n",
		"src/a.go":    source,
		"src/big.bin": "big",
	})
	missing := shop.Git("rev-parse", "HEAD:src/big.bin")
	shop.Move("src/a.go", "lib/a.go")
	shop.Commit("Move", gittest.Files{"lib/a.go": source + "// More.\n"})
	shop.Git("rm", "--quiet", "src/big.bin")
	shop.Commit("Replace", gittest.Files{"lib/other.bin": "other"})
	if err := os.Remove(filepath.Join(shop.Dir, ".git", "objects", missing[:2], missing[2:])); err != nil {
		t.Fatal(err)
	}

	subjects, notices := staleSubjects(t, shop, checkout.Scope{WholeHistory: true})
	if strings.Join(subjects, " ") != "src/a.go>lib/a.go src/big.bin>" || len(notices) != 1 {
		t.Errorf("got %q, with the notices %q", subjects, notices)
	}
}

func TestSinceWithoutAMergeBaseComparesWithTheRevision(t *testing.T) {
	shop := gittest.New(t)
	shop.Commit("Start", gittest.Files{"MEMORY.md": "src/a.go\n", "src/a.go": "package a\n"})
	shop.Git("branch", "base")
	shop.Git("rm", "--quiet", "src/a.go")
	shop.Commit("Remove", nil)
	shop.Commit("Go on", nil)

	clone := shop.Clone("--depth=1", "--no-single-branch")
	subjects, notices := staleSubjects(t, clone, checkout.Scope{Since: "origin/base"})
	if strings.Join(subjects, " ") != "src/a.go>" || !strings.Contains(strings.Join(notices, ""), "too shallow") {
		t.Errorf("got %q, with the notices %q", subjects, notices)
	}
}

func TestTopicsThatAreStagedWithoutTheirIndexAreRead(t *testing.T) {
	shop := gittest.New(t)
	shop.Write(gittest.Files{"memory/MEMORY.md": "- [A](a.md)\n", "memory/a.md": "A.\n"})
	shop.Git("add", "memory/a.md")
	_, notices := staleSubjects(t, shop, checkout.Scope{Staged: true})
	if len(notices) != 1 || !strings.Contains(notices[0], "memory/MEMORY.md is not staged") {
		t.Errorf("the notices are %q", notices)
	}
}

func TestALinkedTopicThatOnlyTheDiskHasIsNamed(t *testing.T) {
	shop := gittest.New(t)
	shop.Write(gittest.Files{
		"memory/MEMORY.md":    "- [Added](added.md)\n- [Forgotten](forgotten.md)\n- [Gone](gone.md)\n",
		"memory/added.md":     "See [the other](forgotten.md).\n",
		"memory/forgotten.md": "Not added.\n",
		"memory/private.md":   "Nothing links here.\n",
	})
	shop.Git("add", "memory/MEMORY.md", "memory/added.md")
	_, notices := staleSubjects(t, shop, checkout.Scope{Staged: true})
	if len(notices) != 1 || !strings.Contains(notices[0], "forgotten.md is linked to but not staged") {
		t.Errorf("the notices are %q", notices)
	}
}
