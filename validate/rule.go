package validate

import "slices"

// Code names a rule, as in MISSING_TOPIC_FILE.
type Code string

// Severity says how much a finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // memory is lost or unsafe
	Warning Severity = "warning" // worth a person's minute
	Note    Severity = "note"    // advice
)

// Rule is one check of a store.
type Rule struct {
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	// Summary is one sentence on when the rule reports. Doc says why it matters and what the fix does.
	// They are the only source of the rule's help and of its page in the manual.
	Summary string `json:"summary"`
	Doc     string `json:"doc"`

	run func(*pass)
}

var rules = []Rule{
	missingTopicFile, memoryTruncated, mergeConflict, secretRule, unreadableFile,
	duplicateID, badIDFormat, orphanTopicFile, duplicateRef, brokenTopicLink, badFrontmatter, memoryNearLimit, emptyName,
	noRefs, outsideProject, unquotedFrontmatter, duplicateTopic, danglingWikilink,
}

// Rules returns every rule, the most severe first.
func Rules() []Rule {
	return slices.Clone(rules)
}
