package agent_test

import (
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/claude-memories/claude-memories/internal/agent"
)

func TestEachAgentIsFoundByItsIDAndIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/agents.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, known := range agent.All() {
		if agent.Get(known.ID) != known || known.Layout.AgentName == "" {
			t.Errorf("%q has no name, or shares its ID", known.ID)
		}
		names := []string{string(known.ID), known.Home.Variable}
		facts := slices.Concat(names, known.ProjectFolders, known.Layout.NotTopics)
		for _, fact := range facts {
			if fact != "" && !strings.Contains(string(manual), "`"+strings.TrimSuffix(fact, "**")) {
				t.Errorf("docs/agents.md does not mention %s's %s", known.ID, fact)
			}
		}
	}
}

func TestEveryPatternIsValid(t *testing.T) {
	for _, known := range agent.All() {
		layout := known.Layout
		patterns := slices.Concat(
			layout.NotTopics, layout.FoundByAgent, layout.AlwaysLoaded, known.ProjectFolders, known.Home.Stores)
		for _, pattern := range patterns {
			if !doublestar.ValidatePattern(pattern) || path.Clean(pattern) != pattern {
				t.Errorf("%s has the pattern %q", known.ID, pattern)
			}
		}
	}
}
