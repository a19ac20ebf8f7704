package compact

import (
	"cmp"
	"slices"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/parse"
)

// adjustForContent changes a unit's rank according to its own words and links.
func (r *ranker) adjustForContent(u *unit) {
	first := u.blocks[0]
	least := unranked
	for _, b := range u.blocks {
		least = max(least, leastPriority(b))
	}
	if least != pinned && first.topic != nil && r.newlyListed[first.topic.Path] {
		u.rank = rank{priority: newlyListed, byContext: least, unitAge: first.index}
		return
	}
	own := priorityByStatus(u)
	u.priority, u.byContext = max(least, own), cmp.Or(u.byContext, own)
}

// priorityByStatus applies what a unit says about itself, such as "DONE" in an entry or a ticked box.
func priorityByStatus(u *unit) priority {
	first := u.blocks[0]
	switch {
	case u.priority == standing, len(u.blocks) > 1:
		return u.priority
	case first.entry == nil:
		if u.priority != current && isCrossedOff(first.opening()) {
			return finished
		}
		return u.priority
	}
	text := markdown.Plain(first.opening())
	switch {
	case saysLive(text):
		return current
	case saysFinished(text), isCrossedOff(first.opening()):
		return finished
	}
	return u.priority
}

// leastPriority returns the priority that a block has wherever it stands.
func leastPriority(b *block) priority {
	isDead := func(reference parse.Reference) bool {
		return reference.Status == parse.Missing && reference.Form != parse.Wikilink
	}
	switch {
	case b.isPinned:
		return pinned
	case slices.ContainsFunc(b.references, isDead):
		return deadLink
	case sentence.IsOrder(b.opening()):
		return standing
	case b.topic == nil:
		return unranked
	case b.topic.Type == "user", b.topic.Type == "feedback", b.topic.AlwaysLoaded:
		return standing
	case isSubIndex(b.topic):
		// Moving the entry of an earlier compaction would put its text two steps away from MEMORY.md.
		return overview
	}
	return unranked
}
