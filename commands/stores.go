package commands

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/locate"
	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
)

var errNoStore = errors.New("no memory store was found")

// A store is a parsed store, and where it lies on disk.
type store struct {
	*parse.Store
	place locate.Place
}

// onDisk returns the absolute path of one of the store's files.
func (st store) onDisk(path string) string {
	return filepath.Join(st.place.Root, filepath.FromSlash(path))
}

// from returns the store with its paths spelled from an absolute folder.
func (st store) from(folder string) render.Source {
	return render.Source{Store: st.Store, PathOf: func(path string) string { return locate.Rel(folder, st.onDisk(path)) }}
}

func (s *session) open(place locate.Place, options parse.Options) (store, error) {
	options.Root = filepath.ToSlash(place.Root)
	if place.Checkout != "" {
		options.Checkout = os.DirFS(place.Checkout)
	}
	parsed, err := parse.Read(newProjectFS(place.Root), locate.Rel(place.Root, place.Memory), options)
	if err != nil {
		return store{}, fmt.Errorf("%s %w", s.shown(place.Memory), cause(err))
	}
	return store{parsed, place}, nil
}

// openAll reads every store at the paths, or without any, those that are found by default.
func (s *session) openAll(paths []string) ([]store, error) {
	places, err := s.places(paths)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		s.announce(places...)
	}
	stores := make([]store, len(places))
	for i, place := range places {
		if stores[i], err = s.open(place, parse.Options{}); err != nil {
			return nil, err
		}
	}
	return stores, nil
}

// openOne reads the store at path, or without one, the one that is found by default.
func (s *session) openOne(path string) (store, error) {
	place, err := s.onePlace(path)
	if err != nil {
		return store{}, err
	}
	return s.open(place, parse.Options{})
}

// openOperand reads the store that the command's only operand names, if it has one.
func (s *session) openOperand() (store, error) {
	path, err := s.oneOperand("PATH")
	if err != nil {
		return store{}, err
	}
	return s.openOne(path)
}

var errSeveralStores = errors.New("this command needs one store, and there are several")

func (s *session) onePlace(path string) (locate.Place, error) {
	var paths []string
	if path != "" {
		paths = []string{path}
	}
	places, err := s.places(paths)
	if err != nil {
		return locate.Place{}, err
	}
	if path == "" {
		places = s.orClaudeStore(places)
	}
	place, ok := locate.Main(places)
	if !ok {
		return place, hinted(errSeveralStores, "name one of them:\n%s", strings.Join(s.names(places), "\n"))
	}
	if path == "" {
		s.announce(place)
	}
	return place, nil
}

// orClaudeStore puts Claude Code's own store before those of subagents, unless the working directory is in one.
func (s *session) orClaudeStore(places []locate.Place) []locate.Place {
	for _, place := range places {
		if !claudecode.IsSubagentStore(place.Memory) || locate.Within(filepath.Dir(place.Memory), s.dir) {
			return places
		}
	}
	if own, found, _ := s.user().ClaudeStore(s.dir); found { // without it, the project's stores stand
		return []locate.Place{own}
	}
	return places
}

func (s *session) names(places []locate.Place) []string {
	names := make([]string, len(places))
	for i, place := range places {
		names[i] = s.shown(place.Memory)
	}
	return names
}

func (s *session) announce(places ...locate.Place) {
	s.say("Using %s", english.List(s.names(places), "and"))
}

func (s *session) places(paths []string) ([]locate.Place, error) {
	if len(paths) == 0 {
		return s.defaultPlaces()
	}
	var places []locate.Place
	for _, path := range paths {
		found, err := s.placesAt(path)
		if err != nil {
			return nil, err
		}
		for _, place := range found {
			if place = s.withCheckout(place); !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	return places, nil
}

// withCheckout lets Claude Code's own store link to the project's files, also when it is named by its path.
func (s *session) withCheckout(place locate.Place) locate.Place {
	if locate.Within(place.Root, s.dir) {
		return place
	}
	if own, _, _ := s.user().ClaudeStore(s.dir); own.Memory == place.Memory { // any other store stays as it is
		return own
	}
	return place
}

func (s *session) placesAt(typed string) ([]locate.Place, error) {
	path := s.absolute(typed)
	info, err := os.Stat(path)
	switch {
	case err != nil || typed == "":
		return nil, hinted(fileError(typed, err), "give a MEMORY.md, a topic file or a folder")
	case info.IsDir():
		if places := s.search(path); len(places) > 0 {
			return places, nil
		}
		return nil, hinted(fmt.Errorf("%w in %s", errNoStore, typed), "looked for %s", english.List(locate.Patterns, "and"))
	case filepath.Base(path) == claudecode.MemoryFile:
		return []locate.Place{locate.At(path)}, nil
	}
	if place, found := s.storeOfTopic(path); found {
		return []locate.Place{place}, nil
	}
	if extension := filepath.Ext(path); !markdown.HasExtension(path) && !slices.Contains([]string{"", ".markdown", ".txt"}, extension) {
		return nil, hinted(fmt.Errorf("%s is not Markdown, and lies in no store", typed), "give a MEMORY.md, a topic file or a folder")
	}
	s.say("%s is no topic of a store, so it is read as a MEMORY.md", typed)
	return []locate.Place{locate.At(path)}, nil
}

// storeOfTopic finds the store in whose folder a file lies, or else one of the project that refers to it.
func (s *session) storeOfTopic(file string) (locate.Place, bool) {
	place, inFolder, found := locate.Around(file)
	if inFolder {
		return place, true
	}
	var places []locate.Place
	if root, inGit := locate.WorkTree(locate.Real(filepath.Dir(file))); inGit {
		places = locate.In(root).Places
	} else if found {
		places = []locate.Place{place}
	}
	for _, place := range places {
		if st, err := s.open(place, parse.Options{}); err == nil && st.Topic(locate.Rel(place.Root, locate.Real(file))) != nil {
			return place, true
		}
	}
	return locate.Place{}, false
}

func (s *session) search(folder string) []locate.Place {
	found := locate.In(folder)
	for _, memory := range found.LinkedOut {
		s.say("%s is a link out of the project, and is read only if you name it", s.shown(memory))
	}
	return found.Places
}

// projectPlaces returns the stores of folder, or failing that of its project's root.
func (s *session) projectPlaces(folder string) []locate.Place {
	places := s.search(folder)
	if root := locate.ProjectOf(folder); len(places) == 0 && root != folder {
		return s.search(root)
	}
	return places
}

func (s *session) defaultPlaces() ([]locate.Place, error) {
	if places := s.projectPlaces(s.dir); len(places) > 0 {
		return places, nil
	}
	own, found, err := s.user().ClaudeStore(s.dir)
	if moved, ok := errors.AsType[*locate.MovedOutError](err); ok {
		return nil, hinted(fmt.Errorf("%w: %w", errNoStore, err), "if you trust that file, give the PATH: %s", shellWords(moved.Folder))
	}
	if found {
		return []locate.Place{own}, nil
	}
	tried := slices.Compact([]string{s.dir, locate.ProjectOf(s.dir)})
	hint := fmt.Sprintf("name one by its PATH. These were tried:\n%s\nin %s", english.List(locate.Patterns, "and"), english.List(tried, "and"))
	if own.Memory != "" {
		hint += "\nand Claude Code's own, " + own.Memory
	}
	return nil, hinted(errNoStore, "%s", hint)
}

// cause strips the operation and path from a system's error, since messages name the file their own way.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}
