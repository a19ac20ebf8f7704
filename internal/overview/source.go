package overview

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/plainyaml"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/parse"
)

const programName = "claude-memories"

// Source is a parsed store, with the facts about it that come from outside its files.
type Source struct {
	Parsed *parse.Store
	// PathOf turns a path of the store into the one to show.
	PathOf func(path string) string
	// Name tells the store from the user's other stores, as in "~/src/shop". Title is its short form, as in "shop".
	Name, Title string
	// Project and Stranded are as in [Store].
	Project  string
	Stranded bool
	// Changed maps the path of each file to the time of its last change, if that is known.
	Changed  map[string]time.Time
	Commands Commands
}

// Commands are shell commands that act on one store.
type Commands struct {
	// Validate lists the findings, and Fix applies their fixes.
	Validate, Fix string
	// Compact makes room in the index file.
	Compact string
}

// Viewpoint says how the paths in an overview are spelled, and which outside facts it needs.
type Viewpoint struct {
	Workspace workspace.Workspace
	// IsGlobal is true for an overview of all of the user's stores, whose paths are absolute.
	// Otherwise they are relative to the working directory.
	IsGlobal bool
	// IsForPeople is true if no program reads the paths, so that one in the home folder may start with "~/".
	IsForPeople bool
	// ShowsTimes is true if the overview needs [Source.Changed], which costs a system call for each file.
	ShowsTimes bool
}

// Sources gathers the outside facts about each store. It is the only function of this package that looks at the disk.
func (v Viewpoint) Sources(stores []workspace.Store) []Source {
	storesOfProject := map[string]int{}
	for _, store := range stores {
		storesOfProject[store.Place.Project]++
	}
	sources := make([]Source, len(stores))
	for i, store := range stores {
		place := store.Place
		name, title := v.withTilde(place.Project), filepath.Base(place.Project)
		if place.Project == "" {
			name = v.withTilde(place.Folder())
			title = name
		}
		suffix := ""
		if place.Project != "" && storesOfProject[place.Project] > 1 {
			suffix = " (" + roleInProject(place) + ")"
		}
		sources[i] = Source{
			Parsed:   store.Store,
			PathOf:   func(path string) string { return v.spell(store.OnDisk(path)) },
			Name:     name + suffix,
			Title:    title + suffix,
			Project:  v.spell(place.Project),
			Stranded: place.Stranded,
			Commands: v.commandsFor(store),
		}
		if v.ShowsTimes {
			sources[i].Changed = timesOfChange(store)
		}
	}
	return sources
}

// roleInProject tells a store from the other stores of its project.
func roleInProject(place workspace.Place) string {
	switch {
	case place.Scope == workspace.Private:
		return "private"
	case place.Scope == workspace.Subagent:
		return filepath.Base(place.Folder())
	case place.Folder() == place.Project:
		return filepath.Base(place.Memory)
	default:
		return diskpath.Rel(place.Project, place.Folder())
	}
}

// spell returns an absolute path as the overview shows it.
func (v Viewpoint) spell(path string) string {
	switch {
	case path == "":
		return ""
	case v.IsGlobal && v.IsForPeople:
		return v.withTilde(path)
	case v.IsGlobal:
		return path
	case v.IsForPeople:
		return v.Workspace.Listed(path)
	default:
		return diskpath.Rel(v.Workspace.Dir, path)
	}
}

func (v Viewpoint) withTilde(path string) string {
	home := v.Workspace.Env.Home
	switch {
	case home == "" || path == "" || !diskpath.Within(home, path):
		return path
	case path == home:
		return "~"
	default:
		return "~/" + diskpath.Rel(home, path)
	}
}

// commandsFor returns commands that work in any folder for a global overview, and else in the working directory.
func (v Viewpoint) commandsFor(store workspace.Store) Commands {
	command := func(name, path string, flags ...string) string {
		if v.Workspace.Agent != nil {
			flags = append(flags, "--agent", string(v.Workspace.Agent.ID))
		}
		return hint.Shell(slices.Concat([]string{programName, name, path}, flags)...)
	}
	// A patch names files from the working directory, and Git applies it only to files below that directory.
	folder, prefix := v.Workspace.Dir, ""
	if v.IsGlobal || !holdsStore(folder, store) {
		folder = store.Place.Folder()
		if !holdsStore(folder, store) {
			folder = store.Place.Root
		}
		prefix = hint.Shell("cd", v.typed(folder)) + " && "
	}
	path := diskpath.Rel(folder, store.Place.Name())
	return Commands{
		Validate: command("validate", v.typed(store.Place.Name())),
		Fix:      prefix + command("validate", path, "--format", "diff") + " | git apply",
		Compact:  prefix + command("compact", path) + " | git apply",
	}
}

// typed returns an absolute path as it should be typed in a command.
func (v Viewpoint) typed(path string) string {
	if v.IsGlobal {
		return path
	}
	return v.Workspace.Typed(path)
}

func holdsStore(folder string, store workspace.Store) bool {
	isOutside := func(topic *parse.Topic) bool { return !diskpath.Within(folder, store.OnDisk(topic.Path)) }
	return diskpath.Within(folder, store.Place.Memory) && !slices.ContainsFunc(store.Topics, isOutside)
}

// timesOfChange prefers the date in a file's frontmatter to the file system's, which a clone or a copy resets.
func timesOfChange(store workspace.Store) map[string]time.Time {
	files := []*parse.File{store.Memory}
	for _, topic := range store.Topics {
		files = append(files, topic.File)
	}
	times := make(map[string]time.Time, len(files))
	for _, file := range files {
		if declared, isValid := plainyaml.Time(file.Frontmatter.Modified); isValid {
			times[file.Path] = declared.UTC().Truncate(time.Second)
			continue
		}
		info, err := os.Stat(store.OnDisk(file.Path))
		if err == nil {
			times[file.Path] = info.ModTime().UTC().Truncate(time.Second)
		}
	}
	return times
}
