package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/english"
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

// A finder carries out one search. It collects the notices, and remembers what it has read.
type finder struct {
	Workspace
	notices []Notice
	noticed map[Notice]bool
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
		if rival := rivalOf(place.Folder()); rival != nil && place.Scope == Shared {
			f.notice("warning: %s fits the layouts of both %s and %s; say which with --agent %s or --agent %s",
				f.Shown(place.Name()), place.Agent.Layout.Agent, rival.Layout.Agent, place.Agent.ID, rival.ID)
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
		return " (" + place.Agent.Layout.Agent + ")"
	case place.NoIndex:
		return " (" + place.Agent.Layout.Agent + ", with no MEMORY.md)"
	default:
		return ""
	}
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

// byDefault returns the stores that a command works on if the user names none.
func (f *finder) byDefault() ([]Place, error) {
	if _, err := os.Stat(f.Dir); err != nil {
		err = fmt.Errorf("the working directory, %s, cannot be reached: %w", f.Dir, diskpath.Cause(err))
		return nil, hint.Add(err, "change to another, or name the store by its absolute path")
	}
	places := f.inProject(f.Dir)
	if f.Agent != nil {
		places = f.ofChosenAgent(places)
	} else if !slices.ContainsFunc(places, Place.hasMemoryFile) {
		places = f.withPrivateStore(places)
	}
	if len(places) == 0 {
		return nil, f.noStoreError()
	}
	return places, nil
}

// withPrivateStore adds an agent's own store to those of a project that has no MEMORY.md.
func (f *finder) withPrivateStore(places []Place) []Place {
	own, settings := f.claudeStore(f.Dir)
	places = distinct(append(own.places(), places...))
	if len(places) > 0 || settings.movedOut != nil {
		return places
	}
	if gemini := f.geminiStore(f.Dir); gemini.exists {
		return gemini.places()
	}
	// Codex's store serves every project, so it must not hide that this one has lost its own.
	if codex := f.userWideStore(agent.Codex); codex.exists && f.adoptionAdvice() == "" {
		return codex.places()
	}
	return nil
}

// ofChosenAgent returns the chosen agent's stores in the project, or else its private store.
// If it has neither, the project's stores are read by its conventions.
func (f *finder) ofChosenAgent(inProject []Place) []Place {
	if chosen := filter(inProject, f.isOfChosenAgent); len(chosen) > 0 {
		return chosen
	}
	if own := f.ownStore(f.Agent.ID, f.Dir); own.exists {
		return own.places()
	}
	return f.readAsChosenAgents(inProject)
}

func (f *finder) isOfChosenAgent(place Place) bool {
	return place.Agent == f.Agent
}

// readAsChosenAgents gives the preferred places the layout of the chosen agent.
func (f *finder) readAsChosenAgents(places []Place) []Place {
	places = slices.Clone(Preferred(places))
	for i, place := range places {
		if filepath.Base(place.Folder()) == f.Agent.Layout.TopicFolder { // then the store is the folder above
			above, found := indexNamed(filepath.Dir(place.Folder()), claudecode.MemoryFile)
			above.absent = !found
			place = placeOf(above)
		}
		place.Agent = f.Agent
		places[i] = place
	}
	return places
}

// noStoreError says where a search without a path has looked, and what the user can do.
func (f *finder) noStoreError() error {
	if settings := f.claudeSettings(f.Dir); settings.movedOut != nil {
		err := fmt.Errorf("%w: %w", ErrNoStore, settings.movedOut)
		return hint.Add(err, "if you trust that file, give the PATH: %s", hint.Shell(settings.movedOut.folder))
	}
	folders := slices.Compact([]string{f.Dir, ProjectOf(f.Dir)})
	lines := []string{
		"name one by its PATH, with --agent if its layout is not recognised. These were tried:",
		searchPatterns(),
		"in " + english.List(folders, "and"),
	}
	agentsTried := []agent.ID{agent.ClaudeCode, agent.Gemini, agent.Codex}
	if f.Agent != nil {
		agentsTried = []agent.ID{f.Agent.ID}
	}
	for _, id := range agentsTried {
		if own := f.ownStore(id, f.Dir); own.folder != "" && !own.exists {
			lines = append(lines, fmt.Sprintf("and %s's own, %s", agent.Get(id).Layout.Agent, own.folder))
		}
	}
	if advice := f.adoptionAdvice(); advice != "" {
		lines = append(lines, advice)
	}
	return hint.Add(ErrNoStore, "%s", strings.Join(lines, "\n"))
}

// inProject returns the stores of folder and, unless one of those has a MEMORY.md, those of its project's root.
func (f *finder) inProject(folder string) []Place {
	places := f.admitted(searchFolder(folder, false))
	root := ProjectOf(folder)
	if root == folder || slices.ContainsFunc(places, Place.hasMemoryFile) {
		return places
	}
	inRoot := f.admitted(searchFolder(root, false))
	if len(places) > 0 { // the nearer stores win over all but a MEMORY.md
		inRoot = filter(inRoot, Place.hasMemoryFile)
	}
	return distinct(append(inRoot, places...))
}

// admitted returns the places of a search, and gives a notice for each store that was left alone.
func (f *finder) admitted(result searchResult) []Place {
	for _, name := range result.linkedOut {
		f.notice("%s is a link out of the project, and is read only if you name it", f.Shown(name))
	}
	return result.places
}
