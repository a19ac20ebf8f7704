package superseded_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/claude-memories/claude-memories/internal/superseded"
)

func TestIsArchived(t *testing.T) {
	paths := map[string]bool{
		"archive/plan.md":             true,
		"Archives/2025/plan.md":       true,
		"team/_archived/plan.md":      true,
		"project-archive/plan.md":     true,
		".trash/plan.md":              true,
		"old-notes/plan.md":           true,
		"2025-done/plan.md":           true,
		"deprecated/plan.md":          true,
		"归档/plan.md":                  true,
		"archive.md":                  false,
		"architecture/plan.md":        false,
		"old-api/plan.md":             false,
		"../notes/definition-of-done": false,
	}
	for path, want := range paths {
		got := superseded.IsArchived(path)
		if got != want {
			t.Errorf("IsArchived(%q) = %v, want %v", path, got, want)
		}
	}
}

func TestFrontmatterThatSaysSo(t *testing.T) {
	lines := map[string]bool{
		"status: superseded":                                  true,
		"  status: Deprecated":                                true,
		"superseded_by: rollout.md":                           true,
		"supersededBy: rollout":                               true,
		"archived: true":                                      true,
		"name: Rollout plan [obsolete]":                       true,
		"description: SUPERSEDED 2026-05-02 — we use Helm":    true,
		"description: The first plan, replaced by v2":         true,
		"description: Old queue plan superseded by the cache": true,
		"tags: [ops, superseded]":                             true,
		"tags: [deprecated, flags]":                           false,
		"status: active":                                      false,
		"archived: false":                                     false,
		"superseded_by:":                                      false,
		"supersedes: rollout.md":                              false,
		"description: Deprecated flags of the build":          false,
		"description: which endpoints are deprecated":         false,
		"description: the key leaked; replaced with another":  false,
		"keywords: [deprecated, flags]":                       false,
	}
	for line, want := range lines {
		got := superseded.SaysOfItself("---\n"+line+"\n---\n", "")
		if got != want {
			t.Errorf("%q gives %v, want %v", line, got, want)
		}
	}
}

func TestBodiesThatSaySo(t *testing.T) {
	bodies := map[string]bool{
		"Superseded by the canary rollout.":                   true,
		"# Rollout\n\n> ⚠️ **SUPERSEDED** use the new plan":   true,
		"# Rollout (deprecated)":                              true,
		"# Rollout - obsolete":                                true,
		"**Status:** superseded":                              true,
		"**Update 2026-05-02:** this note has been replaced.": true,
		"This plan is now obsolete, see the other one.":       true,
		"【已废弃】改用新的发布流程":                                       true,
		"This plan is no longer valid; see the new one.":      true,
		"No longer applies.":                                  true,
		"The queue design below was superseded by [[cache]].": true,
		"The config file was replaced by a flag.":             false,
		"The v1 API was superseded by v2.":                    false,
		"Staging keys are no longer valid.":                   false,
		"This supersedes the first plan.":                     false,
		"**Superseded in part.** The queue stays.":            false,
		"Replaced the queue with a table.":                    false,
		"The v1 API: deprecated.":                             false,
		"# Deprecated flags\n\nNever pass --fast.":            false,
		"# Flags\n\n## --fast (deprecated)":                   false,
		strings.Repeat("A fact.\n", 5) + "Superseded by v2.":  false,
	}
	for body, want := range bodies {
		got := superseded.SaysOfItself("", body)
		if got != want {
			t.Errorf("%q gives %v, want %v", body, got, want)
		}
	}
}

func TestFindMentions(t *testing.T) {
	notes := []superseded.Note{
		{Path: "memory/old_plan.md", Name: "Manual rollout"},
		{Path: "memory/new_plan.md", Name: "new_plan"},
		{Path: "memory/deploy.md", Name: "Deploy"},
	}
	oldPlanOnLine := func(line int) map[string]int { return map[string]int{"memory/old_plan.md": line} }
	texts := map[string]map[string]int{
		"# Memory\n<!-- old_plan.md is superseded -->":       oldPlanOnLine(2),
		"- old-plan was replaced by new_plan":                oldPlanOnLine(1),
		"- new_plan supersedes the Manual Rollout":           oldPlanOnLine(1),
		"## Superseded\n\n- old_plan\n## Live\n- new_plan":   oldPlanOnLine(3),
		"- old_plan is obsolete\n- old_plan is deprecated":   oldPlanOnLine(1),
		"**Superseded:**\n\n- old_plan\n\nLive:\n- new_plan": oldPlanOnLine(3),
		"- old plan: no longer applies":                      oldPlanOnLine(1),
		"<!-- retired: deploy.md -->":                        {"memory/deploy.md": 1},
		"- The deploy script is deprecated":                  {},
		"- old_plan is still to be done\n- v1 is outdated.":  {},
	}
	for text, want := range texts {
		got := superseded.FindMentions(text, notes)
		if !maps.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}

func FuzzAnyTextIsSafe(f *testing.F) {
	f.Add("## Superseded\n- old plan: replaced by\n")
	f.Fuzz(func(t *testing.T, text string) {
		superseded.IsArchived(text)
		superseded.SaysOfItself(text, text)
		for _, line := range superseded.FindMentions(text, []superseded.Note{{Path: "old_plan.md", Name: text}}) {
			if line < 1 || line > strings.Count(text, "\n")+1 {
				t.Errorf("line %d is not in the text", line)
			}
		}
	})
}
