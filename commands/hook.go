package commands

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/jsonfile"
	"github.com/claude-memories/claude-memories/internal/locate"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/terminal"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
	"github.com/claude-memories/claude-memories/render"
)

type hook struct {
	*session
	memory, state, log string
	event              claudecode.Event
	// faults are what went wrong without costing the answer.
	faults []error
}

func (s *session) hookCommand() *cli.Command {
	run := &hook{session: s}
	return &cli.Command{
		Name:  "hook",
		Usage: "answer a Claude Code hook with the topics that a prompt needs",
		Description: described("It reads a UserPromptSubmit, SessionStart or PostToolUse event on standard input, and always exits 0.",
			`echo '{"hook_event_name": "UserPromptSubmit", "prompt": "roll back the deploy"}' | claude-memories hook`),
		Flags: []cli.Flag{
			memoryFlag(&run.memory),
			// A plugin's variable can be empty, which must not cost the answer.
			&cli.StringFlag{Name: "state", Usage: "remember in `DIR` what a conversation has been pointed to", Destination: &run.state, TakesFile: true},
			&cli.StringFlag{Name: "log", Usage: "append to the usage log `FILE`", Destination: &run.log, TakesFile: true},
		},
		Action: func(*cli.Context) error { return run.run() },
	}
}

func (s *session) reply(context *claudecode.Context, faults ...error) {
	reply := claudecode.Reply{Context: context}
	if err := cmp.Or(faults...); err != nil {
		reply.SystemMessage = fmt.Sprintf("%s hook: %v", programName, err)
		if failure, ok := errors.AsType[hintedError](err); ok {
			reply.SystemMessage += "; " + textfile.OneLine(failure.hint)
		}
		reply.SystemMessage = textfile.Head(terminal.Line(secret.Hide(reply.SystemMessage)), claudecode.MaxContextChars)
	}
	if reply != (claudecode.Reply{}) {
		_ = s.print(render.JSONLines([]claudecode.Reply{reply})) // nobody is left to tell
	}
}

func (h *hook) run() error {
	if isTerminal(h.stdin) {
		return hinted(errors.New("it reads an event on standard input"), "see %s hook --help", programName)
	}
	var err error
	if h.event, err = readInput(h.session, standardStream, jsonfile.Decode[claudecode.Event]); err != nil {
		return err
	}
	h.state, h.log = h.inProject(h.state), h.inProject(h.log)
	answer, err := h.answerer()
	if answer == nil {
		return err
	}
	place, found, err := h.findStore()
	if !found {
		return err
	}
	if h.event.Name == claudecode.PostToolUse && !locate.Within(place.Root, h.editedFile()) {
		return nil
	}
	st, err := h.open(place, parse.Options{})
	if err != nil {
		return err
	}
	lines := answer(st)
	h.reply(h.context(lines), h.faults...)
	return nil
}

// inProject keeps the agent's own `cd` from moving a relative path.
func (h *hook) inProject(path string) string {
	project := os.Getenv(claudecode.ProjectDirVariable)
	if project == "" || path == "" || path == standardStream {
		return path
	}
	return locate.From(h.absolute(project), path)
}

// findStore takes the store of a file that was written, else Claude Code's own, else the project's. Having none is no fault.
func (h *hook) findStore() (locate.Place, bool, error) {
	dir := locate.Real(h.absolute(cmp.Or(os.Getenv(claudecode.ProjectDirVariable), h.event.Dir, ".")))
	if h.memory != "" {
		// The agent's own `cd` must not move the store.
		if inProject := locate.From(dir, h.memory); locate.Exists(inProject) {
			h.memory = inProject
		}
		place, err := h.onePlace(h.memory)
		if errors.Is(err, errNoStore) {
			return place, false, nil
		}
		return place, err == nil, err
	}
	own, found, err := h.user().ClaudeStore(dir)
	if h.event.Name == claudecode.PostToolUse {
		if place, inFolder, _ := locate.Around(h.editedFile()); (inFolder || place.Memory == h.editedFile()) && place.Memory != own.Memory {
			return place, true, nil
		}
	}
	if found {
		return own, true, nil
	}
	// Without Git, a store further down belongs to some other project.
	_, inGit := locate.WorkTree(dir)
	places := slices.DeleteFunc(h.projectPlaces(dir), func(place locate.Place) bool {
		folder := locate.Rel(dir, filepath.Dir(place.Memory))
		return claudecode.IsSubagentStore(place.Memory) || !inGit && !slices.Contains([]string{".", "..", "memory", ".claude", ".claude/memory"}, folder)
	})
	if len(places) == 1 {
		return places[0], true, nil
	}
	if len(places) > 1 {
		err = errSeveralStores
	}
	if err == nil || h.event.Name != claudecode.SessionStart { // once a session is enough
		return locate.Place{}, false, nil
	}
	return locate.Place{}, false, hinted(err, "name the store with --memory")
}

// context keeps as many whole lines as Claude Code will take, and counts the rest.
func (h *hook) context(lines []string) *claudecode.Context {
	if len(lines) == 0 {
		return nil
	}
	for i, line := range lines {
		lines[i] = terminal.Line(line)
	}
	if fit := linesThatFit(lines); fit < len(lines) {
		lines = append(lines[:fit], fmt.Sprintf("(and %d more)", len(lines)-fit))
	}
	return &claudecode.Context{Event: h.event.Name, Text: strings.Join(lines, "\n")}
}

// linesThatFit leaves room for a count of the rest.
func linesThatFit(lines []string) int {
	const reserved = 100
	size := reserved
	for i, line := range lines {
		if size += textfile.Units(line) + len("\n"); size > claudecode.MaxContextChars {
			return i
		}
	}
	return len(lines)
}
