package commands

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/atomicfile"
	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

// An output is a file that a command is about to create or replace.
type output struct {
	// name is for messages.
	name string
	// path is absolute, and has no symbolic link in it.
	path string
	// old is the file's present text, which is empty if the file does not exist.
	old string
}

// outputAt refuses a path that leaves the project through a symbolic link, and anything that is not a text file.
func (inv *invocation) outputAt(path, project string) (output, error) {
	out := output{name: inv.workspace.Shown(path), path: diskpath.Real(path)}
	if workspace.LeavesProject(project, path) {
		err := fmt.Errorf("%s leads out of the project through a symbolic link", out.name)
		return out, hint.Add(err, "remove the link, or name another file with --out")
	}
	info, err := os.Lstat(out.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return out, nil
	case err != nil:
		return out, out.writeError(err)
	case !info.Mode().IsRegular():
		return out, hint.Add(fmt.Errorf("%s is not a regular file", out.name), "name a file, or - for standard output")
	}
	out.old, err = readInput(inv, out.name, decodeText)
	return out, err
}

// oldTable returns the index that the file holds now, which is empty for a new file.
// It fails if the file is anything else, so that nothing but an index is ever replaced.
func (o output) oldTable() (index.Table, error) {
	table, err := o.decodeTable()
	if err != nil {
		const advice = "only an index is ever replaced: delete the file, or name another with --out"
		return table, hint.Add(fmt.Errorf("%s %w", o.name, err), advice)
	}
	return table, nil
}

func (o output) decodeTable() (index.Table, error) {
	if o.old == "" && filepath.Ext(o.path) == ".md" {
		return index.Table{}, errors.New("would be taken for a memory file")
	}
	if o.old == "" {
		return index.Table{}, nil
	}
	table, err := index.ReadTable([]byte(o.old))
	if err == nil && table.Version == "" {
		return table, errors.New(`is not a LoadoutIndex: it has no "version"`)
	}
	return table, err
}

// write replaces the file, unless it already has this text.
func (o output) write(text string) error {
	if o.old == text {
		return nil
	}
	if err := atomicfile.Write(o.path, []byte(text)); err != nil {
		return o.writeError(err)
	}
	return nil
}

func (o output) writeError(err error) error {
	return fmt.Errorf("%s cannot be written: %w", o.name, diskpath.Cause(err))
}
