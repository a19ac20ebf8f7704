package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/parse"
)

// A Store is a parsed store, together with its place on disk.
type Store struct {
	*parse.Store
	Place Place
}

// OnDisk returns the absolute path of one of the store's files, given its path in the store.
func (s Store) OnDisk(path string) string {
	return filepath.Join(s.Place.Root, filepath.FromSlash(path))
}

// PathsFrom returns a function that spells the store's paths relative to folder.
func (s Store) PathsFrom(folder string) func(path string) string {
	return func(path string) string { return diskpath.Rel(folder, s.OnDisk(path)) }
}

// FolderCaches lets the stores of one project share the folders that they list, so that reading
// many of them takes linear time. The zero value is ready to use, by one goroutine at a time.
type FolderCaches struct {
	byProject map[[2]string]*parse.FolderCache
}

// For returns the value for [parse.Options.Folders] with which to open a place.
func (c *FolderCaches) For(place Place) *parse.FolderCache {
	if c.byProject == nil {
		c.byProject = map[[2]string]*parse.FolderCache{}
	}
	project := [2]string{place.Root, place.Checkout}
	if c.byProject[project] == nil {
		c.byProject[project] = &parse.FolderCache{}
	}
	return c.byProject[project]
}

// OpenNew is Open for a place from [Workspace.PlaceToStart]. A MEMORY.md that does not exist reads as an empty one.
func (w Workspace) OpenNew(place Place) (Store, error) {
	return w.Open(place, parse.Options{MayBeNew: true})
}

// Open reads the store at a place. It sets the options' Root, Home, Checkout and Layout itself.
func (w Workspace) Open(place Place, options parse.Options) (Store, error) {
	return w.OpenFrom(newProjectFS(place.Root), place, options)
}

// OpenFrom is Open for files that are not read from the disk, such as those in
// Git's index. The root of files stands for the place's Root.
func (w Workspace) OpenFrom(files fs.FS, place Place, options parse.Options) (Store, error) {
	options.Root = filepath.ToSlash(place.Root)
	if w.Env.Home != "" {
		options.Home = filepath.ToSlash(w.withoutLinks(w.Env.Home))
	}
	if place.Checkout != "" {
		options.Checkout = os.DirFS(place.Checkout)
	}
	if place.Agent != nil {
		layout := place.Agent.Layout
		layout.IndexOptional = place.NoIndex // an index that was found, and now cannot be read, is an error
		options.Layout = &layout
	}
	parsed, err := parse.Read(files, diskpath.Rel(place.Root, place.Memory), options)
	if err != nil {
		return Store{}, fmt.Errorf("%s %w", w.Shown(place.Name()), diskpath.Cause(err))
	}
	return Store{Store: parsed, Place: place}, nil
}
