// Package validate finds what is lost, unsafe or untidy in a memory store,
// with a fix for each finding where that is certain.
package validate

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/parse"
)

// Finding is one thing that a rule reports.
type Finding struct {
	Code     Code
	Severity Severity
	// Path is relative to the project, like every path of the store.
	Path string
	// End is exclusive.
	Start, End parse.Position
	// Source is the line on which the finding starts, with secrets masked.
	Source  string
	Message string
	// Hint says what to do about it.
	Hint string
	// Fix is empty unless the remedy is certain.
	Fix []parse.Edit
	// Fingerprint stays the same when lines move or messages are reworded.
	Fingerprint string
}

// Options adjust [Check] and [Fixes]. The zero value is the default.
type Options struct {
	Limit   parse.Limit
	Disable []Code
	// Exclude reports whether findings in a file are to be dropped.
	Exclude func(path string) bool
	// Baseline holds findings that are known, and not reported again.
	Baseline Baseline
	// FixNotes makes [Fixes] mend notes too.
	FixNotes bool
}

// Check runs every rule, and returns the findings: those of MEMORY.md first, then by path and position.
func Check(store *parse.Store, options Options) []Finding {
	p := &pass{store: store, options: options, subIndexes: map[*parse.File]bool{}, silenced: map[*parse.File]map[silence]bool{}}
	p.files = append(p.files, store.Memory)
	for _, topic := range store.Topics {
		p.files = append(p.files, topic.File)
	}
	p.originals = sync.OnceValue(func() map[string]string { return findCopies(store.Topics) })
	p.known = options.Baseline.remaining()
	for _, rule := range rules {
		if p.rule = rule; !slices.Contains(options.Disable, rule.Code) {
			rule.run(p)
		}
	}
	rank := func(finding Finding) int {
		if finding.Path == store.Memory.Path {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(p.findings, func(a, b Finding) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Path, b.Path), a.Start.Line-b.Start.Line, a.Start.Column-b.Start.Column)
	})
	return p.findings
}

// A pass is one run of the rules over a store.
type pass struct {
	store   *parse.Store
	options Options
	// files is MEMORY.md and then the topics.
	files []*parse.File
	// originals maps each topic that repeats another to that one.
	originals func() map[string]string

	rule     Rule
	findings []Finding
	known    map[string]int
	silenced map[*parse.File]map[silence]bool
	// orphanNamed maps an orphan's name, as a loose key, to its path.
	orphanNamed map[string]string
	subIndexes  map[*parse.File]bool
	// guesses counts the searches for a near name.
	guesses int
}

// A problem is what a rule hands to the pass.
type problem struct {
	file *parse.File
	span parse.Span
	// subject tells the problem from others of its rule in its file. Baselines
	// depend on it, so what a rule puts here must never change.
	subject       string
	message, hint string
	// fix is nil unless the remedy is certain.
	fix *replacement
}

// A replacement is new text for a span of the problem's file.
type replacement struct {
	span parse.Span
	text string
}

// report records a problem, and returns its finding unless that is silenced.
func (p *pass) report(found problem) *Finding {
	start := found.file.Position(found.span.Start)
	if p.isSilenced(found.file, found.span, start.Line) {
		return nil
	}
	var fix []parse.Edit
	if found.fix != nil {
		if edit, err := found.file.Replace(found.fix.span, found.fix.text); err != nil {
			found.hint += " (no patch: the file " + err.Error() + ")"
		} else {
			fix = []parse.Edit{edit}
		}
	}
	return p.add(found.subject, Finding{
		Path:    found.file.Path,
		Start:   start,
		End:     found.file.Position(found.span.End),
		Source:  found.file.At(found.file.Line(found.span.Start)),
		Message: found.message,
		Hint:    found.hint,
		Fix:     fix,
	})
}

func (p *pass) add(subject string, finding Finding) *Finding {
	if p.options.Exclude != nil && p.options.Exclude(finding.Path) {
		return nil
	}
	finding.Code, finding.Severity = p.rule.Code, p.rule.Severity
	finding.Fingerprint = fingerprint(finding.Code, finding.Path, subject)
	for _, key := range [...]string{finding.Fingerprint, wordingKey(finding.Code, finding.Path, finding.Message)} {
		if p.known[key] > 0 {
			p.known[key]--
			return nil
		}
	}
	p.findings = append(p.findings, finding)
	return &p.findings[len(p.findings)-1]
}

// nameOf returns a file's path as MEMORY.md would write it.
func (p *pass) nameOf(file string) string {
	return slashpath.Rel(folderOf(p.store.Memory), file)
}

// Fixes returns the edits that mend every finding that has a fix.
// A store so patched has nothing left to fix, although one fix
// can bring another to light.
func Fixes(store *parse.Store, options Options) ([]parse.Edit, error) {
	const mostRounds = 12
	patched := store
	for range mostRounds {
		edits := nextFixes(Check(patched, options), options.FixNotes)
		if len(edits) == 0 {
			return store.EditsTo(patched), nil
		}
		var err error
		if patched, err = patched.Patched(edits); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("%s: the fixes do not settle, so none is offered", store.Memory.Path)
}

// nextFixes returns fixes that do not touch. Orphans wait for the others,
// which can make them reachable or change the room that is left for them.
func nextFixes(findings []Finding, notes bool) []parse.Edit {
	var edits, entries []parse.Edit
	for _, finding := range findings {
		if finding.Code == orphanCode {
			entries = append(entries, finding.Fix...)
		} else if notes || finding.Severity != Note {
			edits = append(edits, finding.Fix...)
		}
	}
	if len(edits) == 0 {
		return entries
	}
	slices.SortStableFunc(edits, func(a, b parse.Edit) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Start-b.Start) })
	apart := edits[:1]
	for _, edit := range edits[1:] {
		if last := apart[len(apart)-1]; edit.Path != last.Path || edit.Start >= last.End && edit != last {
			apart = append(apart, edit)
		}
	}
	return apart
}
