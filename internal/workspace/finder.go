package workspace

import (
	"fmt"
	"io/fs"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/english"
)

// A finder carries out one search. It collects the notices, and remembers what it has read.
type finder struct {
	Workspace
	notices []Notice
	noticed map[Notice]bool
	// usedAnyway names a store that is part of the result, so that a link to it needs no notice.
	usedAnyway string
	// topicOwners holds, by work tree, the store of each file that some store refers to.
	topicOwners map[string]map[string]Place
	// standInIndexes counts, by folder, the files that are read as a MEMORY.md by another name.
	standInIndexes map[string]int
	// owners is made when the first private store has to be traced to its project.
	owners *ownerFinder
}

func newFinder(w Workspace) *finder {
	return &finder{
		Workspace:      w,
		noticed:        map[Notice]bool{},
		topicOwners:    map[string]map[string]Place{},
		standInIndexes: map[string]int{},
	}
}

// notice adds a notice, unless it has been given already.
func (f *finder) notice(format string, values ...any) {
	notice := Notice(fmt.Sprintf(format, values...))
	if !f.noticed[notice] {
		f.noticed[notice] = true
		f.notices = append(f.notices, notice)
	}
}

// announce names the stores that were chosen.
func (f *finder) announce(places ...Place) {
	if len(places) == 0 {
		return
	}
	f.notice("Using %s", english.List(f.names(places), "and"))
	f.warnOfDoubt(places)
}

// warnOfDoubt gives a notice for each store that fits two layouts, unless the user has chosen.
func (f *finder) warnOfDoubt(places []Place) {
	if f.Agent != nil {
		return
	}
	for _, place := range places {
		if place.Scope != Shared {
			continue
		}
		if rival := rivalOf(place); rival != nil {
			f.notice("warning: %s fits the layouts of both %s and %s; say which with --agent %s or --agent %s",
				f.Shown(place.Name()), place.Agent.Layout.AgentName, rival.Layout.AgentName, place.Agent.ID, rival.ID)
		}
	}
}

// announceLayouts is announce for stores that the user named, and so needs to hear of only if they are unusual.
func (f *finder) announceLayouts(places ...Place) {
	f.announce(filter(places, func(place Place) bool { return layoutNote(place) != "" })...)
	f.warnOfDoubt(places)
}

func (f *finder) names(places []Place) []string {
	names := make([]string, len(places))
	for i, place := range places {
		names[i] = f.Shown(place.Name()) + layoutNote(place)
	}
	return names
}

// layoutNote names a store's layout, unless it is the usual one: Claude Code's, with a MEMORY.md.
func layoutNote(place Place) string {
	switch {
	case place.Agent.ID != agent.ClaudeCode:
		return " (" + place.Agent.Layout.AgentName + ")"
	case place.NoIndex && !isLocked(place.Folder()): // a locked folder may well have one
		return " (" + place.Agent.Layout.AgentName + ", with no MEMORY.md)"
	default:
		return ""
	}
}

// admitted returns the places of a search, and gives a notice for whatever the search had to leave alone.
func (f *finder) admitted(result searchResult) []Place {
	for _, name := range result.linkedOut {
		f.noticeLinkOut(name)
	}
	for _, folder := range result.locked {
		f.noticeLocked(folder)
	}
	return result.places
}

func (f *finder) noticeLinkOut(store string) {
	if diskpath.Real(store) != f.usedAnyway {
		f.notice("%s is a link out of the project, and is read only if you name it", f.Shown(store))
	}
}

func (f *finder) noticeLocked(folder string) {
	f.notice("warning: %v; any store in it is left out", ReadError(f.Shown(folder), fs.ErrPermission))
}
