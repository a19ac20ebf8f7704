package compact

import (
	"slices"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// A packing says how readily sections share a file. Each one takes fewer lines of MEMORY.md than the one before
// it, and gives files that are less about one subject.
type packing uint8

const (
	packBySubject packing = iota
	packSmallTogether
	packFewSiblingsTogether // as many as their entry can name
	packSiblingsTogether
	packIntoOneFile
)

// The sizes that decide which sections share a file, in lines without the heading.
const (
	// tinySection gains nothing from a file of its own, since its heading and an entry would stay.
	tinySection = 2
	// smallSection shares a file with the rest of its series, and with any small section if room is short.
	smallSection = 8
	// smallRecord shares a file with the records of other days.
	smallRecord = 15
	// smallSubsection shares a file with the other subsections of its parent.
	smallSubsection = 30
	// longSeries is the number of sections from which a series shares a file, however large they are.
	longSeries = 4
)

// A subIndex is one new file.
type subIndex struct {
	// blocks is the content that moves, in the order of MEMORY.md.
	blocks []*block
	// home is the section of MEMORY.md in which the entry stands, and follows is the block that comes before it.
	home    *section
	follows *block
	// gathered lists the subsections of home that leave with their headings to share this file.
	gathered []*section
	// isPartial is true if the file takes only part of what is under home's heading.
	isPartial bool
	entry     memfile.Entry
}

// A packer divides the blocks that leave MEMORY.md among the sub-indexes of a draft.
type packer struct {
	*draft
	how packing
	// capacity is the weight of the most text that goes into one file.
	capacity int
}

// weightOf measures blocks in characters, but counts a short line as a long one, so that one number bounds both.
func weightOf(blocks []*block) int {
	const charsPerLine = 125
	s := sizeOf(blocks)
	return max(s.chars, s.lines*charsPerLine)
}

func (d *draft) pack(how packing) {
	root := d.sections[0]
	moving := d.leaving(d.blocks)
	if how == packIntoOneFile {
		if len(root.children) > 0 && root.children[0].isWholeFile {
			root = root.children[0]
		}
		d.add(&subIndex{blocks: moving, home: root, follows: root.lastOwnBlock(), isPartial: true})
		return
	}
	// A file should be short enough to read whole, but the entries for all the files must fit in MEMORY.md.
	const usualCapacity, charsPerEntry, shareForEntries = 20_000, 250, 5
	mostFiles := max(1, min(d.limit.Lines, d.limit.Chars/charsPerEntry)/shareForEntries)
	p := packer{draft: d, how: how, capacity: max(usualCapacity, weightOf(moving)/mostFiles)}
	p.packSection(root)
}

func (d *draft) add(file *subIndex) {
	if len(file.blocks) > 0 {
		d.subIndexes = append(d.subIndexes, file)
	}
}

// leaving returns the content among some blocks that leaves MEMORY.md.
func (d *draft) leaving(blocks []*block) []*block {
	var found []*block
	for _, b := range blocks {
		if d.isChosen[b.index] && !d.stays[b.index] {
			found = append(found, b)
		}
	}
	return found
}

func (d *draft) leavingUnder(s *section) []*block { return d.leaving(d.blocks[s.heading.index:s.end]) }

// packSection packs what leaves a section whose heading stays.
func (p packer) packSection(s *section) {
	if !s.isWholeFile && !p.keepsAnythingUnder(s) {
		p.packInPlace(subIndex{blocks: p.leavingUnder(s), home: s, follows: s.heading})
		return
	}
	own := p.leaving(s.blocks)
	if len(own) > 0 {
		p.packInPlace(subIndex{blocks: own, home: s, follows: p.blockBefore(own[0]), isPartial: true})
	}

	var keys []gatherKey
	groups := map[gatherKey][]*section{}
	for _, child := range s.children {
		if p.stays[child.heading.index] {
			p.packSection(child)
			continue
		}
		key := p.keyOf(child)
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], child)
	}
	for _, key := range keys {
		for _, group := range p.divide(groups[key], key) {
			p.packGroup(group)
		}
	}
}

func (p packer) keepsAnythingUnder(s *section) bool {
	return slices.ContainsFunc(p.blocks[s.heading.index+1:s.end], func(b *block) bool {
		return p.stays[b.index] && b.Kind != markdown.DefinitionBlock
	})
}

// blockBefore returns the block before the given one, or before the table or introduced list that holds it.
func (p packer) blockBefore(b *block) *block {
	for b.context.Kind != markdown.HeadingBlock {
		b = b.context
	}
	return p.blocks[b.index-1]
}

// lastOwnBlock returns the block after which an entry ends a section's own text.
func (s *section) lastOwnBlock() *block {
	for _, b := range slices.Backward(s.blocks) {
		if b.Kind != markdown.DefinitionBlock && !b.isLastDivider() {
			return b
		}
	}
	return s.heading
}

// A gatherKey is the same for the sections that may share a file.
type gatherKey struct {
	// alone is set for a section that shares with no other.
	alone *section
	// parent is set for subsections, which have its subject in common.
	parent            *section
	series            *series
	isRecord, isRules bool
}

func (p packer) keyOf(s *section) gatherKey {
	blocks := p.leavingUnder(s)
	lines := sizeOf(blocks).lines
	isRecord := s.date != ""
	switch {
	case weightOf(blocks) > p.capacity:
		return gatherKey{alone: s}
	case p.how >= packFewSiblingsTogether:
		return gatherKey{isRecord: isRecord, isRules: clearlyNamesRules(s.title)}
	case !s.parent.isWholeFile && lines <= smallSubsection:
		return gatherKey{parent: s.parent}
	case s.series != nil && s.series.sharesFile(lines):
		return gatherKey{series: s.series}
	case isRecord && s.isGatheredRecord(lines, p.how):
		return gatherKey{isRecord: true}
	case lines <= tinySection, lines <= smallSection && p.how == packSmallTogether:
		return gatherKey{}
	}
	return gatherKey{alone: s}
}

func (s *series) sharesFile(lines int) bool {
	return s.isNumbered || len(s.sections) >= longSeries || lines <= smallSection
}

// isGatheredRecord reports whether a dated section shares a file with the records of other days.
// It does if it is small, if it has no subject after which to name a file, or if room is short.
func (s *section) isGatheredRecord(lines int, how packing) bool {
	if clearlyNamesRules(s.title) {
		return false
	}
	return lines <= smallRecord || len(s.words) == 0 || how == packSmallTogether
}

// divide cuts a group of sections into those that fit in one file. Where they are unrelated, it also
// cuts before their headings become too long for the file's entry to list them all.
func (p packer) divide(sections []*section, key gatherKey) [][]*section {
	isUnrelated := key == gatherKey{} && p.how < packFewSiblingsTogether
	listsHeadings := isUnrelated || p.how == packFewSiblingsTogether
	var groups [][]*section
	weight, listed := 0, 0
	for _, s := range sections {
		title := shortTitle(s.title)
		if p.how == packFewSiblingsTogether {
			title = firstWords(title, fewestWords+1, p.language)
		}
		ownWeight, ownListed := weightOf(p.leavingUnder(s)), textfile.Units(title+", ")
		weight, listed = weight+ownWeight, listed+ownListed
		isListFull := listsHeadings && listed > longestSubjects
		if len(groups) == 0 || weight > p.capacity || isListFull {
			groups = append(groups, nil)
			weight, listed = ownWeight, ownListed
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], s)
	}
	return groups
}

// packGroup gives one file to sections that leave whole. A single section keeps its heading in MEMORY.md, with the
// entry below it. Several lose their headings, and their entry goes under the heading that they have in common.
func (p packer) packGroup(group []*section) {
	if len(group) == 1 {
		s := group[0]
		p.keep(s.heading)
		p.packInPlace(subIndex{blocks: p.leavingUnder(s), home: s, follows: s.heading})
		return
	}
	parent := group[0].parent
	file := &subIndex{home: parent, follows: parent.lastOwnBlock(), gathered: group}
	for _, s := range group {
		file.blocks = append(file.blocks, p.leavingUnder(s)...)
	}
	p.add(file)
}

// packInPlace adds a sub-index, or several of about the same size if it is too large.
// If it is hardly larger than its entry would be, the blocks stay instead.
func (p packer) packInPlace(whole subIndex) {
	const fewestChars = 500
	total := sizeOf(whole.blocks)
	leavesHeadings := len(whole.blocks) > 0 && whole.blocks[len(whole.blocks)-1].section != whole.home
	if total.lines <= tinySection && total.chars < fewestChars && !leavesHeadings {
		for _, b := range whole.blocks {
			p.keep(b)
		}
		return
	}
	totalWeight := 0
	for i := range whole.blocks {
		totalWeight += weightOf(whole.blocks[i : i+1])
	}
	share := totalWeight / ((totalWeight + p.capacity - 1) / p.capacity)
	start, weight := 0, 0
	for i := range whole.blocks {
		weight += weightOf(whole.blocks[i : i+1])
		isLast := i+1 == len(whole.blocks)
		isFull := !isLast && weight > share && !whole.blocks[i+1].isGlued
		if isLast || isFull {
			part := whole
			part.blocks = whole.blocks[start : i+1]
			p.add(&part)
			start, weight = i+1, 0
		}
	}
}
