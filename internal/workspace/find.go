package workspace

import (
	"errors"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
)

// The errors of a search that callers tell apart, with [errors.Is].
var (
	ErrNoStore       = errors.New("no memory store was found")
	ErrSeveralStores = errors.New("this command needs one store, and there are several")
)

// FindAll returns every store at the paths that the user typed. With no paths it looks in the working
// directory and the project's root, and then for an agent's private store. The notices come with an error too.
func (w Workspace) FindAll(typed []string) ([]Place, []Notice, error) {
	return w.findMany(typed, func(places []Place) []Place { return places })
}

// FindPreferred is FindAll, but takes only the [Preferred] stores at each path.
func (w Workspace) FindPreferred(typed []string) ([]Place, []Notice, error) {
	return w.findMany(typed, Preferred)
}

func (w Workspace) findMany(typed []string, choose func([]Place) []Place) ([]Place, []Notice, error) {
	f := newFinder(w)
	if len(typed) == 0 {
		places, err := f.byDefault()
		places = choose(places)
		f.announce(places...)
		return places, f.notices, err
	}
	var places []Place
	for _, path := range typed {
		found, err := f.atPath(path)
		if err != nil {
			return nil, f.notices, err
		}
		places = append(places, choose(found)...)
	}
	places = distinct(places)
	f.announceLayouts(places...)
	return places, f.notices, nil
}

// FindOne is FindAll for a command that works on a single store. The typed path may be empty.
// If there are several stores, it takes the only [Preferred] one that is not a subagent's.
func (w Workspace) FindOne(typed string) (Place, []Notice, error) {
	f := newFinder(w)
	place, err := f.one(typed)
	switch {
	case err != nil:
	case typed == "":
		f.announce(place)
	default:
		f.announceLayouts(place)
	}
	return place, f.notices, err
}

func (f *finder) one(typed string) (Place, error) {
	if typed != "" {
		places, err := f.atPath(typed)
		if err != nil {
			return Place{}, err
		}
		return f.mainOf(Preferred(places))
	}
	places, err := f.byDefault()
	if err != nil {
		return Place{}, err
	}
	return f.mainOf(f.preferClaudeStoreToSubagents(Preferred(places)))
}

// mainOf returns the only place, or the only one that is not a subagent's.
func (f *finder) mainOf(places []Place) (Place, error) {
	main := places
	if len(places) > 1 {
		main = filter(places, func(place Place) bool { return place.Scope != Subagent })
	}
	if len(main) == 1 {
		return main[0], nil
	}
	advice := "name one of them"
	if slices.ContainsFunc(places, func(place Place) bool { return place.Agent != places[0].Agent }) {
		advice += ", or choose with --agent"
	}
	return Place{}, hint.Add(ErrSeveralStores, "%s:\n%s", advice, strings.Join(f.names(places), "\n"))
}

// preferClaudeStoreToSubagents returns Claude Code's own store if the project has only subagents' stores,
// unless the working directory is inside one of those.
func (f *finder) preferClaudeStoreToSubagents(places []Place) []Place {
	for _, place := range places {
		if place.Scope != Subagent || diskpath.Within(place.Folder(), f.Dir) {
			return places
		}
	}
	own, _ := f.claudeStore(f.Dir)
	if own.exists && own.place.hasMemoryFile() {
		return own.places()
	}
	return places
}
