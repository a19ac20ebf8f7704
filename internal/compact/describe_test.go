package compact_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestADescriptionNamesSubjects(t *testing.T) {
	var stories, reviews strings.Builder
	for i, subject := range []string{
		"Backup restore for the nightly archive", "Vendor contacts synchronised over CardDAV",
		"Invoice export as quarterly spreadsheets", "Budget lines",
	} {
		heading := fmt.Sprintf("## Story #%d — %s (2026-03-0%d)", 100+i, subject, i+1)
		stories.WriteString(section(heading, "Fact", 8))
	}
	for i := range 40 {
		fmt.Fprintf(&reviews, "| #%d | approved |\n", i)
	}
	for name, test := range map[string]struct{ memory, want string }{
		"prose gets its heading and its identifiers, and no ordinary words": {
			memory: "## Segmented toggle\n" + strings.Repeat("- The directionToggle has solid siblings\n", 40),
			want:   "open when working on Segmented toggle: directionToggle\n",
		},
		"a ticket's number gives way to its subject": {
			memory: stories.String(),
			want:   "on Backup restore for the nightly archive, Vendor contacts synchronised over CardDAV",
		},
		"numbers are no subjects": {
			memory: "## Reviews\n\n| PR | Verdict |\n|---|---|\n" + reviews.String(),
			want:   "open when working on Reviews\n",
		},
		"a list that is cut short says so": {
			memory: section("## Queues", "Worker", 60),
			want:   " and more\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			memory := test.memory + "\n" + section("## Rules", "Rule", 22)
			wantKept(t, compacted(t, files{"MEMORY.md": memory}.Read(t), 42), []string{test.want}, nil)
		})
	}
}

func TestEverySectionIsStillNamedIfThereIsRoom(t *testing.T) {
	var memory strings.Builder
	var subjects []string
	for letter := 'a'; letter <= 'z'; letter++ {
		subject := fmt.Sprintf("Module%c %cservice", letter, letter)
		subjects = append(subjects, subject)
		memory.WriteString(section("## "+subject, "Fact", 10))
	}
	after := compacted(t, files{"MEMORY.md": memory.String() + section("## Rules", "Rule", 30)}.Read(t), 80)
	wantKept(t, after, append(subjects, "**Rule 1**"), nil)
}
