package commands

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/parse"
)

// readSnapshot reads the one that the command's operand names, or the nearest.
func (inv *invocation) readSnapshot() (*parse.Snapshot, error) {
	name, err := inv.oneOperand("SNAPSHOT")
	if err != nil {
		return nil, err
	}
	if len(inv.operands) == 0 {
		path, err := inv.workspace.Nearest(filepath.Join(".deltamind", "snapshot.json"))
		if path == "" {
			return nil, hint.Add(cmp.Or(err, errors.New("there is no .deltamind/snapshot.json here or above")), "name a snapshot, or - for standard input")
		}
		name = inv.workspace.Shown(path)
		inv.say("Reading %s", name)
	}
	return readInput(inv, name, parse.ReadSnapshot)
}
