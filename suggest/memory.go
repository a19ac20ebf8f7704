package suggest

import (
	"iter"
	"path"
	"strings"

	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/statement"
	"github.com/claude-memories/claude-memories/parse"
)

// memory answers questions about what a store says. A memory without a store says nothing.
type memory struct {
	store *parse.Store
	// files is the topics, and then MEMORY.md, so that a search finds a topic before its entry.
	files []*parse.File

	// Each index is built on first use, since many snapshots have no item to compare.
	statements *statement.Index
	subjects   *subjectIndex
	entryFiles map[*parse.Reference]*parse.File
}

func newMemory(store *parse.Store) *memory {
	m := &memory{store: store}
	if store == nil {
		return m
	}
	for _, topic := range store.Topics {
		m.files = append(m.files, topic.File)
	}
	m.files = append(m.files, store.Memory)
	return m
}

// nameOf returns a file's path from the folder of MEMORY.md.
func (m *memory) nameOf(file *parse.File) string {
	return slashpath.Rel(path.Dir(m.store.Memory.Path), file.Path)
}

// candidates yields the statements that are worth comparing with a claim.
func (m *memory) candidates(claim string) iter.Seq[*statement.Statement] {
	if m.statements == nil {
		m.statements = statement.NewIndex(m.files)
	}
	return m.statements.Candidates(claim)
}

// fileWithWording returns a file that has the draft's own words, with the same status, or nil.
func (m *memory) fileWithWording(d draft) *parse.File {
	claim, summary := sentence.Normalize(d.claim), sentence.Normalize(d.summary)
	for s := range m.candidates(d.claim) {
		hasWording := s.Wording() == claim || s.Wording() == summary
		if hasWording && s.Status == d.item.Status && m.canState(s, d.item.Kind) {
			return s.File
		}
	}
	return nil
}

// fileWithOpening returns a file whose first paragraph is the one that a draft in prose would write. It recognises
// our own file even if that paragraph is not read as a statement, as a question or a very long one is not.
func (m *memory) fileWithOpening(d draft) *parse.File {
	if !d.isProse() {
		return nil
	}
	paragraph := asParagraph(d.claim)
	ownStatus, _ := statement.CutCaveat(d.summary)
	for _, file := range m.files {
		status, _ := statement.CutCaveat(file.Frontmatter.Description)
		opening, _, _ := strings.Cut(strings.TrimSpace(file.Body()), "\n\n")
		if opening == paragraph && status == ownStatus {
			return file
		}
	}
	return nil
}

// fileWithMeaning returns a file that says what the draft claims, perhaps in other words, or nil.
func (m *memory) fileWithMeaning(d draft) *parse.File {
	claim := sentence.Claim(d.summary)
	if len(claim) >= sentence.MaxBytes {
		return nil // only its start could be compared
	}
	meaning := sentence.MeaningOf(claim)
	for s := range m.candidates(claim) {
		if covers(s.Status, d.item.Status) && s.Meaning().Says(meaning) && m.canState(s, d.item.Kind) {
			return s.File
		}
	}
	return nil
}

// covers reports whether a statement with one status makes an item with another needless.
// What the store has as settled need not be added as tentative.
func covers(stated, suggested parse.ItemStatus) bool {
	if stated == parse.Active && suggested == parse.Tentative {
		return true
	}
	return stated == suggested
}

// canState reports whether a statement can stand for an item of a kind. A title only names a subject.
// And "Goal: Latency is under 100 ms" does not say that the latency is under 100 ms, nor the reverse.
func (m *memory) canState(s *statement.Statement, kind parse.ItemKind) bool {
	switch s.Place {
	case statement.InTitle:
		return false
	case statement.AfterLabel:
		return isAim(s.Kind) == isAim(kind)
	default:
		// A description or an entry has no label, and takes the kind of the labelled statement that it repeats.
		for other := range m.candidates(s.Text) {
			isOriginal := other.Place == statement.AfterLabel && other.Wording() == s.Wording()
			if isOriginal && isAim(other.Kind) != isAim(kind) {
				return false
			}
		}
		return true
	}
}

// isAim reports whether items of a kind describe what is yet to be done.
func isAim(kind parse.ItemKind) bool {
	return kind == parse.Goal || kind == parse.Task
}

// stillSaying returns an active statement that says one of the wordings, or nil.
// Unlike outdatedBy, it also finds those that an update must not touch.
func (m *memory) stillSaying(wordings []string) *statement.Statement {
	for _, wording := range wordings {
		claim := sentence.Claim(sentence.OneLine(wording))
		meaning := sentence.MeaningOf(claim)
		for s := range m.candidates(claim) {
			if s.Status == parse.Active && s.Meaning().Says(meaning) {
				return s
			}
		}
	}
	return nil
}

// relatedTopic returns the topic whose name and description are most about a claim, or nil if none is close.
func (m *memory) relatedTopic(claim string) *parse.Topic {
	if m.subjects == nil {
		m.subjects = newSubjectIndex(m.store.Topics)
	}
	return m.subjects.closest(claim)
}

// fileWithEntry returns MEMORY.md or the sub-index in which a topic's entry stands, or nil if it has none.
func (m *memory) fileWithEntry(topic *parse.Topic) *parse.File {
	if m.entryFiles == nil {
		m.entryFiles = map[*parse.Reference]*parse.File{}
		for _, file := range m.files {
			for i := range file.References {
				m.entryFiles[&file.References[i]] = file
			}
		}
	}
	return m.entryFiles[topic.Entry]
}
