package commands

import (
	"errors"
	"fmt"
	"io"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/hook"
	"github.com/claude-memories/claude-memories/internal/transcript"
	"github.com/claude-memories/claude-memories/internal/workspace"
	"github.com/claude-memories/claude-memories/render"
	"github.com/claude-memories/claude-memories/route"
)

// replayTranscript is plan --transcript.
func (r *planRun) replayTranscript() error {
	hasOtherWork := len(r.operands) > 0 || r.hasCalls()
	hasOtherOptions := r.table != "" || r.layers || r.options != route.Options{Matcher: route.Ranked}
	if hasOtherWork || hasOtherOptions {
		err := errors.New("--transcript replays the hook, which takes no task and no options of its own")
		return hint.Add(err, "beside it, give only --memory, --agent or --format")
	}
	input, err := r.openTranscript()
	if err != nil {
		return err
	}
	defer func() { _ = input.Close() }() // it was only read
	stores, err := r.openStores()
	if err != nil {
		return err
	}

	name := inputName(r.transcript)
	reader := transcript.NewReader(input)
	replay := hook.ReplayTranscript(reader.Steps(), stores)
	if err := reader.Err(); err != nil {
		return workspace.ReadError(name, err)
	}
	if replay.Prompts+replay.Calls == 0 {
		err := fmt.Errorf("%s has no prompt and no tool call", name)
		return hint.Add(err, "give a Claude Code transcript, such as ~/.claude/projects/PROJECT/SESSION.jsonl")
	}
	if skipped := reader.Skipped(); skipped.Count > 0 {
		r.say("%s:%d: warning: passed over %s that cannot be read",
			name, skipped.FirstLine, english.Count(skipped.Count, "line"))
	}
	if r.format == formatJSON {
		return r.print(render.JSON(replay))
	}
	return r.print(replay.Text(name, r.workspace.Shown))
}

// openTranscript opens the transcript as a stream, since one can be far larger than any other input.
func (r *planRun) openTranscript() (io.ReadCloser, error) {
	if r.transcript == standardStream {
		return io.NopCloser(r.stdin), nil
	}
	return r.openNamed(r.transcript)
}
