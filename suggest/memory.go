package suggest

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// How much of a statement must be the item for the store to "say" it, and for an update to replace it.
const (
	shareToKnow   = 0.5
	shareToUpdate = 0.75
)

// memory is a store, as statements that items can be compared with.
type memory struct {
	store *parse.Store
	// folded holds each file's text, in which a word can be looked for cheaply.
	folded map[*parse.File]string
	files  []*parse.File
	// statements and subjects are filled in when they are first needed.
	statements map[*parse.File][]statement
	subjects   map[*parse.Topic]*meaning
	// updated maps an item's id to the file that it updates, and taken holds the spans that updates replace.
	updated map[string]string
	taken   map[*parse.File][]parse.Span
}

func readMemory(store *parse.Store) *memory {
	m := &memory{
		store:      store,
		folded:     map[*parse.File]string{},
		statements: map[*parse.File][]statement{},
		subjects:   map[*parse.Topic]*meaning{},
		updated:    map[string]string{},
		taken:      map[*parse.File][]parse.Span{},
	}
	if store == nil {
		return m
	}
	for _, topic := range store.Topics {
		m.files = append(m.files, topic.File)
	}
	m.files = append(m.files, store.Memory)
	for _, file := range m.files {
		m.folded[file] = words.StripAccents(words.Fold(file.Text))
	}
	return m
}

func (m *memory) nameOf(file *parse.File) string {
	return slashpath.Rel(path.Dir(m.store.Memory.Path), file.Path)
}

// matching returns the statements that pass a test, among the files that have most of a wording's stems.
func (m *memory) matching(wording meaning, passes func(*statement) bool) []*statement {
	var found []*statement
	for _, file := range m.files {
		absent := 0
		for t := range wording.terms {
			// A stem can end in a letter that its word lacks, as "retri" does.
			if !strings.Contains(m.folded[file], t.stem[:len(t.stem)-min(2, len(t.stem)/3)]) {
				if absent++; absent*4 > len(wording.terms) {
					break
				}
			}
		}
		if absent*4 > len(wording.terms) {
			continue
		}
		if m.statements[file] == nil {
			m.statements[file] = statementsOf(file)
		}
		for i := range m.statements[file] {
			if passes(&m.statements[file][i]) {
				found = append(found, &m.statements[file][i])
			}
		}
	}
	return found
}

// holdsExactly names a file that has the note's own words, with its status.
func (m *memory) holdsExactly(n note) string {
	claim, summary := plainWords(n.claim), plainWords(n.summary)
	return m.first(m.matching(meaningOf(n.claim), func(s *statement) bool {
		return s.status == n.item.Status && (s.words == claim || s.words == summary)
	}))
}

// holdsNearly names a file that says what the note says. A note that holds also covers the same as a guess.
func (m *memory) holdsNearly(n note) string {
	claim, _ := cutBecause(n.summary)
	wanted := meaningOf(claim)
	return m.first(m.matching(wanted, func(s *statement) bool {
		covers := s.status == n.item.Status || s.status == parse.Active && n.item.Status == parse.Tentative
		return covers && s.meaning().says(wanted, shareToKnow)
	}))
}

func (m *memory) first(found []*statement) string {
	if len(found) == 0 {
		return ""
	}
	return m.nameOf(found[0].file)
}

// staleStatements returns the statements that the note outdates: those in one
// of its earlier wordings, or in its own with a status that it no longer has.
func (m *memory) staleStatements(n note, earlier []string) []*statement {
	var stale []*statement
	current := plainWords(n.claim)
	for _, wording := range earlier {
		claim, _ := cutBecause(oneLine(wording))
		wanted, plain, whole := meaningOf(claim), plainWords(claim), plainWords(wording)
		isOwn := plain == current || whole == current
		for _, s := range m.matching(wanted, func(s *statement) bool {
			// A guess outdates nothing that holds, and what is marked as superseded is history.
			outdated := s.status == parse.Tentative || s.status == parse.Active && n.item.Status != parse.Tentative || isOwn && n.item.Status == parse.Active
			if !outdated || isOwn && s.status == n.item.Status {
				return false
			}
			return s.words == plain || s.words == whole || s.meaning().says(wanted, shareToUpdate)
		}) {
			if !slices.Contains(stale, s) {
				stale = append(stale, s)
			}
		}
	}
	return stale
}

// related names the topic whose name and description share most of the note's words, if they share enough.
func (m *memory) related(n note) string {
	wanted := meaningOf(n.claim)
	best, most := "", max(1, (len(wanted.terms)-1)/2)
	for _, topic := range m.store.Topics {
		if m.subjects[topic] == nil {
			m.subjects[topic] = new(meaningOf(topic.Name + ". " + topic.Description))
		}
		if shared := sharedStems(wanted, *m.subjects[topic]); shared > most {
			best, most = m.nameOf(topic.File), shared
		}
	}
	return best
}
