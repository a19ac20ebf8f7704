package compact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/parse"
)

// A priority is how much some text needs to be in MEMORY.md. The lowest moves first.
type priority uint8

const (
	unranked    priority = iota
	newlyListed          // an entry that a fix has just added
	finished             // work that is said to be over
	dated                // a record of some day before the latest
	detail               // prose about one subject
	entry                // a line that points to a topic
	overview             // what helps with most tasks, such as paths and commands
	current              // work that is going on
	standing             // rules, feedback, and facts about the user
	newest               // the latest work, if there is not too much of it
	deadLink             // moving it would turn an error into a warning
	pinned               // it never moves
)

// A unit is the blocks that move together, or not at all.
type unit struct {
	blocks  []*block
	section *section
	size    size
	// isRecord is true if only its date makes the unit current work.
	isRecord bool
	rank
}

// A rank is a unit's place in the order of moving.
type rank struct {
	priority priority
	// byContext is the priority that the unit would have without its rules and dead links. So a rule in a
	// finished section goes before a rule under "Rules".
	byContext priority
	date      date
	// subjectSize is the size of the subject to which the unit belongs. A large subject goes before a small one,
	// because it makes more room for one new file.
	subjectSize int
	// sectionAge and unitAge count from the old end of the file and of the section.
	sectionAge, unitAge int
	// delay puts an introduction directly after the last of the units that it introduces.
	delay int
}

func (r rank) compare(other rank) int {
	const undated = "9999"
	return cmp.Or(
		cmp.Compare(r.priority, other.priority),
		cmp.Compare(r.byContext, other.byContext),
		cmp.Compare(cmp.Or(r.date, undated), cmp.Or(other.date, undated)),
		cmp.Compare(other.subjectSize, r.subjectSize),
		cmp.Compare(r.sectionAge, other.sectionAge),
		cmp.Compare(r.unitAge, other.unitAge),
		cmp.Compare(r.delay, other.delay),
	)
}

// A ranker holds the units of an outline while their ranks are worked out.
type ranker struct {
	*outline
	limit       parse.Limit
	newlyListed map[string]bool
	// units is in the order of the file.
	units   []*unit
	unitsOf map[*section][]*unit
}

// rankUnits returns the units that can move, in the order in which they should.
func rankUnits(o *outline, limit parse.Limit, newlyListed map[string]bool) []*unit {
	r := &ranker{outline: o, limit: limit, newlyListed: newlyListed, unitsOf: map[*section][]*unit{}}
	r.findUnits()
	r.rankSection(o.sections[0], rank{})
	r.keepLatestDay()
	for _, u := range r.units {
		r.adjustForContent(u)
	}
	r.keepNewest()
	r.keepIntroductions(o.sections[0])

	movable := slices.DeleteFunc(r.units, func(u *unit) bool { return u.priority == pinned })
	slices.SortStableFunc(movable, func(a, b *unit) int { return a.compare(b.rank) })
	for _, u := range movable {
		for _, b := range u.blocks {
			b.date, b.priority = u.date, u.priority
		}
	}
	return movable
}

func (r *ranker) findUnits() {
	var last *unit
	for _, b := range r.blocks {
		if !b.isContent() {
			continue
		}
		if last == nil || last.section != b.section || !b.isGlued {
			last = &unit{section: b.section}
			r.units = append(r.units, last)
			r.unitsOf[b.section] = append(r.unitsOf[b.section], last)
		}
		last.blocks = append(last.blocks, b)
	}
	for _, u := range r.units {
		u.size = sizeOf(u.blocks)
	}
}

// rankSection ranks the units of a section and its subsections by their headings and dates.
// The rank that it is given has what the section inherits from its parent, and its age.
func (r *ranker) rankSection(s *section, base rank) {
	if !s.isWholeFile {
		base = withHeading(base, s.title+s.status)
		isLatestOfSeries := s.series != nil && s.series.isNumbered && s.series.newest() == s
		if isLatestOfSeries && base.priority == unranked && base.date == "" {
			base.priority = current
		}
	}
	r.rankOwnUnits(s, base)

	dates := make([]date, len(s.children))
	for i, child := range s.children {
		dates[i] = child.date
	}
	isNewestFirst := mostlyFalls(dates)
	for _, child := range s.children {
		inherited := base
		inherited.sectionAge = sectionAge(child, isNewestFirst)
		if s.isWholeFile {
			inherited.subjectSize = r.subjectSize(child)
		}
		r.rankSection(child, inherited)
	}
}

// withHeading returns the rank for the text below a heading, given the rank of the text above it.
func withHeading(base rank, title string) rank {
	day := dateIn(title)
	switch {
	case clearlyNamesRules(title):
		base.priority, base.byContext = standing, unranked
	case base.priority == standing:
		// A part of the rules is a rule, and a tick in its heading means "do this" and not "done".
		if headingPriority(strings.ReplaceAll(title, "✅", "")) == finished {
			base.priority = finished
		} else if day != "" {
			base.byContext = dated
		}
	case base.priority == finished, base.date != "":
		// The "Next steps" of an old day are as old as that day.
	default:
		base.priority = cmp.Or(headingPriority(title), base.priority)
	}
	base.date = cmp.Or(day, base.date)
	return base
}

// sectionAge numbers the sections from the oldest. Agents add at the end, unless dates or numbers show otherwise.
func sectionAge(s *section, isNewestFirst bool) int {
	isInFallingSeries := s.series != nil && s.series.isNewestFirst
	if isNewestFirst || isInFallingSeries {
		return -s.heading.index
	}
	return s.heading.index
}

// subjectSize returns the size of a section with its subsections, or of the whole series if it is part of one.
func (r *ranker) subjectSize(s *section) int {
	first, last := s, s
	if s.series != nil {
		first, last = s.series.sections[0], s.series.sections[len(s.series.sections)-1]
	}
	start, end := first.heading.Start, r.blocks[last.end-1].End
	lines := r.store.Memory.Position(end).Line - r.store.Memory.Position(start).Line
	// Both limits count, so each line adds the characters that make up the same share of the limit.
	return end - start + lines*(r.limit.Chars/r.limit.Lines)
}

func (r *ranker) rankOwnUnits(s *section, base rank) {
	units := r.unitsOf[s]
	dates := logDates(units)
	isNewestFirst := mostlyFalls(dates)
	ordinary := ordinaryPriority(units)
	for i, u := range units {
		u.rank = base
		u.unitAge = i
		if isNewestFirst {
			u.unitAge = -i
		}
		if base.date == "" {
			u.date = dates[i]
		}
		for _, leadIn := range leadInsOf(u.blocks[0]) {
			u.rank = withLeadIn(u.rank, leadIn)
		}
		switch {
		case u.date != "" && u.priority < current:
			u.priority, u.subjectSize = min(cmp.Or(u.priority, dated), dated), 0
		case u.priority == unranked:
			u.priority = ordinary
		}
	}
	keepEndOfLongList(units)
}

// leadInsOf returns the paragraphs and parent items that introduce a block.
func leadInsOf(b *block) []*block {
	var leadIns []*block
	for b = b.context; b.Kind != markdown.HeadingBlock; b = b.context {
		leadIns = append(leadIns, b)
	}
	return leadIns
}

// withLeadIn treats a short lead-in, such as "**Done:**", as a heading.
func withLeadIn(base rank, leadIn *block) rank {
	const longestHeading = 60
	opening := leadIn.opening()
	switch {
	case sentence.IsOrder(opening):
		base.priority = standing
	case len(opening) <= longestHeading && markdown.Cells(opening) == nil:
		base = withHeading(base, markdown.Plain(opening))
	}
	return base
}

// logDates returns a date for each unit if at least half of them have one, which makes them a log. A unit without
// a date then takes that of the one before it. Elsewhere a date is only a fact in passing, and all are left empty.
func logDates(units []*unit) []date {
	const shortestLog = 3
	dates := make([]date, len(units))
	var previous date
	count := 0
	for i, u := range units {
		own := dateIn(u.blocks[0].opening())
		if own != "" {
			count++
		}
		dates[i] = cmp.Or(own, previous)
		previous = dates[i]
	}
	if count < shortestLog || 2*count < len(units) {
		clear(dates)
	}
	return dates
}

// ordinaryPriority gives the prose and the entries of a section one priority, since one explains the other.
func ordinaryPriority(units []*unit) priority {
	entries := 0
	for _, u := range units {
		if u.blocks[0].entry != nil {
			entries++
		}
	}
	if 2*entries > len(units) {
		return entry
	}
	return detail
}

// keepIntroductions makes the paragraphs that open a section stay as long as any other part of it does, because they
// may say to what the rest applies. It returns the rank of the unit of the section that moves last.
func (r *ranker) keepIntroductions(s *section) rank {
	const mostUnits, mostLines = 5, 10
	var last rank
	later := func(other rank) {
		if other.priority != pinned && other.compare(last) > 0 {
			last = other
		}
	}
	for _, child := range s.children {
		later(r.keepIntroductions(child))
	}
	units := r.unitsOf[s]
	for _, u := range units {
		later(u.rank)
	}
	if len(s.children) == 0 && !s.isWholeFile {
		return last
	}
	for _, u := range units[:min(len(units), mostUnits)] {
		if u.blocks[0].Kind != markdown.ProseBlock || u.size.lines > mostLines || u.priority == pinned {
			break
		}
		last.delay++
		u.rank = last
	}
	return last
}
