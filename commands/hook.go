package commands

import (
	"cmp"
	"errors"
	"fmt"
	"os"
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

// runHook turns every failure into a message, because any exit code but 0 can erase the user's prompt.
func (s *session) runHook() {
	defer func() {
		if fault := recover(); fault != nil {
			s.reply(nil, fmt.Errorf("an internal fault: %v", fault))
		}
	}()
	if err := s.run(); err != nil {
		s.reply(nil, err)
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
	if len(h.operands) > 0 || isTerminal(h.stdin) {
		return hinted(errors.New("it takes no argument, and reads an event on standard input"), "see %s hook --help", programName)
	}
	var err error
	if h.event, err = readInput(h.session, standardStream, jsonfile.Decode[claudecode.Event]); err != nil {
		return err
	}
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

// findStore prefers Claude Code's own store to the project's. Having none is no fault.
func (h *hook) findStore() (locate.Place, bool, error) {
	dir := locate.Real(h.absolute(cmp.Or(os.Getenv(claudecode.ProjectDirVariable), h.event.Dir, ".")))
	if h.memory != "" {
		// The agent's own `cd` must not move the store.
		if inProject := locate.From(dir, h.memory); locate.Exists(inProject) {
			h.memory = inProject
		}
		place, err := h.onePlace(h.memory)
		return place, err == nil, err
	}
	own, found, err := h.user().ClaudeMemory(dir)
	if found {
		return locate.At(own), true, nil
	}
	places := h.projectPlaces(dir)
	if place, ok := locate.Main(places); ok {
		return place, true, nil
	}
	if h.event.Name != claudecode.SessionStart { // once a session is enough
		return locate.Place{}, false, nil
	}
	if err == nil && len(places) > 0 && !claudecode.IsSubagentStore(places[0].Memory) {
		err = errSeveralStores
	}
	if err != nil {
		err = hinted(err, "name the store with --memory")
	}
	return locate.Place{}, false, err
}

// context keeps as many whole lines as Claude Code will take.
func (h *hook) context(lines []string) *claudecode.Context {
	var kept []string
	size := 0
	for _, line := range lines {
		line = terminal.Line(line)
		if size += textfile.Units(line) + len("\n"); size > claudecode.MaxContextChars {
			break
		}
		kept = append(kept, line)
	}
	if len(kept) == 0 {
		return nil
	}
	return &claudecode.Context{Event: h.event.Name, Text: strings.Join(kept, "\n")}
}
