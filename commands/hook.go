package commands

import (
	"errors"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/hook"
	"github.com/claude-memories/claude-memories/internal/jsonfile"
	"github.com/claude-memories/claude-memories/render"
)

func (inv *invocation) hookCommand() *cli.Command {
	var options hook.Options
	return &cli.Command{
		Name:  "hook",
		Usage: "answer an agent's hook with the notes that a prompt or a tool call needs",
		Description: described(
			"It reads an event of Claude Code, Codex or Gemini CLI on standard input, and always exits 0.",
			`echo '{"hook_event_name": "UserPromptSubmit", "prompt": "roll back the deploy"}' | claude-memories hook`),
		Flags: []cli.Flag{
			memoryFlag(&options.Memory),
			optionalPathFlag("state", "remember in `DIR` what a conversation has been shown", &options.State),
			optionalPathFlag("log", "append to the usage log `FILE`", &options.Log),
		},
		Action: func(*cli.Context) error { return inv.answerHook(options) },
	}
}

// optionalPathFlag accepts an empty value, unlike pathFlag. A plugin's variable
// can be unset, and that must not cost the answer.
func optionalPathFlag(name, usage string, path *string) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, Destination: path, TakesFile: true}
}

func (inv *invocation) answerHook(options hook.Options) error {
	if isTerminal(inv.stdin) {
		return hint.Add(errors.New("it reads an event on standard input"), "see %s hook --help", programName)
	}
	event, err := readInput(inv, standardStream, jsonfile.Decode[hook.Event])
	if err != nil {
		return err
	}
	options.Workspace = inv.workspace
	options.Now = time.Now()
	inv.printReply(hook.Answer(event, options))
	return nil
}

// reportHookError tells the user of an error through the agent, which shows no standard error after exit code 0.
func (inv *invocation) reportHookError(err error) {
	inv.printReply(hook.Failure(err))
}

func (inv *invocation) printReply(reply hook.Reply) {
	if reply != (hook.Reply{}) {
		_ = inv.print(render.JSONLines([]hook.Reply{reply})) // nobody is left to tell
	}
}
