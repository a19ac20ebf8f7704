package validate

import (
	"cmp"
	"slices"
)

// Code names a rule, as in MISSING_TOPIC_FILE.
type Code string

// Severity says how much a finding matters.
type Severity string

// The severities, from the most severe to the least.
const (
	Error   Severity = "error"   // memory is lost or unsafe
	Warning Severity = "warning" // worth a minute of a person's time
	Note    Severity = "note"    // advice
)

// Rule is one check of a store.
type Rule struct {
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	// Summary is one sentence that says when the rule reports.
	Summary string `json:"summary"`
	// Doc says why the problem matters and what the fix does. The rule's help and its section in the manual are
	// both generated from Summary and Doc.
	Doc string `json:"doc"`

	run func(*pass)
}

// Rules returns every rule, the most severe first.
func Rules() []Rule {
	rules := []Rule{
		missingTopicFile,
		memoryTruncated,
		mergeConflict,
		secretRule,
		unreadableFile,

		duplicateID,
		badIDFormat,
		orphanTopicFile,
		duplicateRef,
		brokenTopicLink,
		badFrontmatter,
		memoryNearLimit,
		emptyName,
		unclosedFence,
		possibleSecret,
		topicTooLarge,
		badTrigger,

		noRefs,
		outsideProject,
		unquotedFrontmatter,
		duplicateTopic,
		danglingWikilink,
	}
	rules = append(rules, historyRules...)

	severities := []Severity{Error, Warning, Note}
	slices.SortStableFunc(rules, func(a, b Rule) int {
		return cmp.Compare(slices.Index(severities, a.Severity), slices.Index(severities, b.Severity))
	})
	return rules
}
