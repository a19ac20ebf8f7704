package compact

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/naming"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// subIndexType is the type in the frontmatter of every sub-index.
const subIndexType = "reference"

// isSubIndex reports whether an earlier compaction wrote a topic.
func isSubIndex(topic *parse.Topic) bool {
	return topic.Type == subIndexType && strings.Contains(topic.Frontmatter.Description, whenToOpen)
}

func topicNames(store *parse.Store) map[string]bool {
	names := make(map[string]bool, len(store.Topics))
	for _, topic := range store.Topics {
		names[strings.ToLower(topic.Name)] = true
		names[strings.ToLower(topic.Frontmatter.Name)] = true
	}
	return names
}

// labelSubIndexes gives each sub-index its entry: a name that no topic has, a description and a path.
func (d *draft) labelSubIndexes() {
	namer := d.namer.Fresh()
	parts := map[string]int{}
	for _, file := range d.subIndexes {
		subject, qualifier := file.name()
		name := joinNonEmpty(", ", subject, qualifier)
		fileWords := fileWordsOf(subject, qualifier)
		key := strings.ToLower(name)
		parts[key]++
		for d.names[strings.ToLower(withPart(name, parts[key]))] {
			parts[key]++
		}
		name = withPart(name, parts[key])
		file.entry = memfile.Entry{
			Name:        name,
			Description: d.describe(file, name),
			Path:        path.Join(memfile.Folder(d.store), namer.Name(subIndexType, fileWords)),
			Type:        subIndexType,
		}
	}
}

func withPart(name string, part int) string {
	if part == 1 {
		return name
	}
	return name + ", part " + strconv.Itoa(part)
}

func joinNonEmpty(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// name returns what a sub-index is about, and what sets it apart from other text on that subject.
func (f *subIndex) name() (subject, qualifier string) {
	if len(f.gathered) > 0 {
		return f.nameOfGroup()
	}
	subject = f.home.fullTitle()
	if subject != "" && !f.isPartial {
		if dateIn(subject) == "" {
			qualifier = string(f.home.date)
		}
		return subject, qualifier
	}
	kind := "notes"
	if 2*f.countEntries() > len(f.blocks) {
		kind = "entries"
	}
	switch {
	case f.allHave(newlyListed):
		qualifier = "more " + kind
	case f.allHave(finished):
		qualifier = "finished work"
	case f.period() != "" && f.home.date == "":
		return cmp.Or(subject, capitalise(kind)), f.period()
	case subject == "", kind == "entries":
		qualifier = "earlier " + kind
	default:
		qualifier = "details"
	}
	if subject == "" {
		return capitalise(qualifier), ""
	}
	return subject, qualifier
}

// nameOfGroup names a file that several sections share.
func (f *subIndex) nameOfGroup() (subject, qualifier string) {
	first, last := f.gathered[0], f.gathered[len(f.gathered)-1]
	parent, shared := f.home.fullTitle(), naming.Capitalise(strings.Join(f.sharedWords(), " "))
	switch {
	case f.period() != "" && first.date != "":
		return cmp.Or(joinNonEmpty(": ", parent, shared), "Notes"), f.period()
	case shared != "" && first.series.isNumbered:
		byNumber := func(a, b *section) int { return cmp.Compare(sortableNumber(a.title), sortableNumber(b.title)) }
		lowest, highest := slices.MinFunc(f.gathered, byNumber), slices.MaxFunc(f.gathered, byNumber)
		return joinNonEmpty(": ", parent, shared), numberIn(lowest.title) + " to " + numberIn(highest.title)
	case shared != "":
		return joinNonEmpty(": ", parent, shared), ""
	case parent != "":
		return parent, "details"
	case len(f.gathered) == 2:
		return shortTitle(first.title) + " and " + shortTitle(last.title), ""
	}
	return shortTitle(first.title), "and " + english.Count(len(f.gathered)-1, "other topic")
}

// sharedWords returns the words that nearly all of the gathered headings have, if their sections are of one series.
func (f *subIndex) sharedWords() []string {
	if len(f.gathered) == 0 {
		return nil
	}
	first := f.gathered[0]
	if first.series == nil || first.series != f.gathered[len(f.gathered)-1].series {
		return nil
	}
	sampled := sample(f.gathered)
	counts := map[string]int{}
	for _, s := range sampled {
		for _, word := range s.words {
			counts[strings.ToLower(word)]++
		}
	}
	return slices.DeleteFunc(slices.Clone(first.words), func(word string) bool {
		return 5*counts[strings.ToLower(word)] < 4*len(sampled)
	})
}

// period returns the first and the last date of the file's blocks, or "" unless nearly all of them are dated.
func (f *subIndex) period() string {
	var first, last date
	undated := 0
	for _, b := range f.blocks {
		if b.date == "" {
			undated++
			continue
		}
		first, last = min(cmp.Or(first, b.date), b.date), max(last, b.date)
	}
	switch {
	case 5*undated > len(f.blocks):
		return ""
	case first == last:
		return string(first)
	}
	return string(first + " to " + last)
}

func (f *subIndex) allHave(wanted priority) bool {
	return !slices.ContainsFunc(f.blocks, func(b *block) bool { return b.priority != wanted })
}

func (f *subIndex) countEntries() int {
	count := 0
	for _, b := range f.blocks {
		if b.entry != nil {
			count++
		}
	}
	return count
}

// fullTitle names a subsection with its parent, since two parents may each have a "Database".
// It is empty for the title of the whole file, which says nothing about a part.
func (s *section) fullTitle() string {
	if s.isWholeFile {
		return ""
	}
	own, parent := shortTitle(s.title), shortTitle(s.parent.title)
	if s.parent.isWholeFile || strings.HasPrefix(own, parent) {
		return own
	}
	return parent + ": " + own
}

// shortTitle returns a heading without its asides and decoration. It keeps a date only if there is nothing else.
func shortTitle(title string) string {
	const longest = 45
	bare := trimDecoration(withoutAsides(withoutDates(title)))
	if len(titleWords(bare)) == 0 {
		bare = trimDecoration(withoutAsides(title))
	}
	if textfile.Units(bare) > longest {
		bare = withoutTicket(bare)
	}
	head, _, _ := strings.Cut(bare, " — ")
	if textfile.Units(bare) > longest && len(titleWords(head)) > 0 {
		bare = head
	}
	return textfile.Shorten(cmp.Or(bare, "Notes"), longest)
}

// trimDecoration removes emoji, stars and punctuation from the ends of a text.
func trimDecoration(text string) string {
	return strings.TrimFunc(textfile.OneLine(text), func(r rune) bool {
		return unicode.In(r, unicode.So, unicode.Sk, unicode.Cf, unicode.Variation_Selector) ||
			strings.ContainsRune(" -–—:,·|~()（）", r)
	})
}

func capitalise(ascii string) string { return strings.ToUpper(ascii[:1]) + ascii[1:] }

// fileWordsOf returns the words for a file's name. The qualifier sets the file apart from the
// others on its subject, so the subject is shortened to leave room for it.
func fileWordsOf(subject, qualifier string) []string {
	const mostSubjectWords, longestName = 4, 50
	found := slices.DeleteFunc(phraseOf(subject), func(word string) bool {
		// Without a negation, a name could say the opposite of its heading.
		return words.English.IsStop(word) && !slices.Contains([]string{"not", "no", "more"}, word)
	})
	_, lastDay, isPeriod := strings.Cut(qualifier, " to ")
	switch {
	case qualifier == "":
		return found
	case isPeriod && dateIn(lastDay) != "":
		qualifier = "until " + lastDay
	case strings.HasPrefix(qualifier, "and "):
		qualifier = "and others"
	}
	found = found[:min(len(found), mostSubjectWords)]
	for len(found) > 1 && len(strings.Join(found, "-")+"-"+qualifier) > longestName {
		found = found[:len(found)-1]
	}
	return append(found, qualifier)
}
