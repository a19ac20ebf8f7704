package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
)

// This file finds the stores at a path that the user typed.

const whatAPathIs = "give a MEMORY.md, a topic file or a folder"

// PlaceToStart returns where a new store would go, given a typed path at which FindOne failed with findErr.
// It reports false if the path cannot be meant as a new store, such as a mistyped topic file.
func (w Workspace) PlaceToStart(typed string, findErr error) (Place, bool) {
	path := w.Abs(typed)
	isAbsent := !diskpath.Exists(path)
	isNewFolder := isAbsent && !markdown.HasExtension(path)
	switch {
	case isAbsent && filepath.Base(path) == claudecode.MemoryFile:
	case isNewFolder || errors.Is(findErr, ErrNoStore):
		path = filepath.Join(path, claudecode.MemoryFile)
	default:
		return Place{}, false
	}
	place := newPlace(path)
	place.Agent = cmp.Or(w.Agent, place.Agent)
	return place, true
}

// atPath returns at least one place, or an error.
func (f *finder) atPath(typed string) ([]Place, error) {
	places, err := f.placesAt(typed)
	if err != nil {
		return nil, err
	}
	for i, place := range places {
		places[i] = f.withOwner(place)
	}
	if f.Agent == nil {
		return places, nil
	}
	if chosen := filter(places, f.isOfChosenAgent); len(chosen) > 0 {
		return chosen, nil
	}
	return f.readAsChosenAgents(places), nil
}

func (f *finder) placesAt(typed string) ([]Place, error) {
	path := f.Abs(typed)
	info, err := os.Stat(path)
	if typed == "" {
		err = fs.ErrNotExist
	}
	switch {
	case err != nil:
		return nil, hint.Add(ReadError(typed, err), whatAPathIs)
	case info.IsDir():
		return f.inNamedFolder(typed, path)
	case filepath.Base(path) == claudecode.MemoryFile:
		return []Place{trustedPlaceOf(indexFile{path: path})}, nil
	}
	if place, found := f.storeOfTopic(path); found {
		return []Place{place}, nil
	}
	return f.asIndexFile(typed, path)
}

// asIndexFile takes a file that is no topic of any store for a MEMORY.md by another name.
func (f *finder) asIndexFile(typed, path string) ([]Place, error) {
	if !mayBeMarkdown(path) {
		return nil, hint.Add(fmt.Errorf("%s is not Markdown, and lies in no store", typed), whatAPathIs)
	}
	// Each such file has all the others in its folder for topics, so the work grows with the square of their number.
	const maxInOneFolder = 20
	folder := filepath.Dir(path)
	f.standInIndexes[folder]++
	if f.standInIndexes[folder] > maxInOneFolder {
		err := fmt.Errorf("more than %d of the files in %s are topics of no store", maxInOneFolder, f.Shown(folder))
		return nil, hint.Add(err, "name only the index among them, or name the folder with --agent %s", agent.Plain)
	}
	if filepath.Base(path) != agent.PlainIndexFile {
		f.notice("%s is no topic of a store, so it is read as a MEMORY.md", typed)
	}
	return []Place{trustedPlaceOf(indexFile{path: path})}, nil
}

func (f *finder) inNamedFolder(typed, folder string) ([]Place, error) {
	if places := f.admitted(searchFolder(folder, true)); len(places) > 0 {
		return places, nil
	}
	if _, err := os.ReadDir(folder); err != nil {
		return nil, ReadError(typed, err)
	}
	// If the user says whose store this is, any folder of notes will do.
	if f.Agent != nil && f.Agent.Layout.IndexOptional && hasNote(folder, anyNote) {
		return []Place{placeOf(absentIndexIn(folder))}, nil
	}
	advice := "looked for " + searchPatterns()
	if f.Agent == nil && hasNote(folder, anyNote) {
		advice += "\nto read its notes as a store with no index, name the layout, as in --agent " + string(agent.Plain)
	}
	return nil, hint.Add(fmt.Errorf("%w in %s", ErrNoStore, typed), "%s", advice)
}

func mayBeMarkdown(path string) bool {
	return markdown.HasExtension(path) || slices.Contains([]string{"", ".markdown", ".txt"}, filepath.Ext(path))
}

// storeOfTopic finds the store in whose folder a file lies, or else a store of the project that refers to the file.
func (f *finder) storeOfTopic(file string) (Place, bool) {
	above, found := storeAbove(file)
	if above.holdsFile {
		return placeOf(above.index), true
	}
	root, inGit := WorkTree(diskpath.Real(filepath.Dir(file)))
	if !inGit && !found {
		return Place{}, false
	}
	if !inGit {
		root = filepath.Dir(above.index.path)
	}
	if f.topicOwners[root] == nil {
		f.topicOwners[root] = f.readTopicOwners(root)
	}
	place, found := f.topicOwners[root][diskpath.Real(file)]
	return place, found
}

// readTopicOwners reads the stores of a project, and returns the first store of each topic, by the topic's path.
func (f *finder) readTopicOwners(root string) map[string]Place {
	owners := map[string]Place{}
	var folders FolderCaches
	for _, place := range slices.Backward(searchFolder(root, false).places) {
		store, err := f.Open(place, parse.Options{Folders: folders.For(place)})
		if err != nil { // then it is not known to refer to anything
			continue
		}
		for _, topic := range store.Topics {
			owners[store.OnDisk(topic.Path)] = place
		}
	}
	return owners
}
