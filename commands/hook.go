package commands

import (
	"errors"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/claudecode"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/hook"
	"github.com/claude-memories/claude-memories/internal/jsonfile"
	"github.com/claude-memories/claude-memories/render"
)

func (inv *invocation) hookCommand() *cli.Command {
	var options hook.Options
	return &cli.Command{
		Name:  "hook",
		Usage: "answer a Claude Code hook with the topics that a prompt needs",
		Description: described(
			"It reads a UserPromptSubmit, SessionStart or PostToolUse event on standard input, and always exits 0.",
			`echo '{"hook_event_name": "UserPromptSubmit", "prompt": "roll back the deploy"}' | claude-memories hook`),
		Flags: []cli.Flag{
			memoryFlag(&options.Memory),
			// These two are not pathFlags: a plugin's variable can be empty, which must not cost the answer.
			&cli.StringFlag{
				Name: "state", Usage: "remember in `DIR` what a conversation has been pointed to",
				Destination: &options.State, TakesFile: true,
			},
			&cli.StringFlag{
				Name: "log", Usage: "append to the usage log `FILE`",
				Destination: &options.Log, TakesFile: true,
			},
		},
		Action: func(*cli.Context) error { return inv.answerHook(options) },
	}
}

func (inv *invocation) answerHook(options hook.Options) error {
	if isTerminal(inv.stdin) {
		return hint.Add(errors.New("it reads an event on standard input"), "see %s hook --help", programName)
	}
	event, err := readInput(inv, standardStream, jsonfile.Decode[claudecode.Event])
	if err != nil {
		return err
	}
	options.Workspace = inv.workspace
	options.Now = time.Now()
	reply, notices := hook.Answer(event, options)
	inv.sayNotices(notices)
	inv.printReply(reply)
	return nil
}

// reportHookError tells the user of an error through the agent, which shows no standard error after exit code 0.
func (inv *invocation) reportHookError(err error) {
	inv.printReply(hook.Failure(err))
}

func (inv *invocation) printReply(reply claudecode.Reply) {
	if reply != (claudecode.Reply{}) {
		_ = inv.print(render.JSONLines([]claudecode.Reply{reply})) // nobody is left to tell
	}
}
