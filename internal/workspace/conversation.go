package workspace

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/agent"
	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/hint"
)

// A Conversation is an agent at work.
type Conversation struct {
	// Agent is the agent that is at work. If it is empty, it is Claude Code.
	Agent agent.ID
	// Project is the folder in which the agent was started.
	Project string
	// Dir is the agent's working directory now, which may be in another work tree of the project. It may be empty.
	Dir string
	// Subagent is the type of the subagent that is at work, if one is.
	Subagent string
	// Thorough lifts the limit on how many folders are searched for a store that is not in a usual folder.
	// It suits an event that comes once a prompt, but not one that comes with every tool call.
	Thorough bool
	// isInNoHurry makes the search thorough even beside a private store. It suits a command that a person runs.
	isInNoHurry bool
}

// maxNamesListed bounds a search that is not thorough, however large the project is.
const maxNamesListed = 300

// sampleFolders may hold a store that is only an example, or a test's input.
var sampleFolders = []string{"example", "examples", "fixtures", "samples", "template", "templates", "test", "tests"}

// FindForConversation returns every store that applies to a conversation: the subagent's own, then the
// project's, and then the agent's private one. Memory that the user has switched off is left out.
// Having no store is no error. The notices say why a store was left out.
func (w Workspace) FindForConversation(conversation Conversation) ([]Place, []Notice) {
	f := newFinder(w)
	places := f.forConversation(conversation)
	return places, f.notices
}

// FindForTask returns the stores that a conversation in the working directory would have. If it
// would have none, or if the working directory is inside some other store, it returns what FindOne does.
func (w Workspace) FindForTask() ([]Place, []Notice, error) {
	f := newFinder(w)
	places, err := f.forTask()
	f.announce(places...)
	return places, f.notices, err
}

func (f *finder) forTask() ([]Place, error) {
	conversation := Conversation{Project: f.Dir, Thorough: true, isInNoHurry: true}
	if f.Agent != nil {
		conversation.Agent = f.Agent.ID
	}
	// With --agent, only a private store of that agent shows that its conversation is meant.
	usesConversation := f.Agent == nil || f.ownStore(f.Agent.ID, f.Dir).exists
	if usesConversation {
		places := f.forConversation(conversation)
		enclosing, inStore := StoreHolding(filepath.Join(f.Dir, "any note.md"))
		isEnclosing := func(place Place) bool { return place.Memory == enclosing.Memory }
		inOtherStore := inStore && !slices.ContainsFunc(places, isEnclosing)
		if len(places) > 0 && !inOtherStore {
			return f.withOnlyMemoryFile(places), nil
		}
	}
	place, err := f.one("")
	if err != nil {
		return nil, err
	}
	if own, settings := f.claudeStore(f.Dir); settings.isOff && own.place.Memory == place.Memory {
		err := fmt.Errorf("%w: Claude Code's memory is switched off", ErrNoStore)
		return nil, hint.Add(err, "to use it all the same, give --memory %s", hint.Shell(place.Folder()))
	}
	return []Place{place}, nil
}

// withOnlyMemoryFile adds the store with the project's only MEMORY.md, such as a subagent's, if the stores of a
// conversation have none. Every other command that needs one store takes that one.
func (f *finder) withOnlyMemoryFile(places []Place) []Place {
	if f.Agent != nil || slices.ContainsFunc(places, Place.hasMemoryFile) {
		return places
	}
	only := filter(f.inProject(f.Dir), Place.hasMemoryFile)
	if len(only) != 1 {
		return places
	}
	return append(only, places...)
}

func (f *finder) forConversation(conversation Conversation) []Place {
	start := f.withoutLinks(f.Abs(cmp.Or(conversation.Project, conversation.Dir, ".")))
	id := cmp.Or(conversation.Agent, agent.ClaudeCode)
	if id != agent.ClaudeCode {
		own := f.ownStore(id, start)
		return distinct(append(f.sharedStores(start, conversation, own), own.places()...))
	}

	own, settings := f.claudeStore(start)
	if settings.movedOut != nil {
		f.notice("%v; if you trust that file, name the store with --memory", settings.movedOut)
	}
	f.usedAnyway = own.place.Name()
	// The settings may have put Claude Code's own store in the project, and it counts only once.
	isOther := func(place Place) bool { return place.Memory != own.place.Memory }
	shared := filter(f.sharedStores(start, conversation, own), isOther)
	if settings.isOff {
		return shared
	}
	return distinct(slices.Concat(f.subagentStores(start, conversation.Subagent), shared, own.places()))
}

// sharedStores returns the project's stores, from the nearest folder that has any.
func (f *finder) sharedStores(start string, conversation Conversation, own privateStore) []Place {
	root, inGit := WorkTree(start)
	if !inGit { // then a store further down belongs to some other project
		return f.inUsualFolders(start)
	}
	folders := slices.Compact([]string{start, root})
	if worktree, moved := f.otherWorkTree(root, conversation.Dir); moved {
		folders = slices.Insert(folders, 0, worktree)
	}
	var withoutMemoryFile []Place
	for _, folder := range folders {
		places := f.inUsualFolders(folder)
		if !slices.ContainsFunc(places, Place.hasMemoryFile) {
			places = append(f.furtherDown(folder, conversation, own), places...)
		}
		if slices.ContainsFunc(places, Place.hasMemoryFile) {
			return Preferred(places)
		}
		if withoutMemoryFile == nil {
			withoutMemoryFile = places
		}
	}
	return withoutMemoryFile
}

// otherWorkTree returns the work tree around dir, if it is another work tree of the repository at root.
func (f *finder) otherWorkTree(root, dir string) (string, bool) {
	if dir == "" || dir == root {
		return "", false
	}
	worktree, inGit := WorkTree(f.withoutLinks(f.Abs(dir)))
	return worktree, inGit && worktree != root && MainCheckout(worktree) == MainCheckout(root)
}

// inUsualFolders returns the preferred stores of a folder, without listing that folder.
func (f *finder) inUsualFolders(folder string) []Place {
	root, inGit := WorkTree(folder)
	if !inGit {
		root = projectAbove(folder)
	}
	folders := append([]string{folder}, usualFolders(folder)...)
	if inGit {
		folders = append(folders, matchingFolders(folder, "docs/"+claudecode.MemoryFolder)...)
	}
	places := f.admitted(admit(indexesOf(folders), root, inGit))
	return Preferred(filter(places, func(place Place) bool {
		isPageAboutMemory := place.Agent.ID == agent.Plain && place.Folder() != root && !isUsualFolder(place.Folder())
		return place.Scope == Shared && !isPageAboutMemory
	}))
}

// furtherDown returns the store below a folder of a Git work tree, if there is exactly one.
func (f *finder) furtherDown(folder string, conversation Conversation, own privateStore) []Place {
	// Most projects with a private store have no other, and should not pay for a full search at each prompt.
	maxNames := maxNamesListed
	needsFullSearch := conversation.Thorough && !own.exists
	if needsFullSearch || conversation.isInNoHurry {
		maxNames = noLimit
	}
	places := f.admitted(admit(memoryFilesBelow(folder, maxNames), ProjectOf(folder), true))
	places = filter(places, func(place Place) bool {
		topFolder, _, _ := strings.Cut(diskpath.Rel(folder, place.Memory), "/")
		isSample := own.exists && slices.Contains(sampleFolders, topFolder)
		return place.Scope == Shared && !isSample
	})
	if len(places) <= 1 {
		return places
	}
	if !own.exists { // otherwise the conversation has its memory, and these may be anything
		f.notice("there are several stores, and none is in a usual folder: %s; name the store with --memory",
			english.List(f.names(places), "and"))
	}
	return nil
}

// subagentStores returns the stores of one type of subagent: in the project, and then in the user's home.
func (f *finder) subagentStores(start, agentType string) []Place {
	if agentType == "" {
		return nil
	}
	root := ProjectOf(start)
	config := f.agentFolder(agent.ClaudeCode)
	var places []Place
	for _, project := range slices.Compact([]string{start, root}) {
		for _, folder := range claudecode.SubagentStores(project, config, agentType) {
			isUsers := config != "" && diskpath.Within(config, folder)
			store := privateStoreAt(folder, agent.ClaudeCode)
			if store.exists && !isUsers && LeavesProject(root, filepath.Join(folder, claudecode.MemoryFile)) {
				f.noticeLinkOut(folder)
				continue
			}
			store.place.Scope = Subagent
			places = append(places, store.places()...)
		}
	}
	return places
}
