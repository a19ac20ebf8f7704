// Package validate finds what is lost, unsafe or untidy in a memory store.
//
// Start with [Check], which runs every rule on a store from [parse.Read] and returns the findings. A finding carries
// a fix when the remedy is certain, and [Fixes] combines those into one set of edits. [Rules] describes the rules.
// The rules see only values. [Fixes] tries its edits with [parse.Store.Patched], and nothing is ever written.
// To have archives and logs searched for secrets too, read the store with [parse.Options.FindAllSecrets].
//
// Each rule is a [Rule] value in a file that is named after its code, such as empty_name.go. To add one, write such a
// file and list the rule in rule.go. pass.go shows what a rule can read, and report.go what becomes of its reports.
package validate

import (
	"cmp"
	"slices"

	"github.com/claude-memories/claude-memories/parse"
)

// Finding is one problem that a rule reports.
type Finding struct {
	Code     Code
	Severity Severity
	// Path is relative to the project, like every path of the store.
	Path string
	// Start and End bound the text at fault. End is exclusive.
	Start, End parse.Position
	// Source is the line on which the finding starts, with secrets masked.
	Source string
	// Message says what is wrong.
	Message string
	// Hint says what to do about it.
	Hint string
	// Fix is empty unless the remedy is certain and safe. It is also empty if a patch would show a secret, if the fix
	// would fill MEMORY.md, or if the store is generated. Hint then says why.
	Fix []parse.Edit
	// Fingerprint identifies the finding in a [Baseline]. It stays the same when lines move or messages are reworded.
	Fingerprint string
}

// Options adjust [Check] and [Fixes]. The zero value is the default.
type Options struct {
	// Limit overrides how much of MEMORY.md the agent loads. A zero field keeps the limit of the store's layout.
	Limit parse.Limit
	// Disable lists the rules that do not run.
	Disable []Code
	// Exclude, if it is not nil, reports whether to drop the findings in the file at path.
	Exclude func(path string) bool
	// Baseline lists the findings that are already known, and are not reported again.
	Baseline Baseline
	// FixNotes makes [Fixes] include the fixes of findings whose severity is [Note].
	FixNotes bool
	// History is what Git knows about the project. If it is nil, the rules that need it report nothing.
	History *History
}

// Check runs every rule and returns the findings: those in MEMORY.md first, then the rest by path and position.
func Check(store *parse.Store, options Options) []Finding {
	collected := newCollector(store, options)
	p := newPass(store, options)
	for _, rule := range Rules() {
		if slices.Contains(options.Disable, rule.Code) {
			continue
		}
		p.report = func(found problem) bool { return collected.add(rule, found) }
		rule.run(p)
	}
	sortFindings(collected.findings, store.Memory.Path)
	return collected.findings
}

// sortFindings keeps findings at the same position in the order of their rules.
func sortFindings(findings []Finding, firstPath string) {
	fileRank := func(finding Finding) int {
		if finding.Path == firstPath {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(fileRank(a), fileRank(b)),
			cmp.Compare(a.Path, b.Path),
			cmp.Compare(a.Start.Line, b.Start.Line),
			cmp.Compare(a.Start.Column, b.Start.Column),
		)
	})
}
