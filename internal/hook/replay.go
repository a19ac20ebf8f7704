package hook

import (
	"cmp"
	"encoding/json"
	"iter"
	"strings"

	"github.com/claude-memories/claude-memories/internal/recall"
	"github.com/claude-memories/claude-memories/internal/secret"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/transcript"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

// ReplayTranscript returns what the hook would recall at each step of a transcript, from the
// stores as they are now. It keeps only the steps that recall something, and writes no state.
func ReplayTranscript(steps iter.Seq[transcript.Step], stores []workspace.Store) Replay {
	r := replayer{memory: newMemory(stores), records: map[speaker]memoryRecord{}}
	replay := Replay{Steps: []ReplayedStep{}}
	for step := range steps {
		switch step.Kind {
		case transcript.Prompt:
			replay.Prompts++
		case transcript.ToolCall:
			replay.Calls++
		default:
		}
		if replayed := r.replay(step); len(replayed.Notes) > 0 {
			replay.Steps = append(replay.Steps, replayed)
		}
	}
	return replay
}

// A speaker is the main agent, or one of its subagents. Each has a context of its own.
type speaker struct {
	isSubagent bool
	id         string
}

type replayer struct {
	memory  memory
	records map[speaker]memoryRecord
	// firstDir is taken for the project, since a transcript may come from another machine.
	firstDir  string
	lastReply string
}

func (r *replayer) replay(step transcript.Step) ReplayedStep {
	who := speaker{isSubagent: step.Subagent, id: step.AgentID}
	if r.records[who] == nil || step.Kind == transcript.Compaction {
		r.records[who] = memoryRecord{}
	}
	r.firstDir = cmp.Or(r.firstDir, step.Dir)

	moment, replayed, isAboutWork := r.momentOf(step, r.records[who])
	if !isAboutWork {
		return ReplayedStep{}
	}
	answer := compose(r.memory, r.memory.library.Recall(moment), r.records[who], step.Kind == transcript.ToolCall)
	replayed.Line, replayed.Subagent, replayed.Paused = step.Line, step.Subagent, answer.pauses
	for _, i := range answer.items {
		replayed.Notes = append(replayed.Notes, ReplayedNote{
			Path:   i.note.path,
			Reason: i.pick.Reason,
			Quoted: i.isQuoted(),
		})
	}
	return replayed
}

func (r *replayer) momentOf(step transcript.Step, seen record) (recall.Moment, ReplayedStep, bool) {
	site := site{roots: rootsOf(r.firstDir, step.Dir)}
	switch step.Kind {
	case transcript.Reply:
		r.lastReply = offerIn(step.Text)
	case transcript.Prompt:
		moment := recall.Moment{Prompt: secret.Hide(step.Text)}
		if onlyAgrees(step.Text) {
			moment.Offer = r.lastReply
		}
		return moment, ReplayedStep{Kind: PromptStep, Text: glimpse(step.Text)}, true
	case transcript.FailedCall:
		moment := recall.Moment{Error: site.withoutRoots(secret.Hide(step.Text))}
		return moment, ReplayedStep{Kind: FailureStep, Text: glimpse(step.Text)}, true
	case transcript.ToolCall:
		r.lastReply = ""
		var input ToolInput
		_ = json.Unmarshal(step.Input, &input) // a call whose input cannot be read recalls nothing
		if r.memory.has(input.file()) {
			seen.claim(input.file(), shown)
			break
		}
		moment, isAboutWork := site.momentOfCall(step.Tool, input)
		text := glimpse(cmp.Or(input.Command, moment.File, input.Skill, input.Description))
		return moment, ReplayedStep{Kind: CallStep, Tool: step.Tool, Text: text}, isAboutWork
	default:
	}
	return recall.Moment{}, ReplayedStep{}, false
}

// rootsOf returns the folders that a step's paths are relative to. The project is preferred to a folder in it.
func rootsOf(firstDir, dir string) []string {
	var roots []string
	for _, folder := range []string{firstDir, dir} {
		if folder != "" {
			roots = append(roots, strings.TrimSuffix(strings.ReplaceAll(folder, `\`, "/"), "/"))
		}
	}
	if strings.Contains(dir, "worktrees") && len(roots) == 2 {
		roots[0], roots[1] = roots[1], roots[0] // a worktree in the project's folder is a root of its own
	}
	return roots
}

// glimpse returns the start of a text, on one line and with no secret in it.
func glimpse(text string) string {
	const maxRead, maxShown = 4 << 10, 80
	return textfile.Shorten(textfile.OneLine(secret.Hide(textfile.Head(text, maxRead))), maxShown)
}
