package suggest

import (
	"path"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// memory is a store, as statements that items can be compared with.
type memory struct {
	store *parse.Store
	// files is the topics, and then MEMORY.md.
	files []*parse.File
	// folded holds each file's text, in which a word can be looked for cheaply.
	folded map[*parse.File]string
	// statements and subjects are filled in when they are first needed.
	statements map[*parse.File]statementIndex
	subjects   map[*parse.Topic][]string
}

func readMemory(store *parse.Store) *memory {
	m := &memory{store: store, folded: map[*parse.File]string{}, statements: map[*parse.File]statementIndex{}, subjects: map[*parse.Topic][]string{}}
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

// matching returns the statements that pass a test, among the files that have the first telling words of a claim.
func (m *memory) matching(claim string, passes func(*statement) bool) []*statement {
	const mostProbes, probeLength = 4, 4
	var probes []string
	for _, word := range foldedWords(claim) {
		if len(probes) < mostProbes && len(word) > probeLength && !isFiller(word) && !negates(word) && !opposes(word) {
			probes = append(probes, textfile.Head(words.StripAccents(word), probeLength-1))
		}
	}
	stems := claimedBy(claim).stems()
	var found []*statement
	for _, file := range m.files {
		if slices.ContainsFunc(probes, func(probe string) bool { return !strings.Contains(m.folded[file], probe) }) {
			continue
		}
		if m.statements[file] == nil {
			m.statements[file] = indexStatements(statementsOf(file))
		}
		for _, s := range m.statements[file].candidates(stems) {
			if passes(s) {
				found = append(found, s)
			}
		}
	}
	return found
}

// A statementIndex lists a file's statements under each of their stems, and all of them under none.
type statementIndex map[string][]*statement

func indexStatements(statements []statement) statementIndex {
	index := statementIndex{}
	for i := range statements {
		for _, stem := range append(statements[i].meaning.stems(), "") {
			index[stem] = append(index[stem], &statements[i])
		}
	}
	return index
}

// candidates returns the statements that have the rarest of the stems.
func (x statementIndex) candidates(stems []string) []*statement {
	fewest := x[""]
	for _, stem := range stems {
		if len(x[stem]) < len(fewest) {
			fewest = x[stem]
		}
	}
	return fewest
}

// holdsExactly names a file that has the note's own words, with its status.
func (m *memory) holdsExactly(n note) string {
	claim, summary := plainWords(n.claim), plainWords(n.summary)
	return m.first(m.matching(n.claim, func(s *statement) bool {
		return s.status == n.item.Status && s.place != inTitle && (s.words == claim || s.words == summary) && m.isOfKind(s, n.item.Kind)
	}))
}

// holdsNearly names a file that says what the note says. A note that holds also covers the same as a guess.
func (m *memory) holdsNearly(n note) string {
	claim, _ := cutBecause(n.summary)
	wanted := meaningOf(claim)
	return m.first(m.matching(claim, func(s *statement) bool {
		covers := s.status == n.item.Status || s.status == parse.Active && n.item.Status == parse.Tentative
		return covers && s.place != inTitle && len(claim) < longestStatement && s.meaning.says(wanted) && m.isOfKind(s, n.item.Kind)
	}))
}

// isOfKind keeps a goal from passing for the fact that it is met. A description or an entry has the kind of its topic.
func (m *memory) isOfKind(s *statement, kind parse.ItemKind) bool {
	isAim := func(kind parse.ItemKind) bool { return kind == parse.Goal || kind == parse.Task }
	if s.place == afterLabel {
		return isAim(s.kind) == isAim(kind)
	}
	return !slices.ContainsFunc(m.matching(s.text, func(other *statement) bool { return other.place == afterLabel && other.words == s.words }),
		func(labelled *statement) bool { return isAim(labelled.kind) != isAim(kind) })
}

func (m *memory) first(found []*statement) string {
	if len(found) == 0 {
		return ""
	}
	return m.nameOf(found[0].file)
}

// outdatedBy returns the statements that are one of a note's earlier wordings
// and nothing more, or its own with a status or a reason that it no longer has.
func (m *memory) outdatedBy(n note, earlier []string) []*statement {
	var stale []*statement
	current, _ := cutBecause(n.summary)
	for _, wording := range append(slices.Clip(earlier), n.summary) {
		claim, reason := cutBecause(oneLine(wording))
		wanted, isOwn := meaningOf(claim), plainWords(claim) == plainWords(current)
		for _, s := range m.matching(claim, func(s *statement) bool {
			said, given := cutBecause(s.text)
			if s.place == inPassing || s.file == m.store.Memory || plainWords(said) != plainWords(claim) && (len(claim) >= longestStatement || !s.meaning.equals(wanted)) {
				return false
			}
			// Only a labelled statement has a place to keep a person's own reason.
			if given != "" && plainWords(given) != plainWords(reason) && s.place != afterLabel {
				return false
			}
			if isOwn && s.status == n.item.Status {
				return reason != "" && plainWords(given+s.rationale) == plainWords(reason) && !strings.HasSuffix(plainWords(n.summary), plainWords(reason))
			}
			// A guess outdates nothing that holds, and what is marked as superseded is history.
			return s.status == parse.Tentative || s.status == parse.Active && n.item.Status != parse.Tentative || isOwn && n.item.Status == parse.Active
		}) {
			if !slices.Contains(stale, s) {
				stale = append(stale, s)
			}
		}
	}
	return stale
}

// stillSaying returns a statement of one of the wordings, also one that no update may touch.
func (m *memory) stillSaying(wordings []string) *statement {
	for _, wording := range wordings {
		claim, _ := cutBecause(oneLine(wording))
		wanted := meaningOf(claim)
		if found := m.matching(claim, func(s *statement) bool { return s.status == parse.Active && s.meaning.says(wanted) }); len(found) > 0 {
			return found[0]
		}
	}
	return nil
}

// related names the topic whose name and description share most of the note's words, if they share enough.
func (m *memory) related(n note) string {
	wanted := meaningOf(n.claim).stems()
	best, most := "", max(1, (len(wanted)-1)/2)
	for _, topic := range m.store.Topics {
		if m.subjects[topic] == nil {
			m.subjects[topic] = meaningOf(topic.Name + ". " + topic.Description).stems()
		}
		if count := len(shared(wanted, m.subjects[topic])); count > most {
			best, most = m.nameOf(topic.File), count
		}
	}
	return best
}
