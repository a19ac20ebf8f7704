package validate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/claude-memories/claude-memories/internal/storetest"
	"github.com/claude-memories/claude-memories/validate"
)

// A ruleCase changes a healthy store, and says what validate must make of the result.
type ruleCase struct {
	name    string
	changes files
	// want lists the findings as found does.
	want string
	// fixed is the new content of each file that the fixes change.
	fixed files
}

func allRuleCases() []ruleCase {
	return slices.Concat(
		deadLinkCases, orphanCases, entryCases, limitCases, frontmatterCases, triggerCases, contentCases,
	)
}

func TestRules(t *testing.T) {
	for _, test := range allRuleCases() {
		t.Run(test.name, func(t *testing.T) {
			store := healthyWith(test.changes).Read(t)
			got := found(store, validate.Options{})
			if got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
			diff := cmp.Diff(test.fixed, fixedFiles(t, store, validate.Options{}))
			if diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestEveryRuleHasACaseAndADoc(t *testing.T) {
	for _, rule := range validate.Rules() {
		hasCase := slices.ContainsFunc(allRuleCases(), func(test ruleCase) bool {
			return strings.Contains(test.want, string(rule.Code))
		})
		if !hasCase && !validate.NeedsHistory(rule) {
			t.Errorf("%s has no test case", rule.Code)
		}
		if rule.Summary == "" || rule.Doc == "" {
			t.Errorf("%s is not documented", rule.Code)
		}
	}
}

const prose = "The nightly job copies each order into the warehouse " +
	"and then checks the totals against the ledger before it mails a report.\n"

var deadLinkCases = []ruleCase{
	{
		name:    "deleted",
		changes: files{"MEMORY.md": entry + "- [B](b.md)\n"},
		want:    "MISSING_TOPIC_FILE MEMORY.md:2",
	},
	{
		name:    "deleted, beside a note of another type with the same name",
		changes: files{"MEMORY.md": entry + "- [F](feedback_a.md)\n"},
		want:    "MISSING_TOPIC_FILE MEMORY.md:2",
	},
	{
		name:    "a deleted document of the project, beside a note with a similar name",
		changes: files{"MEMORY.md": entry + "[D](../docs/design.md)", "a.md": "[[user_design]]", "user_design.md": ""},
		want:    "MISSING_TOPIC_FILE MEMORY.md:2",
	},
	{
		name:    "deleted from a sub-index",
		changes: files{"a.md": "- B → `b.md`\n- C → `c.md`\n", "b.md": ""},
		want:    "BROKEN_TOPIC_LINK a.md:2",
	},
	{
		name:    "renamed hub",
		changes: files{"MEMORY.md": "- [H](Hub-Notes.md#x) — y\r\n", "project_hub_notes.md": "[[a]]"},
		want:    "MISSING_TOPIC_FILE MEMORY.md:1",
		fixed:   files{"MEMORY.md": "- [H](project_hub_notes.md#x) — y\r\n"},
	},
	{
		name:    "renamed, and named by its file",
		changes: files{"MEMORY.md": "- [`A.md`](A.md) — A.md is first\n"},
		want:    "MISSING_TOPIC_FILE MEMORY.md:1",
		fixed:   files{"MEMORY.md": "- [`a.md`](a.md) — A.md is first\n"},
	},
	{
		name:    "renamed, and named by its stem",
		changes: files{"MEMORY.md": entry + "[b_c](b_c.md)", "b-c.md": ""},
		want:    "MISSING_TOPIC_FILE MEMORY.md:2",
		fixed:   files{"MEMORY.md": entry + "[b-c](b-c.md)"},
	},
	{
		name:    "renamed, with a space",
		changes: files{"MEMORY.md": entry + "[b-c.md](./b-c.md)", "b c.md": ""},
		want:    "MISSING_TOPIC_FILE MEMORY.md:2",
		fixed:   files{"MEMORY.md": entry + "[b c.md](./b%20c.md)"},
	},
	{
		name:    "renamed, with its old name inside",
		changes: files{"MEMORY.md": entry + "- [Paging](on-call.md)", "rota.md": "---\nname: on-call\n---\n"},
		want:    "MISSING_TOPIC_FILE MEMORY.md:2",
	},
	{
		name:    "renamed, with the entry's name as its title",
		changes: files{"MEMORY.md": entry + "- [Paging](oncall.md)", "rota.md": "# Paging"},
		want:    "MISSING_TOPIC_FILE MEMORY.md:2",
	},
	{
		name:    "renamed to one of two",
		changes: files{"MEMORY.md": entry + "[B](b.md) [x](x/b.md) [y](y/b.md)", "x/b.md": "", "y/b.md": ""},
		want:    "MISSING_TOPIC_FILE MEMORY.md:2",
	},
	{
		name:    "renamed, in a file that is not UTF-8",
		changes: files{"MEMORY.md": "- [Caf\xe9](A.md)"},
		want:    "MISSING_TOPIC_FILE MEMORY.md:1",
	},
	{
		name:    "moved",
		changes: files{"MEMORY.md": entry + "B → `memory/b.md`", "on call/b.md": ""},
		want:    "MISSING_TOPIC_FILE MEMORY.md:2",
		fixed:   files{"MEMORY.md": entry + "B → `on call/b.md`"},
	},
	{
		name:    "moved to the archive",
		changes: files{"MEMORY.md": entry + "[B](b.md)", "archive/b.md": "Old.\n"},
		want:    "MISSING_TOPIC_FILE MEMORY.md:2",
	},
	{
		name:    "moved to a folder of finished notes",
		changes: files{"a.md": "[B](b.md)", "done/b.md": "Old.\n"},
		want:    "BROKEN_TOPIC_LINK a.md:1",
	},
	{
		name:    "misspelt within the archive",
		changes: files{"MEMORY.md": entry + "[B](archive/B.md)", "archive/b.md": "Old.\n"},
		want:    "MISSING_TOPIC_FILE MEMORY.md:2",
		fixed:   files{"MEMORY.md": entry + "[B](archive/b.md)"},
	},
	{
		name:    "dead link in a topic",
		changes: files{"a.md": "[B](b-c.md) [out](../docs/gone.md) → `gone.md`", "b c.md": ""},
		want:    "BROKEN_TOPIC_LINK a.md:1",
		fixed:   files{"a.md": "[B](b%20c.md) [out](../docs/gone.md) → `gone.md`"},
	},
	{
		name:    "link out of the project",
		changes: files{"MEMORY.md": entry + "[P](../../p.md)"},
		want:    "OUTSIDE_PROJECT MEMORY.md:2",
	},
	{
		name:    "wikilink to a note that is not written yet",
		changes: files{"a.md": "[[later]]"},
		want:    "DANGLING_WIKILINK a.md:1",
	},
	{
		name: "ignore comments",
		changes: files{
			"MEMORY.md": entry + "<!-- claude-memories: ignore MISSING_TOPIC_FILE -->\n[B](b.md)\n[C](c.md)\n" +
				"[D](d.md) <!-- claude-memories: ignore SECRET, MISSING_TOPIC_FILE -->",
			"draft.md": "---\nname: x\n---\n<!-- claude-memories: ignore ORPHAN_TOPIC_FILE -->\n",
		},
		want: "MISSING_TOPIC_FILE MEMORY.md:4",
	},
}

var orphanCases = []ruleCase{
	{
		name:    "orphan",
		changes: files{"b.md": "---\nname: Bee\ndescription: second\n---\n"},
		want:    "ORPHAN_TOPIC_FILE b.md:1",
		fixed:   files{"MEMORY.md": entry + "- [Bee](b.md) — second\n"},
	},
	{
		name:    "orphaned sub-index",
		changes: files{"hub.md": "- [[b]]\n- [[c]]\n", "b.md": "", "c.md": ""},
		want:    "ORPHAN_TOPIC_FILE b.md:1, ORPHAN_TOPIC_FILE c.md:1, ORPHAN_TOPIC_FILE hub.md:1",
		fixed:   files{"MEMORY.md": entry + "- [hub](hub.md)\n"},
	},
	{
		name:    "orphan that calls itself superseded",
		changes: files{"b.md": "# Rollout\n\n> **Superseded** by the canary.\n"},
		want:    "ORPHAN_TOPIC_FILE b.md:1",
	},
	{
		name: "orphan that MEMORY.md calls superseded, and its successor",
		changes: files{
			"MEMORY.md":   "<!-- plan_one replaced by plan_two -->\n" + entry,
			"plan_one.md": "",
			"plan_two.md": "",
		},
		want:  "ORPHAN_TOPIC_FILE plan_one.md:1, ORPHAN_TOPIC_FILE plan_two.md:1",
		fixed: files{"MEMORY.md": "<!-- plan_one replaced by plan_two -->\n" + entry + "- [plan_two](plan_two.md)\n"},
	},
	{
		name:    "orphan in a folder of old notes",
		changes: files{"old/b.md": ""},
		want:    "ORPHAN_TOPIC_FILE b.md:1",
	},
	{
		name:    "orphan that only a superseded sub-index lists",
		changes: files{"hub.md": "Obsolete.\n- [[b]]\n- [[a]]\n", "b.md": ""},
		want:    "ORPHAN_TOPIC_FILE b.md:1, ORPHAN_TOPIC_FILE hub.md:1",
		fixed:   files{"MEMORY.md": entry + "- [b](b.md)\n"},
	},
	{
		name:    "orphaned copy",
		changes: files{"a.md": prose, "b.md": prose + "Mostly.\n"},
		want:    "ORPHAN_TOPIC_FILE b.md:1, DUPLICATE_TOPIC b.md:1",
	},
}

var entryCases = []ruleCase{
	{
		name:    "entry twice",
		changes: files{"MEMORY.md": entry + entry},
		want:    "DUPLICATE_REF MEMORY.md:2",
		fixed:   files{"MEMORY.md": entry},
	},
	{
		name:    "entry twice, in other words",
		changes: files{"MEMORY.md": entry + "- [A](a.md) — other\n"},
		want:    "DUPLICATE_REF MEMORY.md:2",
	},
	{
		name:    "entry twice, with a child",
		changes: files{"MEMORY.md": entry + entry + "  - child\n"},
		want:    "DUPLICATE_REF MEMORY.md:2",
	},
	{
		name:    "entry under two parents",
		changes: files{"MEMORY.md": "- Web\n  " + entry + "- API\n  " + entry},
		want:    "DUPLICATE_REF MEMORY.md:4",
	},
	{
		name:    "entry under two labels",
		changes: files{"MEMORY.md": "**Web**\n" + entry + "\nAPI:\n" + entry},
		want:    "DUPLICATE_REF MEMORY.md:5",
	},
	{
		name:    "entry twice under one parent, with a deeper item between",
		changes: files{"MEMORY.md": "- Web\n  " + entry + "  - Other\n    - Deeper\n  " + entry},
		want:    "DUPLICATE_REF MEMORY.md:5",
		fixed:   files{"MEMORY.md": "- Web\n  " + entry + "  - Other\n    - Deeper\n"},
	},
	{
		name:    "another anchor, a passing mention and another heading",
		changes: files{"MEMORY.md": entry + "- [A](a.md#part)\n- see [A](a.md)\n## Other\n" + entry},
	},
	{
		name:    "a step that repeats in a topic",
		changes: files{"a.md": "- [check](b.md)\n- restart\n- [check](b.md)\n", "b.md": ""},
	},
	{
		name:    "no name",
		changes: files{"MEMORY.md": "- [](a.md)\n", "a.md": "# Title\n"},
		want:    "EMPTY_NAME MEMORY.md:1",
		fixed:   files{"MEMORY.md": "- [Title](a.md)\n"},
	},
	{
		name:    "no reference",
		changes: files{"MEMORY.md": "Nothing yet.\n", "a.md": "\x00\x00"},
		want:    "NO_REFS MEMORY.md:1, UNREADABLE_FILE a.md:1",
	},
}

// memoryOfLines returns a MEMORY.md that has one entry and then plain lines.
func memoryOfLines(count int) string {
	return entry + strings.Repeat("x\n", count-1)
}

var limitCases = []ruleCase{
	{
		name:    "past the limit",
		changes: files{"MEMORY.md": memoryOfLines(201), "b.md": ""},
		want:    "MEMORY_TRUNCATED MEMORY.md:201, ORPHAN_TOPIC_FILE b.md:1",
	},
	{
		name:    "no room after a comment",
		changes: files{"MEMORY.md": memoryOfLines(158) + "\n<!-- end -->\n", "b.md": ""},
		want:    "ORPHAN_TOPIC_FILE b.md:1",
	},
	{
		name:    "near the limit",
		changes: files{"MEMORY.md": memoryOfLines(160)},
		want:    "MEMORY_NEAR_LIMIT MEMORY.md:1",
	},
	{
		name:    "room for one entry of two",
		changes: files{"MEMORY.md": strings.Repeat("x\n", 157) + entry, "b.md": "", "c.md": ""},
		want:    "ORPHAN_TOPIC_FILE b.md:1, ORPHAN_TOPIC_FILE c.md:1",
		fixed:   files{"MEMORY.md": strings.Repeat("x\n", 157) + entry + "- [b](b.md)\n"},
	},
	{
		name:    "no room for a name",
		changes: files{"MEMORY.md": "- [](a.md)\n" + strings.Repeat("x", 19_985), "a.md": "# Title\n"},
		want:    "EMPTY_NAME MEMORY.md:1",
	},
	{
		name:    "a link is mended although the file is nearly full",
		changes: files{"MEMORY.md": memoryOfLines(170) + "[B](b.md)", "user_b.md": ""},
		want:    "MEMORY_NEAR_LIMIT MEMORY.md:1, MISSING_TOPIC_FILE MEMORY.md:171",
		fixed:   files{"MEMORY.md": memoryOfLines(170) + "[B](user_b.md)"},
	},
	{
		name:    "a topic too large to read",
		changes: files{"a.md": strings.Repeat("x", 100_001)},
		want:    "TOPIC_TOO_LARGE a.md:1",
	},
	{
		name:    "the largest topic that can be read",
		changes: files{"a.md": strings.Repeat("é", 100_000)},
	},
	{
		name: "a large archive and a large document of the project",
		changes: files{
			"MEMORY.md":       entry + "[Log](archive/log.md) [Spec](../docs/spec.md)",
			"archive/log.md":  strings.Repeat("x", 100_001),
			"../docs/spec.md": strings.Repeat("y", 100_001),
		},
	},
	{
		name:    "one line short of the warning",
		changes: files{"MEMORY.md": memoryOfLines(159)},
	},
}

var frontmatterCases = []ruleCase{
	{
		name:    "healthy, though odd",
		changes: files{"a.md": "---\nname: Unlike the file\ntype: odd\n---\n" + strings.Repeat("long ", 900)},
	},
	{
		name: "ids",
		changes: files{
			"a.md": "---\nid: x\n---\n[[b]] [[c]]",
			"b.md": "---\nid: x\n---\n",
			"c.md": "---\nid: C_c\n---\n",
		},
		want: "DUPLICATE_ID b.md:2, BAD_ID_FORMAT c.md:2",
	},
	{
		name:    "text after a hash",
		changes: files{"a.md": "---\ndescription: \\d in #42\n---\n"},
		want:    "BAD_FRONTMATTER a.md:2",
		fixed:   files{"a.md": "---\ndescription: \"\\\\d in #42\"\n---\n"},
	},
	{
		name:    "never closed",
		changes: files{"a.md": "---\nname: x\n\nBody\n"},
		want:    "BAD_FRONTMATTER a.md:1",
	},
	{
		name:    "unquoted colon",
		changes: files{"a.md": "---\nname: a: b\n---\n"},
		want:    "UNQUOTED_FRONTMATTER a.md:2",
		fixed:   files{"a.md": "---\nname: \"a: b\"\n---\n"},
	},
}

// declaring returns a topic a.md with these lines as its frontmatter.
func declaring(lines ...string) files {
	return files{"a.md": "---\n" + strings.Join(lines, "\n") + "\n---\n"}
}

var triggerCases = []ruleCase{
	{
		name:    "good triggers",
		changes: declaring("commands: [git push, uv run pytest]", `paths: ["src/**/*.{go,sql}"]`, "pause: true"),
	},
	{
		name:    "commands that are not one simple command",
		changes: declaring("commands:", "  - git push", "  - make && make install", "  - ls | wc", `  - echo "open`),
		want:    "BAD_TRIGGER a.md:4, BAD_TRIGGER a.md:5, BAD_TRIGGER a.md:6",
	},
	{
		name:    "bad globs, under metadata",
		changes: declaring("metadata:", "  paths:", `    - "src/[a"`, "    - docs/**", "    - ../other/**"),
		want:    "BAD_TRIGGER a.md:4, BAD_TRIGGER a.md:6",
	},
	{
		name:    "a pause that is not true or false",
		changes: declaring("commands: [git push]", "pause: sometimes"),
		want:    "BAD_TRIGGER a.md:3",
	},
	{
		name:    "a pause with nothing to pause",
		changes: declaring("keywords: [push]", "pause: true"),
		want:    "BAD_TRIGGER a.md:3",
	},
	{
		name:    "a pause whose commands are not a list",
		changes: declaring("commands: {git: push}", "pause: true"),
		want:    "BAD_TRIGGER a.md:2",
	},
	{
		name:    "no pause and no trigger",
		changes: declaring("pause: false"),
	},
}

// password is made up, and is written in parts to keep scanners off this file.
const password = "r7Kq2Zp9" + "Wm4Xc8Lt"

var contentCases = []ruleCase{
	{
		name:    "an unclosed fence above the entries",
		changes: files{"MEMORY.md": "# Memory\n```sh\nmake test\n\n" + entry},
		want:    "UNCLOSED_FENCE MEMORY.md:2",
	},
	{
		name:    "an unclosed fence in a topic",
		changes: files{"a.md": "```\nclosed\n```\n~~~\nopen\n[[b]]\n", "b.md": ""},
		want:    "UNCLOSED_FENCE a.md:4",
	},
	{
		name:    "an unclosed fence that a later block seems to close",
		changes: files{"MEMORY.md": "```sh\nmake test\n\n" + entry + "\n```sh\nmake lint\n```\n"},
		want:    "UNCLOSED_FENCE MEMORY.md:1",
	},
	{
		name:    "a fix beside the unlabelled repeat of a password",
		changes: files{"MEMORY.md": "- [A](A.md)\nLog in with " + password + "\n\n\n\n\npassword: " + password},
		want:    "MISSING_TOPIC_FILE MEMORY.md:1, POSSIBLE_SECRET MEMORY.md:2, POSSIBLE_SECRET MEMORY.md:7",
	},
	{
		name:    "passwords",
		changes: files{"a.md": "password: " + password + "\npostgres://shop:" + password + "@db.internal/shop\n"},
		want:    "POSSIBLE_SECRET a.md:1, POSSIBLE_SECRET a.md:2",
	},
	{
		name:    "placeholders for passwords",
		changes: files{"a.md": "password: $DB_PASSWORD\npostgres://shop:<password>@localhost/shop\n"},
	},
	{
		name:    "a fix three lines from a secret",
		changes: files{"MEMORY.md": storetest.Token + "\n\n\n- [A](A.md)\n"},
		want:    "SECRET MEMORY.md:1, MISSING_TOPIC_FILE MEMORY.md:4",
	},
	{
		name:    "a new entry beside a secret",
		changes: files{"MEMORY.md": storetest.Token + "\n" + entry, "b.md": ""},
		want:    "SECRET MEMORY.md:1, ORPHAN_TOPIC_FILE b.md:1",
	},
	{
		name:    "conflict",
		changes: files{"MEMORY.md": "<<<<<<< HEAD\n" + entry + "=======\n" + entry + ">>>>>>> other\n"},
		want:    "MERGE_CONFLICT MEMORY.md:1",
	},
	{
		name:    "conflict marker in a fence",
		changes: files{"a.md": "```\n<<<<<<< HEAD\n```\nTitle\n=======\n"},
	},
	{
		name:    "secret",
		changes: files{"a.md": "\n`" + storetest.Token + "`"},
		want:    "SECRET a.md:2",
	},
	{
		name:    "secret in a file's name",
		changes: files{storetest.Token + ".md": ""},
		want:    "UNREADABLE_FILE ghp_" + strings.Repeat("*", 36) + ".md:1",
	},
	{
		name:    "binary",
		changes: files{"a.md": "\x00\x00"},
		want:    "UNREADABLE_FILE a.md:1",
	},
	{
		name: "half the same",
		changes: files{
			"a.md": prose + "[[b]]",
			"b.md": prose + "Refunds go the other way, and are not part of the report at all.\n",
		},
	},
}
