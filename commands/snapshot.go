package commands

import (
	"errors"
	"path/filepath"

	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/transcript"
	"github.com/claude-memories/claude-memories/parse"
)

var (
	errNoSnapshot = errors.New("there is no .deltamind/snapshot.json here or above")
	// errTranscript completes a sentence that starts with the file's name.
	errTranscript = errors.New("is the transcript of a conversation, not a DeltaMind snapshot")
)

// readSnapshot reads the snapshot that the command's operand names, or else the nearest one.
func (inv *invocation) readSnapshot() (*parse.Snapshot, error) {
	name, err := inv.snapshotName()
	if err != nil {
		return nil, err
	}
	snapshot, err := readInput(inv, name, decodeSnapshot)
	switch {
	case errors.Is(err, errTranscript):
		return nil, hint.Add(err, "to save what it settled, use %s suggest --note TEXT, "+
			"or ask your agent to use the remember skill", programName)
	case err != nil && filepath.Ext(name) == ".jsonl":
		// A transcript can be too large to be read at all.
		return nil, hint.Add(err, "a snapshot is a .json file. If this is a transcript, "+
			"save what it settled with %s suggest --note TEXT", programName)
	default:
		return snapshot, err
	}
}

func (inv *invocation) snapshotName() (string, error) {
	if len(inv.operands) > 0 {
		return inv.oneOperand("SNAPSHOT")
	}
	path, err := inv.workspace.Nearest(filepath.Join(".deltamind", "snapshot.json"))
	if err == nil && path == "" {
		err = errNoSnapshot
	}
	if err != nil {
		return "", hint.Add(err, "name a snapshot, or - for standard input")
	}
	name := inv.workspace.Shown(path)
	inv.say("Reading %s", name)
	return name, nil
}

func decodeSnapshot(data []byte) (*parse.Snapshot, error) {
	snapshot, err := parse.ReadSnapshot(data)
	if err != nil && transcript.Resembles(data) {
		return nil, errTranscript
	}
	return snapshot, err
}
