package validate

import "github.com/claude-memories/claude-memories/parse"

// A problem is what a rule reports. The collector turns it into a [Finding].
type problem struct {
	file *parse.File
	span parse.Span
	// path replaces file and span for a file that could not be read.
	path string

	// subject tells this problem from the rule's other problems in the same file. It is part of the fingerprint that
	// baselines store, so a rule must never change what it puts here.
	subject string
	message string
	hint    string
	// fix is nil unless the remedy is certain.
	fix *replacement
}

// A collector gathers the findings of one [Check], leaving out those that the user has silenced.
type collector struct {
	findings []Finding

	exclude  func(path string) bool
	baseline baselineMatcher
	ignores  map[*parse.File]ignoredLines
	guard    fixGuard
}

func newCollector(store *parse.Store, options Options) *collector {
	return &collector{
		exclude:  options.Exclude,
		baseline: options.Baseline.newMatcher(),
		ignores:  map[*parse.File]ignoredLines{},
		guard:    fixGuard{store: store, limit: options.Limit},
	}
}

// add records a problem as a finding of rule, unless it is silenced. It reports whether the problem's fix is offered.
func (c *collector) add(rule Rule, found problem) (isFixOffered bool) {
	finding := newFinding(rule, found)
	if c.isIgnored(rule.Code, found) || c.isExcluded(finding.Path) || c.baseline.match(finding) {
		return false
	}
	if found.fix != nil {
		edit, err := c.guard.admit(found.file, found.fix)
		if err != nil {
			finding.Hint = withoutPatch(finding.Hint, err.Error())
		} else {
			finding.Fix = []parse.Edit{edit}
		}
	}
	c.findings = append(c.findings, finding)
	return finding.Fix != nil
}

// withoutPatch adds to a hint the reason why the finding has no fix.
func withoutPatch(hint, reason string) string {
	return hint + " (no patch: " + reason + ")"
}

func (c *collector) isExcluded(path string) bool {
	return c.exclude != nil && c.exclude(path)
}

// isIgnored reports whether an ignore comment covers the problem.
func (c *collector) isIgnored(code Code, found problem) bool {
	if found.file == nil {
		return false
	}
	ignored, known := c.ignores[found.file]
	if !known {
		ignored = readIgnoreComments(found.file)
		c.ignores[found.file] = ignored
	}
	return ignored.covers(code, found.file, found.span.Start)
}

func newFinding(rule Rule, found problem) Finding {
	fileStart := parse.Position{Line: 1, Column: 1, ByteColumn: 1}
	finding := Finding{
		Code:     rule.Code,
		Severity: rule.Severity,
		Path:     found.path,
		Start:    fileStart,
		End:      fileStart,
		Message:  found.message,
		Hint:     found.hint,
	}
	if found.file != nil {
		finding.Path = found.file.Path
		finding.Start = found.file.Position(found.span.Start)
		finding.End = found.file.Position(found.span.End)
		finding.Source = found.file.At(found.file.Line(found.span.Start))
	}
	finding.Fingerprint = fingerprint(rule.Code, finding.Path, found.subject)
	return finding
}
