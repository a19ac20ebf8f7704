package compact

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/storefile"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// whenToOpen is part of every description. A later compaction knows a sub-index by it.
const whenToOpen = "open when working on "

// longestSubjects is the room that a description has for its list of subjects.
const longestSubjects = memfile.LongestDescription - len("100 entries; "+whenToOpen)

// describe tells an agent when to open a sub-index. It lists the subjects of the file's lines and headings.
// If those name none, it gives the subject of the whole file, and the names that occur in it.
func (s *search) describe(file *subIndex, name string) string {
	opening := whenToOpen
	entries := file.countEntries()
	if entries > 1 && 2*entries > len(file.blocks) {
		opening = english.Count(entries, "entry") + "; " + opening
	}
	subjects := file.subjects()
	if len(subjects) == 0 {
		return opening + s.describeProse(file, name, memfile.LongestDescription-textfile.Units(opening))
	}
	// The headings of unrelated sections are all that their file's name could say.
	isMixed := len(file.gathered) > 0 && file.home.isWholeFile && file.gathered[0].date == "" &&
		file.sharedWords() == nil
	if s.style.HidesName() && !isMixed {
		opening = textfile.Shorten(name, memfile.LongestDescription/3) + "; " + opening
	}
	return opening + listSubjects(subjects, memfile.LongestDescription-textfile.Units(opening), s.language)
}

// describeProse returns the subject of a file and the names in it, such as "Invoices: InvoiceStatus, VAT".
// Only a file without a heading is described by ordinary words, since those say little out of their sentences.
func (s *search) describeProse(file *subIndex, name string, room int) string {
	keywords := s.vocabulary.keywords(openings(sample(file.blocks)), name)
	subject := file.subject()
	if subject == "" {
		return cmp.Or(listWithin(keywords, room), textfile.Shorten(name, room))
	}
	const mostNames = 6
	subject = textfile.Shorten(subject, room)
	names := slices.DeleteFunc(keywords, func(word string) bool { return !looksLikeName(word) })
	listed := listWithin(names[:min(len(names), mostNames)], room-textfile.Units(subject+": "))
	return joinNonEmpty(": ", subject, listed)
}

// subject returns what the headings above a file's text call it, or "" if there are none.
func (f *subIndex) subject() string {
	if f.sharedWords() == nil {
		return f.home.fullTitle()
	}
	subject, qualifier := f.nameOfGroup()
	return joinNonEmpty(", ", subject, qualifier)
}

// subjects returns what the parts of a file say that they are about, or nil if too few of them do.
func (f *subIndex) subjects() []string {
	own := f.blocks[:sort.Search(len(f.blocks), func(i int) bool { return f.blocks[i].section != f.home })]
	headings := f.headings()
	if len(headings) == 0 {
		return subjectsOfLines(f.blocks)
	}
	return append(subjectsOfLines(own), headings...)
}

// headings returns the titles of the highest sections in the file, without the words that its name already has.
func (f *subIndex) headings() []string {
	shared := f.sharedWords()
	var titles []string
	for _, b := range sample(f.firstBlocksOfSubsections()) {
		s := b.section
		for s.parent != f.home && !s.parent.isWholeFile {
			s = s.parent
		}
		own := slices.DeleteFunc(strings.Fields(shortTitle(s.title)), func(word string) bool {
			return containsFold(shared, word)
		})
		title := trimDecoration(strings.Join(own, " "))
		if len(titleWords(title)) > 0 && !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
	}
	// If most headings are only dates or numbers, the few others do not describe the file.
	if 2*len(titles) < len(sample(f.gathered)) {
		return nil
	}
	return titles
}

func (f *subIndex) firstBlocksOfSubsections() []*block {
	var firsts []*block
	for i, b := range f.blocks {
		isFirst := i == 0 || f.blocks[i-1].section != b.section
		if isFirst && b.section != f.home && !b.section.isWholeFile {
			firsts = append(firsts, b)
		}
	}
	return firsts
}

// subjectsOfLines returns the names of the entries, the bold leads and the first cells of rows.
// It returns nil unless at least half of the blocks have one of those.
func subjectsOfLines(blocks []*block) []string {
	var subjects []string
	blocks = sample(blocks)
	for _, b := range blocks {
		subject := cmp.Or(boldLead(b), firstCell(b))
		if b.topic != nil {
			_, subject = storefile.CutType(b.topic.Name)
		} else if b.entry != nil {
			subject = cmp.Or(b.entry.Name, subject)
		}
		if strings.ContainsFunc(subject, unicode.IsLetter) {
			subjects = append(subjects, shortTitle(subject))
		}
	}
	if 2*len(subjects) < len(blocks) {
		return nil
	}
	var distinct []string
	for _, subject := range subjects {
		if !containsFold(distinct, subject) {
			distinct = append(distinct, subject)
		}
	}
	return distinct
}

// boldLead returns the words in bold with which a block opens, or "".
func boldLead(b *block) string {
	rest, isBold := strings.CutPrefix(trimDecoration(b.opening()), "**")
	lead, _, isClosed := strings.Cut(rest, "**")
	if !isBold || !isClosed {
		return ""
	}
	return strings.TrimRight(markdown.Plain(lead), ":.：")
}

// firstCell returns the first cell of a table row, without a footnote's mark, or "" for any other block.
func firstCell(b *block) string {
	line := b.opening()
	cells := markdown.Cells(line)
	if len(cells) == 0 {
		return ""
	}
	cell, _, _ := strings.Cut(cells[0].In(line), "[^")
	return markdown.Plain(cell)
}

// openings returns the start of each block as plain text.
func openings(blocks []*block) []string {
	var texts []string
	for _, b := range blocks {
		if b.Kind != markdown.CodeBlock {
			texts = append(texts, markdown.Plain(b.opening()))
		}
	}
	return texts
}

// sample returns a bounded number of evenly spread items. Every trial of a search describes every
// sub-index, and one line could not cover more.
func sample[Item any](items []Item) []Item {
	const most = 100
	return spread(items, most)
}

func spread[Item any](items []Item, most int) []Item {
	if len(items) <= most {
		return items
	}
	chosen := make([]Item, most)
	for i := range chosen {
		chosen[i] = items[i*len(items)/most]
	}
	return chosen
}
