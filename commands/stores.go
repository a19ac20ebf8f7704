package commands

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
)

// A storeUse says how a command treats the stores that it opens. The zero value suits most commands.
type storeUse struct {
	// offersAll gives the command the flag --all. It must open its stores with openAll.
	offersAll bool
	// reportsUnreadable is true if the command names unreadable topics itself, so that no warning is needed.
	reportsUnreadable bool
	// writesIntoStores keeps the command to the preferred stores, so that
	// its files do not turn up unasked in the store of a second agent.
	writesIntoStores bool
}

// A storeChoice holds which stores the running command is to open, and how.
type storeChoice struct {
	storeUse
	// all is the flag --all.
	all bool
	// readOptions are passed on to package parse. A command may set them before it opens a store.
	readOptions parse.Options
	// skipped holds the error of each store that could not be read, and was passed over.
	skipped []error
	folders workspace.FolderCaches
}

// memoryFlag names the store, for a command whose operands are something else.
func memoryFlag(path *string) cli.Flag {
	return pathFlag("memory", "use the store at `PATH`", path)
}

// withStores adds the flags that choose stores to a command that opens any.
func (inv *invocation) withStores(command *cli.Command, use storeUse) *cli.Command {
	if use.offersAll {
		const usage = "take every store that you have, in every project and for every agent"
		command.Flags = append(command.Flags, switchFlag("all", usage, &inv.all))
	}
	var chosen agent.ID
	command.Flags = append(command.Flags,
		choiceFlag("agent", "use the stores and the layout of `AGENT`", &chosen, agent.IDs()...))
	run := command.Action
	command.Action = func(c *cli.Context) error {
		inv.storeUse = use
		inv.workspace.Agent = agent.Get(chosen)
		return run(c)
	}
	return command
}

// openAll reads every store at the typed paths. With no paths, it reads those that are found by default.
func (inv *invocation) openAll(typed []string) ([]workspace.Store, error) {
	return inv.openAllWith(typed, inv.open)
}

// An opener reads the store at a place.
type opener func(workspace.Place) (workspace.Store, error)

// openAllWith is openAll for a command that reads a store in its own way.
func (inv *invocation) openAllWith(typed []string, open opener) ([]workspace.Store, error) {
	places, notices, err := inv.findAll(typed)
	inv.sayNotices(notices)
	if err != nil {
		return nil, err
	}
	return inv.openEach(places, open, inv.all)
}

func (inv *invocation) findAll(typed []string) ([]workspace.Place, []workspace.Notice, error) {
	switch {
	case inv.all && len(typed) > 0:
		err := fmt.Errorf("--all and %s both say which stores to take", hint.Shell(typed[0]))
		return nil, nil, hint.Add(err, "give one of them")
	case inv.all:
		return inv.workspace.FindEverywhere()
	case inv.writesIntoStores:
		return inv.workspace.FindPreferred(typed)
	default:
		return inv.workspace.FindAll(typed)
	}
}

// openForConversation reads the stores that the hook would use in the working directory.
func (inv *invocation) openForConversation() ([]workspace.Store, error) {
	places, notices, err := inv.workspace.FindForTask()
	inv.sayNotices(notices)
	if err != nil {
		return nil, err
	}
	return inv.openEach(places, inv.open, len(places) > 1)
}

// openEach reads the stores at places. With keepGoing, one that cannot be read is named and passed over.
func (inv *invocation) openEach(places []workspace.Place, open opener, keepGoing bool) ([]workspace.Store, error) {
	var stores []workspace.Store
	for _, place := range places {
		store, err := open(place)
		switch {
		case err == nil:
			stores = append(stores, store)
		case keepGoing:
			inv.say("warning: %v; that store is left out", err)
			inv.skipped = append(inv.skipped, err)
		default:
			return nil, err
		}
	}
	if len(stores) == 0 {
		return nil, errors.New("no store could be read")
	}
	return stores, nil
}

// openOperand reads the store that the command's only operand names, or else the one that is found by default.
func (inv *invocation) openOperand() (workspace.Store, error) {
	typed, err := inv.oneOperand("PATH")
	if err != nil {
		return workspace.Store{}, err
	}
	return inv.openOne(typed)
}

// openOne reads the store at the typed path. If that is empty, it reads the one that is found by default.
func (inv *invocation) openOne(typed string) (workspace.Store, error) {
	place, err := inv.findOne(typed)
	if err != nil {
		return workspace.Store{}, err
	}
	return inv.open(place)
}

func (inv *invocation) findOne(typed string) (workspace.Place, error) {
	place, notices, err := inv.workspace.FindOne(typed)
	inv.sayNotices(notices)
	return place, err
}

// open reads the store at a place, and warns of what it could not read in it.
func (inv *invocation) open(place workspace.Place) (workspace.Store, error) {
	options := inv.readOptions
	options.Folders = inv.folders.For(place)
	store, err := inv.workspace.Open(place, options)
	if err == nil && !inv.reportsUnreadable {
		inv.warnOfUnreadable(store)
	}
	return store, err
}

func (inv *invocation) warnOfUnreadable(store workspace.Store) {
	const maxNamed = 10
	for i, file := range store.Unreadable {
		if i == maxNamed {
			inv.say("warning: %s more cannot be read; `%s validate` lists them",
				english.Number(len(store.Unreadable)-i), programName)
			return
		}
		inv.say("warning: %s %s; it is left out", inv.workspace.Shown(store.OnDisk(file.Path)), file.Reason)
	}
}

// source returns a store for rendering, with its paths relative to the working directory.
func (inv *invocation) source(store workspace.Store) render.Source {
	return sourceFrom(inv.workspace.Dir, store)
}

// textSource is source for output that only people read, in which a path may start with "~/".
func (inv *invocation) textSource(store workspace.Store) render.Source {
	pathOf := func(path string) string { return inv.workspace.Listed(store.OnDisk(path)) }
	return render.Source{Store: store.Store, PathOf: pathOf}
}

// sourceFrom returns a store for rendering, with its paths relative to folder.
func sourceFrom(folder string, store workspace.Store) render.Source {
	return render.Source{Store: store.Store, PathOf: store.PathsFrom(folder)}
}
