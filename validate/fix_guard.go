package validate

import (
	"cmp"
	"errors"
	"fmt"
	"sort"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/parse"
)

// A replacement is a fix: new text for a span of the problem's file.
type replacement struct {
	span parse.Span
	text string
	// newEntry, if it is not nil, makes this a different kind of fix, which adds an entry to MEMORY.md.
	newEntry *memfile.Addition
}

// A fixGuard turns the rules' fixes into edits, and refuses those that would do harm or could not be printed. Every
// fix passes through it, so no rule needs these checks of its own.
type fixGuard struct {
	store *parse.Store
	limit parse.Limit
	// room is nil until a fix changes MEMORY.md.
	room *room
}

// admit returns the edit that makes a fix. An error is a whole clause that says why the fix is not offered.
func (g *fixGuard) admit(file *parse.File, fix *replacement) (parse.Edit, error) {
	if g.store.Layout.Generated {
		agent := cmp.Or(g.store.Layout.AgentName, "the agent")
		return parse.Edit{}, fmt.Errorf("%s generates this store, and would overwrite the change", agent)
	}
	if fix.newEntry != nil {
		return g.admitEntry(*fix.newEntry)
	}

	edit, err := file.Replace(fix.span, fix.text)
	if err != nil {
		return parse.Edit{}, fmt.Errorf("the file %w", err)
	}
	if g.wouldShowSecret(file, edit) {
		return parse.Edit{}, errShowsSecret
	}
	// The agent does not load frontmatter, so a fix there takes no room.
	isLoaded := file == g.store.Memory && fix.span.Start >= file.Frontmatter.End
	if isLoaded && !g.roomInMemory().takeForRepair(file.At(fix.span), fix.text) {
		return parse.Edit{}, g.noRoom()
	}
	return edit, nil
}

func (g *fixGuard) admitEntry(entry memfile.Addition) (parse.Edit, error) {
	if g.wouldShowSecret(g.store.Memory, entry.Edit) {
		return parse.Edit{}, errShowsSecret
	}
	if !g.roomInMemory().takeForEntry(entry.Text) {
		return parse.Edit{}, g.noRoom()
	}
	return entry.Edit, nil
}

var errShowsSecret = errors.New("it would show a secret on a nearby line, so remove that first")

// wouldShowSecret reports whether a secret lies on the lines that a patch shows around an edit.
func (g *fixGuard) wouldShowSecret(file *parse.File, edit parse.Edit) bool {
	const contextLines = 3
	if len(file.Secrets) == 0 {
		return false
	}
	start, end := g.store.Locate(edit)
	firstShown, lastShown := start.Line-contextLines, end.Line+contextLines

	next := sort.Search(len(file.Secrets), func(i int) bool {
		return file.Position(file.Secrets[i].Span.End).Line >= firstShown
	})
	return next < len(file.Secrets) && file.Position(file.Secrets[next].Span.Start).Line <= lastShown
}

func (g *fixGuard) roomInMemory() *room {
	if g.room == nil {
		g.room = measureRoom(g.store, g.limit)
	}
	return g.room
}

func (g *fixGuard) noRoom() error {
	return fmt.Errorf("%s is too full; %srun claude-memories compact --fix",
		indexName(g.store), stepBeforeCompacting(g.store.Memory))
}
