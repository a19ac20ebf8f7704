package compact

import (
	"regexp"
	"strings"
	"sync"
)

// dates is compiled on first use, so that no other command pays for it.
var dates = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{4}-\d\d-\d\d`) })

func dateIn(text string) string { return dates().FindString(text) }

// isNewestFirst reports whether the dates in a run of blocks mostly fall.
func (o *outline) isNewestFirst(blocks move) bool {
	trend, previous := 0, ""
	for _, b := range blocks {
		if date := dateIn(o.blocks[b].In(o.text)); date != "" {
			if previous != "" {
				trend += strings.Compare(date, previous)
			}
			previous = date
		}
	}
	const fewestFalls = 3
	return trend <= -fewestFalls
}

// oldest returns count blocks from the old end of a run, and those that are glued to them.
func (o *outline) oldest(blocks move, count int, isNewestFirst bool) move {
	if isNewestFirst {
		first := len(blocks) - count
		for first > 0 && first < len(blocks) && o.blocks[blocks[first]].isGlued {
			first--
		}
		return blocks[first:]
	}
	for count < len(blocks) && o.blocks[blocks[count]].isGlued {
		count++
	}
	return blocks[:count]
}
