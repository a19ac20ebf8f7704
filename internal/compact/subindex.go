package compact

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

const longestParentTitle = 50

// A subIndex is the content of one new file.
type subIndex struct {
	*outline
	shares []share
	// subject is the words that the headings of its sections have in common.
	subject []string
}

// A share is what one section gives to a subIndex.
type share struct {
	section int
	blocks  []int
	// whole is true when nothing of the section stays.
	whole bool
}

// subIndexes packs the moved blocks: a file for each section, except that
// neighbours on one subject, sub-sections and very small sections share one.
func (d *drafter) subIndexes() []*subIndex {
	var subIndexes []*subIndex
	// A sub-index should be worth reading whole, yet the lines that point to them must fit.
	const usualMost = 100
	most := max(usualMost, len(d.blocks)*4/d.limit.Lines)
	for i, s := range d.sections {
		next := share{section: i, whole: s.level > 0}
		for b := s.first; b < s.end; b++ {
			if !d.moved[b] {
				next.whole = false
			} else if d.blocks[b].tie != follows {
				next.blocks = append(next.blocks, b)
			}
		}
		if len(next.blocks) == 0 {
			continue
		}
		if last := len(subIndexes) - 1; last >= 0 && (d.intoOneFile || subIndexes[last].takes(next, most)) {
			subIndexes[last].add(next)
			d.absorbed[i] = next.whole
			continue
		}
		pieces := (len(next.blocks) + most - 1) / most
		if d.intoOneFile {
			pieces = 1
		}
		for rest, size := next.blocks, (len(next.blocks)+pieces-1)/pieces; len(rest) > 0; {
			end := min(size, len(rest))
			for end < len(rest) && d.blocks[rest[end]].isGlued {
				end++
			}
			subIndexes = append(subIndexes, &subIndex{d.outline, []share{{i, rest[:end], next.whole && pieces == 1}}, titleWords(s.title)})
			rest = rest[end:]
		}
	}
	return subIndexes
}

func (p *subIndex) takes(next share, most int) bool {
	const small, mostSmall = 3, 4
	first, last := p.shares[0], p.shares[len(p.shares)-1]
	level, held := p.sections[first.section].level, 0
	for _, s := range p.shares {
		held += len(s.blocks)
	}
	switch s := p.sections[next.section]; {
	case !last.whole || !next.whole || next.section != last.section+1 || s.level < level || level < 2 || held+len(next.blocks) > most*2:
		return false
	case s.level > level || len(sharedWords(p.subject, s.title)) > 0:
		return true
	}
	// Alone, a small section's heading and pointer would be as long as the section.
	return len(next.blocks) <= small && held <= small*len(p.shares) && len(p.shares) < mostSmall && (len(p.shares) == 1 || len(p.subject) == 0)
}

func (p *subIndex) add(next share) {
	if s := p.sections[next.section]; s.level <= p.sections[p.shares[0].section].level {
		p.subject = sharedWords(p.subject, s.title)
	}
	p.shares = append(p.shares, next)
}

// titles returns the headings of the subIndex's sections, without those of their sub-sections.
func (p *subIndex) titles() []string {
	var titles []string
	for _, share := range p.shares {
		if s := p.sections[share.section]; s.level <= p.sections[p.shares[0].section].level && s.title != "" {
			titles = append(titles, s.title)
		}
	}
	return slices.Compact(titles)
}

// replacesHeadings reports whether MEMORY.md needs one new heading for several that leave.
func (p *subIndex) replacesHeadings() bool {
	return p.shares[0].whole && p.sections[p.shares[0].section].level > 1 && len(p.titles()) > 1
}

// title names the parent of a sub-section too: two parents may each have a "Database".
func (p *subIndex) title() string {
	if parent := p.sections[p.sections[p.shares[0].section].parent]; parent.level > 1 {
		return textfile.Shorten(parent.title, longestParentTitle) + ": " + p.ownTitle()
	}
	return p.ownTitle()
}

func (p *subIndex) ownTitle() string {
	const longest = 70
	titles := p.titles()
	switch first := p.shares[0]; {
	case p.blocks[first.blocks[0]].head >= 0 && !strings.Contains(p.headText(), "|"):
		return textfile.Shorten(p.headText(), longest) + ", earlier"
	case p.sections[first.section].level < 2 && p.blocks[first.blocks[0]].isEntry:
		return "Earlier entries"
	case p.sections[first.section].level < 2 || len(titles) == 0:
		return "Earlier notes"
	case len(titles) > 1 && len(p.subject) > 0:
		return strings.Join(commonWords(titles), " ")
	case len(titles) > 1:
		return textfile.Shorten(english.List(titles, "and"), longest)
	case !first.whole:
		return textfile.Shorten(titles[0], longest) + ", earlier"
	}
	return textfile.Shorten(titles[0], longest)
}

func (p *subIndex) headText() string {
	head := p.blocks[p.blocks[p.shares[0].blocks[0]].head].In(p.text)
	return strings.TrimRight(markdown.Plain(head[markdown.ContentStart(head):]), ":")
}

// commonWords returns the words of the first title that most of the others have too.
func commonWords(titles []string) []string {
	return slices.DeleteFunc(titleWords(titles[0]), func(word string) bool {
		having := 0
		for _, title := range titles {
			having += len(sharedWords([]string{word}, title))
		}
		return having*3 < len(titles)*2
	})
}

// description tells an agent when to open the file.
func (p *subIndex) description() string {
	const shortest, longest = 4, 150
	var subjects []string
	entries, titles := 0, p.titles()
	var common []string
	if len(titles) > 1 && len(p.subject) > 0 {
		common = commonWords(titles)
	}
	for i, share := range p.shares {
		if title := p.sections[share.section].title; i > 0 || len(titles) > 1 {
			subjects = append(subjects, cmp.Or(without(title, common), title))
		}
		for _, b := range share.blocks {
			if p.blocks[b].isEntry {
				entries++
			}
			if len(p.shares) == 1 && p.blocks[b].subject != "" {
				subjects = append(subjects, p.blocks[b].subject)
			}
		}
	}
	// A list that is cut short misleads, so a long one gives way to its commonest words.
	subjects = slices.Compact(subjects)
	if listed := strings.Join(subjects, ", "); len(listed) < shortest || textfile.Units(listed) > longest*3/2 {
		subjects = p.frequentWords()
	}
	opening := "open when working on "
	if entries > 1 {
		opening = english.Count(entries, "entry") + "; " + opening
	}
	return textfile.Shorten(opening+cmp.Or(strings.Join(subjects, ", "), p.title()), longest)
}

func without(title string, dropped []string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(title), func(word string) bool { return slices.Contains(dropped, word) }), " ")
}

func (p *subIndex) frequentWords() []string {
	const most = 12
	counts := map[string]int{}
	var order []string
	for _, share := range p.shares {
		for _, b := range share.blocks {
			for _, word := range p.blocks[b].words() {
				if counts[word]++; counts[word] == 1 {
					order = append(order, word)
				}
			}
		}
	}
	slices.SortStableFunc(order, func(a, b string) int { return counts[b] - counts[a] })
	return order[:min(len(order), most)]
}

// body returns the moved lines, with the headings, table heads and definitions that they need.
func (p *subIndex) body() string {
	var body strings.Builder
	endBlock := func() {
		if body.Len() > 0 && !strings.HasSuffix(body.String(), "\n\n") {
			body.WriteByte('\n')
		}
	}
	for _, share := range p.shares {
		endBlock()
		if s := p.sections[share.section]; s.level > 1 || share.whole {
			body.WriteString(memfile.EndLine(s.heading.In(p.text)))
		}
		for i, b := range share.blocks {
			previous := share.blocks[max(0, i-1)]
			head := p.blocks[b].head
			switch {
			case head >= 0 && (i == 0 || p.blocks[previous].head != head):
				endBlock()
				body.WriteString(p.blocks[head].In(p.text))
			case i > 0 && head < 0 && previous != b-1 && (p.blocks[b].Kind != markdown.Item || p.blocks[previous].Kind != markdown.Item):
				endBlock()
			}
			body.WriteString(memfile.EndLine(p.blocks[b].In(p.text)))
		}
	}
	used := map[string]bool{}
	addLabels(used, body.String())
	var definitions strings.Builder
	for _, label := range slices.Sorted(maps.Keys(used)) {
		if b, ok := p.definitions[label]; ok {
			definitions.WriteString(strings.TrimRight(p.blocks[b].In(p.text), "\n") + "\n")
		}
	}
	endBlock()
	return strings.TrimRight(body.String()+definitions.String(), "\n") + "\n"
}
