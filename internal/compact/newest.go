package compact

import (
	"slices"
	"strings"
)

// Shares of the load limit, in percent.
const (
	// newestPercent is the most that the latest work may fill and still be kept whole, ahead of the rules.
	newestPercent = 30
	// newEndPercent is how much of its new end is kept so, if it is larger.
	newEndPercent = 10
)

// keepEndOfLongList holds back the last entries of a long list until the older entries of other lists have gone.
func keepEndOfLongList(units []*unit) {
	const longList, kept = 20, 5
	if len(units) < longList {
		return
	}
	for _, u := range units[len(units)-kept:] {
		if u.priority == entry {
			u.priority = overview
		}
	}
}

// keepLatestDay counts the records of the latest day as current work. If that day has
// many, it takes whole sections from the new end until they fill their share of the limit.
func (r *ranker) keepLatestDay() {
	var latest date
	for _, u := range r.units {
		if u.priority == dated || u.priority == current {
			latest = max(latest, u.date)
		}
	}
	var records []*unit
	for _, u := range r.units {
		if u.priority == dated && u.date != "" && u.date == latest {
			records = append(records, u)
		}
	}
	slices.SortStableFunc(records, func(a, b *unit) int { return b.compare(a.rank) })
	var kept size
	for i, u := range records {
		startsRecord := i > 0 && u.section.record() != records[i-1].section.record()
		if startsRecord && kept.percentOf(r.limit) >= newEndPercent {
			return
		}
		kept = kept.plus(u.sizeWithBlankLines())
		u.priority, u.isRecord = current, true
	}
}

// record returns the nearest section, from this one upwards, whose heading has a date. That is the root if none has.
func (s *section) record() *section {
	for s.date == "" && s.parent != nil {
		s = s.parent
	}
	return s
}

// keepNewest puts the latest work even above the rules. That is the current work, or else the last section.
// If there is much of it, only its new end is kept so.
func (r *ranker) keepNewest() {
	var lastDay date
	for _, u := range r.units {
		lastDay = max(lastDay, u.date)
	}
	// If the last day's work is finished, the day before it counts as current, but it is not worth a rule.
	latest := slices.DeleteFunc(r.latestWork(), func(u *unit) bool {
		return u.isRecord && u.date < lastDay
	})
	var total size
	for _, u := range latest {
		total = total.plus(u.sizeWithBlankLines())
	}
	room := float64(newestPercent)
	if total.percentOf(r.limit) > newestPercent {
		room = newEndPercent
	}
	var kept size
	for _, u := range slices.Backward(latest) {
		kept = kept.plus(u.sizeWithBlankLines())
		if kept.percentOf(r.limit) <= room {
			u.priority, u.byContext = newest, newest
		} else if u.priority == current && u.blocks[0].entry != nil {
			// A long list under "Active" collects entries that nobody closes. The older
			// ones go after other entries, but before the overview.
			u.priority = entry
		}
	}
}

func (u *unit) sizeWithBlankLines() size {
	total := u.size
	for _, b := range u.blocks {
		total.lines += strings.Count(b.blankLines, "\n")
	}
	return total
}

// latestWork returns the units of the latest work, oldest first.
func (r *ranker) latestWork() []*unit {
	var live, lastSection []*unit
	for _, u := range r.units {
		switch {
		case u.priority == current:
			live = append(live, u)
		case u.priority < detail, u.priority > overview:
		case len(lastSection) > 0 && lastSection[0].section != u.section:
			lastSection = []*unit{u}
		default:
			lastSection = append(lastSection, u)
		}
	}
	if len(live) == 0 {
		return lastSection
	}
	slices.SortStableFunc(live, func(a, b *unit) int { return a.compare(b.rank) })
	return live
}
