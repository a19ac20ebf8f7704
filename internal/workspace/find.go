package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/markdown"
)

// The errors of a search that callers tell apart, with [errors.Is].
var (
	ErrNoStore       = errors.New("no memory store was found")
	ErrSeveralStores = errors.New("this command needs one store, and there are several")
)

const whatAPathIs = "give a MEMORY.md, a topic file or a folder"

// FindAll returns every store at the paths that the user typed. With no paths it looks in the working directory,
// then in the project's root, and then for Claude Code's own store. The notices come with an error too.
func (w Workspace) FindAll(typed []string) ([]Place, []Notice, error) {
	f := finder{Workspace: w}
	if len(typed) > 0 {
		places, err := f.atPaths(typed)
		return places, f.notices, err
	}
	places, err := f.byDefault()
	if err == nil {
		f.announce(places...)
	}
	return places, f.notices, err
}

// FindOne is FindAll for a command that works on a single store. The typed path may be empty.
// If there are several stores, it takes the only one that is not a subagent's.
func (w Workspace) FindOne(typed string) (Place, []Notice, error) {
	f := finder{Workspace: w}
	place, err := f.one(typed)
	return place, f.notices, err
}

// PlaceToStart returns where a new store would go, given a typed path at which FindOne failed with findErr.
// It reports false if the path cannot be meant as a new store, such as a mistyped topic file.
func (w Workspace) PlaceToStart(typed string, findErr error) (Place, bool) {
	path := w.Abs(typed)
	isAbsent := !diskpath.Exists(path)
	isNewFolder := isAbsent && !markdown.HasExtension(path)
	switch {
	case isAbsent && filepath.Base(path) == claudecode.MemoryFile:
		return newPlace(path), true
	case isNewFolder || errors.Is(findErr, ErrNoStore):
		return newPlace(filepath.Join(path, claudecode.MemoryFile)), true
	default:
		return Place{}, false
	}
}

// A finder carries out one search, and collects its notices.
type finder struct {
	Workspace
	notices []Notice
}

func (f *finder) notice(format string, values ...any) {
	f.notices = append(f.notices, noticef(format, values...))
}

// announce names the stores that were chosen without a path.
func (f *finder) announce(places ...Place) {
	f.notice("Using %s", english.List(f.names(places), "and"))
}

func (f *finder) names(places []Place) []string {
	names := make([]string, len(places))
	for i, place := range places {
		names[i] = f.Shown(place.Memory)
	}
	return names
}

func (f *finder) one(typed string) (Place, error) {
	if typed != "" {
		places, err := f.atPaths([]string{typed})
		if err != nil {
			return Place{}, err
		}
		return f.mainOf(places)
	}
	places, err := f.byDefault()
	if err != nil {
		return Place{}, err
	}
	place, err := f.mainOf(f.preferClaudeStoreToSubagents(places))
	if err == nil {
		f.announce(place)
	}
	return place, err
}

// mainOf returns the only place, or the only one that is not a subagent's.
func (f *finder) mainOf(places []Place) (Place, error) {
	main := places
	if len(places) > 1 {
		main = slices.DeleteFunc(slices.Clone(places), Place.isSubagents)
	}
	if len(main) != 1 {
		return Place{}, hint.Add(ErrSeveralStores, "name one of them:\n%s", strings.Join(f.names(places), "\n"))
	}
	return main[0], nil
}

// preferClaudeStoreToSubagents returns Claude Code's own store if the project has only subagents' stores,
// unless the working directory is inside one of those.
func (f *finder) preferClaudeStoreToSubagents(places []Place) []Place {
	for _, place := range places {
		if !place.isSubagents() || diskpath.Within(place.Folder(), f.Dir) {
			return places
		}
	}
	if own, found, _ := f.claudeStore(f.Dir); found { // if it cannot be found, the project's stores stand
		return []Place{own}
	}
	return places
}

func (f *finder) byDefault() ([]Place, error) {
	if places := f.inProject(f.Dir); len(places) > 0 {
		return places, nil
	}
	own, found, err := f.claudeStore(f.Dir)
	if moved, ok := errors.AsType[*movedOutError](err); ok {
		err = fmt.Errorf("%w: %w", ErrNoStore, err)
		return nil, hint.Add(err, "if you trust that file, give the PATH: %s", hint.Shell(moved.folder))
	}
	if found {
		return []Place{own}, nil
	}
	folders := slices.Compact([]string{f.Dir, ProjectOf(f.Dir)})
	tried := english.List(searchPatterns, "and") + "\nin " + english.List(folders, "and")
	if own.Memory != "" {
		tried += "\nand Claude Code's own, " + own.Memory
	}
	return nil, hint.Add(ErrNoStore, "name one by its PATH. These were tried:\n%s", tried)
}

// inProject returns the stores of folder or, if it has none, those of its project's root.
func (f *finder) inProject(folder string) []Place {
	places := f.inFolder(folder)
	if root := ProjectOf(folder); len(places) == 0 && root != folder {
		return f.inFolder(root)
	}
	return places
}

func (f *finder) inFolder(folder string) []Place {
	result := searchFolder(folder)
	for _, memory := range result.linkedOut {
		f.notice("%s is a link out of the project, and is read only if you name it", f.Shown(memory))
	}
	return result.places
}

func (f *finder) atPaths(typed []string) ([]Place, error) {
	var places []Place
	seen := map[Place]bool{}
	for _, path := range typed {
		found, err := f.atPath(path)
		if err != nil {
			return nil, err
		}
		for _, place := range found {
			place = f.withCheckout(place)
			if !seen[place] {
				seen[place] = true
				places = append(places, place)
			}
		}
	}
	return places, nil
}

// withCheckout lets Claude Code's own store link to the project's files even when the user names it by its path.
func (f *finder) withCheckout(place Place) Place {
	if diskpath.Within(place.Root, f.Dir) {
		return place
	}
	if own, _, _ := f.claudeStore(f.Dir); own.Memory == place.Memory {
		return own
	}
	return place
}

func (f *finder) atPath(typed string) ([]Place, error) {
	path := f.Abs(typed)
	info, err := os.Stat(path)
	if typed == "" {
		err = fs.ErrNotExist
	}
	switch {
	case err != nil:
		return nil, hint.Add(ReadError(typed, err), whatAPathIs)
	case info.IsDir():
		if places := f.inFolder(path); len(places) > 0 {
			return places, nil
		}
		err = fmt.Errorf("%w in %s", ErrNoStore, typed)
		return nil, hint.Add(err, "looked for %s", english.List(searchPatterns, "and"))
	case filepath.Base(path) == claudecode.MemoryFile:
		return []Place{trustedPlaceOf(path)}, nil
	}
	if place, found := f.storeOfTopic(path); found {
		return []Place{place}, nil
	}
	if !mayBeMarkdown(path) {
		return nil, hint.Add(fmt.Errorf("%s is not Markdown, and lies in no store", typed), whatAPathIs)
	}
	f.notice("%s is no topic of a store, so it is read as a MEMORY.md", typed)
	return []Place{trustedPlaceOf(path)}, nil
}

func mayBeMarkdown(path string) bool {
	return markdown.HasExtension(path) || slices.Contains([]string{"", ".markdown", ".txt"}, filepath.Ext(path))
}

// storeOfTopic finds the store in whose folder a file lies, or else a store of the project that refers to the file.
func (f *finder) storeOfTopic(file string) (Place, bool) {
	above, found := storeAbove(file)
	if above.holdsFile {
		return above.place, true
	}
	var candidates []Place
	if root, inGit := WorkTree(diskpath.Real(filepath.Dir(file))); inGit {
		candidates = searchFolder(root).places
	} else if found {
		candidates = []Place{above.place}
	}
	for _, place := range candidates {
		store, err := f.Open(place)
		if err == nil && store.Topic(diskpath.Rel(place.Root, diskpath.Real(file))) != nil {
			return place, true
		}
	}
	return Place{}, false
}
