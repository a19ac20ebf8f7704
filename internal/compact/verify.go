package compact

import (
	"fmt"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

// verify checks the promise of a compaction on the store as it would be afterwards. It works from the parsed
// files alone, so that a mistake in the outline or the packing cannot hide itself.
func verify(before, after *parse.Store, created []string) error {
	files := []*parse.File{after.Memory}
	for _, path := range created {
		topic := after.Topic(path)
		if topic == nil || !topic.Reachable {
			return fmt.Errorf("%s would not be reachable", path)
		}
		files = append(files, topic.File)
	}
	for _, topic := range before.Topics {
		now := after.Topic(topic.Path)
		isReachable := now != nil && now.Reachable
		if topic.Reachable && !isReachable {
			return fmt.Errorf("%s would no longer be reachable", topic.Path)
		}
	}
	ids := identities{}
	old := newReading(before.Memory, ids)
	readings := make([]*reading, len(files))
	for i, file := range files {
		readings[i] = newReading(file, ids)
	}
	for _, name := range inboundAnchors(before) {
		was := old.anchorTarget(name)
		if was != 0 && readings[0].anchorTarget(name) != was {
			return fmt.Errorf("a link to its anchor #%s would no longer lead there", name)
		}
	}
	return verifyLines(old, readings)
}

// verifyLines checks that each line of the old MEMORY.md is in one of the new files with the same meaning, and that
// no sub-index repeats a line with another meaning. The first of the readings is the new MEMORY.md.
func verifyLines(old *reading, readings []*reading) error {
	oldLines := old.lines()
	isOld := make(map[meaning]bool, len(oldLines))
	for _, l := range oldLines {
		isOld[l.meaning] = true
	}
	counts := make(map[meaning]int, len(oldLines))
	// changed maps the text of a line to the meaning that it has newly gained.
	changed := map[string]meaning{}
	hasMoved := map[string]bool{}
	for i, r := range readings {
		for _, l := range r.lines() {
			counts[l.meaning]++
			if !isOld[l.meaning] {
				changed[l.text] = l.meaning
				hasMoved[l.text] = hasMoved[l.text] || i > 0
			}
		}
	}
	for _, l := range oldLines {
		counts[l.meaning]--
		if counts[l.meaning] >= 0 && !hasMoved[l.text] {
			continue
		}
		number := old.file.Position(l.offset).Line
		now, isKept := changed[l.text]
		if !isKept {
			return fmt.Errorf("line %d would be lost", number)
		}
		return fmt.Errorf("line %d would %s", number, l.difference(now))
	}
	return nil
}

// A meaning is a line with everything outside it that decides how it is read. The numbers are identities.
type meaning struct {
	text string
	// isLiteral is true inside a code block or a comment.
	isLiteral bool
	// headings stands for the chain of headings above the line.
	headings int
	// definitions stands for the footnotes and link definitions that the line uses.
	definitions int
	// anchors and files stand for the places to which its links lead.
	anchors, files int
}

// difference completes the sentence "line 7 would …".
func (m meaning) difference(other meaning) string {
	switch {
	case m.isLiteral != other.isLiteral:
		return "enter or leave a code block or a comment"
	case m.headings != other.headings:
		return "stand under other headings"
	case m.definitions != other.definitions:
		return "lose a footnote or the definition of a link"
	case m.anchors != other.anchors:
		return "have a link that no longer leads to its anchor"
	}
	return "have a link that no longer leads to its file"
}

// identities gives the same number to the same list of texts, so that long lists compare quickly.
// The empty list is 0.
type identities map[listEnd]int

type listEnd struct {
	start int
	last  string
}

// extend returns the number of a list with one more text.
func (ids identities) extend(list int, text string) int {
	key := listEnd{start: list, last: text}
	if ids[key] == 0 {
		ids[key] = len(ids) + 1
	}
	return ids[key]
}

// A reading works out the meaning of the lines of one file.
type reading struct {
	file    *parse.File
	ids     identities
	labels  labels
	anchors anchors
	// chains holds, for each heading, the identity of the chain of headings that ends in it.
	chains []int
	// definitionIDs and targetIDs hold the identities of the definitions and of the anchors' places, by offset.
	definitionIDs, targetIDs map[int]int
	definitions              []markdown.LabelDefinition
}

func newReading(file *parse.File, ids identities) *reading {
	r := &reading{
		file:          file,
		ids:           ids,
		labels:        labelsOf(file),
		anchors:       anchorsOf(file),
		chains:        make([]int, len(file.Headings)),
		definitionIDs: map[int]int{},
		targetIDs:     map[int]int{},
		definitions:   file.Syntax().LabelDefinitions(file.Text, file.Frontmatter.End),
	}
	// chainUpTo holds the chain of the open headings up to each level.
	var chainUpTo [7]int
	for i, heading := range file.Headings {
		r.chains[i] = ids.extend(chainUpTo[heading.Level-1], file.At(heading.Span))
		for level := heading.Level; level < len(chainUpTo); level++ {
			chainUpTo[level] = r.chains[i]
		}
	}
	for _, definition := range r.definitions {
		r.definitionIDs[definition.Start] = ids.extend(0, definition.In(file.Text))
	}
	return r
}

// A line is a line that is not blank.
type line struct {
	meaning
	offset int
}

func (r *reading) lines() []line {
	var found []line
	references, definitions := r.file.References, r.definitions
	end := r.file.Frontmatter.End
	for text := range strings.Lines(r.file.Body()) {
		start := end
		end += len(text)
		if strings.TrimSpace(text) == "" {
			continue
		}
		m := r.meaningOf(strings.TrimSuffix(text, "\n"), start)
		for ; len(references) > 0 && references[0].Span.Start < end; references = references[1:] {
			m.files = r.withTarget(m.files, references[0])
		}
		for len(definitions) > 0 && definitions[0].End < start {
			definitions = definitions[1:]
		}
		if len(definitions) > 0 && definitions[0].Start <= start {
			m.headings = 0 // a definition means the same under any heading
		}
		found = append(found, line{meaning: m, offset: start})
	}
	return found
}

// withTarget adds the file to which a link leads to a list. A mention in passing is no link,
// and the check of reachability covers it.
func (r *reading) withTarget(files int, reference parse.Reference) int {
	isInBody := reference.Span.Start >= r.file.Frontmatter.End
	if !isInBody || reference.Status != parse.Found || reference.Form == parse.Mention {
		return files
	}
	return r.ids.extend(files, reference.Path)
}

func (r *reading) meaningOf(text string, offset int) meaning {
	m := meaning{text: text, headings: r.chainAt(offset + len(text))}
	// Whether an indented line is code depends on the lists before it, and nobody reads it differently for that.
	m.isLiteral = markdown.Indent(text) == 0 && r.file.Syntax().IsLiteral(offset)
	for _, definition := range r.labels.usedBy(text, offset) {
		m.definitions = r.ids.extend(m.definitions, fmt.Sprint(r.definitionIDs[definition.Start]))
	}
	for _, name := range linkedAnchors(text) {
		m.anchors = r.ids.extend(m.anchors, fmt.Sprint(r.anchorTarget(name)))
	}
	return m
}

func (r *reading) chainAt(offset int) int {
	heading := r.file.HeadingAbove(offset)
	if heading < 0 {
		return 0
	}
	return r.chains[heading]
}

// anchorTarget returns the identity of the line to which an anchor leads, with its headings, or 0 if there is none.
func (r *reading) anchorTarget(name string) int {
	offset, exists := r.anchors[name]
	if !exists {
		return 0
	}
	if r.targetIDs[offset] == 0 {
		target := r.file.Line(offset)
		r.targetIDs[offset] = r.ids.extend(r.chainAt(target.End), r.file.At(target))
	}
	return r.targetIDs[offset]
}
