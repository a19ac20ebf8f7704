package stale

import (
	"github.com/claude-memories/claude-memories/internal/gitlog"
	"github.com/claude-memories/claude-memories/parse"
)

// Kind says what happened to the thing that a note mentions.
type Kind uint8

// The kinds of removal.
const (
	// MovedPath is a whole path whose file or folder is now somewhere else.
	MovedPath Kind = iota
	// RemovedPath is any other path that Git once had.
	RemovedPath
	// RemovedName is an identifier that the code no longer has.
	RemovedName
)

// Removal is how a path or a name came to be gone.
type Removal struct {
	Kind Kind
	// Subject is the name, or the path with forward slashes and no "..".
	Subject string
	Commit  gitlog.Commit
	// OldPath is the whole path of which Subject may be only the end.
	// For a name, it is the file that declared the name.
	OldPath string
	// MovedTo is where OldPath is now, if anywhere.
	MovedTo string
	// Replacement is the text to put in place of the mention. It is empty unless that is certain.
	Replacement string

	age       gitlog.Age
	lastFile  string
	isCertain bool
}

// Verdicts holds which mentions in a store's notes are stale. The zero value holds none.
//
// It knows a mention by its spelling and not by its place, so it still applies after a fix has moved the lines.
// It has no exported field or method, because package validate makes it public under another name.
type Verdicts struct {
	byNote map[string]map[spelling]Removal
}

type spelling struct {
	text string
	form form
}

func spellingOf(found mention) spelling {
	return spelling{text: found.text, form: found.form}
}

// Finding is a stale mention at its place in a note.
type Finding struct {
	Removal
	Span parse.Span
	// Fix is the span that Replacement is for. It reaches past Span if the line names the same thing again.
	Fix parse.Span
}

// FindingsIn returns the stale mentions of a note, in order, except those that speak of the past or give an example.
// A line that names one thing twice, as a link with its path for a label does, gives one finding.
func FindingsIn(file *parse.File, verdicts Verdicts) []Finding {
	removals := verdicts.byNote[file.Path]
	if len(removals) == 0 {
		return nil
	}
	tense := newTenseReader(file)
	var findings []Finding
	for found := range mentionsIn(file) {
		removal, isStale := removals[spellingOf(found)]
		if !isStale || tense.isPast(found.span) {
			continue
		}
		if found.form != quotedName || !isExample(file.Text, found.span) {
			findings = addFinding(findings, file, Finding{Removal: removal, Span: found.span, Fix: found.span})
		}
	}
	return findings
}

func addFinding(findings []Finding, file *parse.File, next Finding) []Finding {
	if len(findings) == 0 {
		return []Finding{next}
	}
	last := &findings[len(findings)-1]
	if next.Span.Start < last.Fix.End {
		return findings // it is a shorter reading of the same text
	}
	const longestFix = 1000
	isNear := next.Span.Start < min(file.Line(last.Span.Start).End, last.Span.Start+longestFix)
	if !isNear || next.subject() != last.subject() {
		return append(findings, next)
	}
	if last.Replacement != "" && next.Replacement != "" {
		last.Replacement += file.Text[last.Fix.End:next.Span.Start] + next.Replacement
		last.Fix.End = next.Span.End
	}
	return findings
}
