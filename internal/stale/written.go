package stale

// This file tells whether a mention is older than the removal. One that is not was written by somebody who knew.

import (
	"slices"
	"strings"
	"time"

	"github.com/claude-memories/claude-memories/internal/gitlog"
	"github.com/claude-memories/claude-memories/internal/plainyaml"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// A noteHistory knows which lines one note had at earlier times.
type noteHistory struct {
	checker *Checker
	note    Note
	// keptFrom holds, for each version that has been read, where the note has a line that the version had too.
	keptFrom map[gitlog.ObjectID]map[int]bool
}

// predates reports whether each of the lines was in the note before a removal.
func (h *noteHistory) predates(removal Removal, lines []parse.Span) bool {
	if h.note.Content == "" {
		// Git does not have the note, so only its time can tell. What is staged has only just happened.
		return removal.Commit.Kind != gitlog.Committed || lastWritten(h.note).Before(removal.Commit.Date)
	}
	const mostVersions = 4
	versions := h.checker.log.VersionsBefore(h.note.Path, h.note.Content, removal.age, mostVersions)
	for _, line := range lines {
		hadLine := func(version gitlog.ObjectID) bool { return h.linesKeptFrom(version)[line.Start] }
		if !slices.ContainsFunc(versions, hadLine) {
			return false
		}
	}
	return true
}

// linesKeptFrom returns the offsets of the note's lines that a version had too, apart from their white space.
func (h *noteHistory) linesKeptFrom(version gitlog.ObjectID) map[int]bool {
	if kept, isKnown := h.keptFrom[version]; isKnown {
		return kept
	}
	oldLines := h.readLines(version)
	kept := map[int]bool{}
	offset := 0
	for line := range strings.Lines(h.note.File.Text) {
		if oldLines[withoutSpace(line)] {
			kept[offset] = true
		}
		offset += len(line)
	}
	h.keptFrom[version] = kept
	return kept
}

// readLines returns no lines for a version that a partial clone lacks, so that its lines count as new.
func (h *noteHistory) readLines(version gitlog.ObjectID) map[string]bool {
	lines := map[string]bool{}
	content, err := h.checker.repository.Content(version)
	if err != nil {
		return lines
	}
	text, _ := textfile.Decode(string(content)) // what is not text has no lines
	// The note's own text has its secrets masked, and must compare equal.
	for line := range strings.Lines(secret.Hide(text)) {
		lines[withoutSpace(line)] = true
	}
	return lines
}

func withoutSpace(line string) string {
	return strings.Join(strings.Fields(line), "")
}

// lastWritten returns the latest time at which a note may have been written: by its frontmatter, or else by its file.
func lastWritten(note Note) time.Time {
	modified := note.File.Frontmatter.Modified
	written, isValid := plainyaml.Time(modified)
	switch {
	case isValid && len(modified) == len(time.DateOnly): // it may have been any time that day
		return written.AddDate(0, 0, 1)
	case isValid:
		return written
	}
	return note.FileTime
}
