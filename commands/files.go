package commands

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/claude-memories/claude-memories/index"
	"github.com/claude-memories/claude-memories/internal/atomicfile"
	"github.com/claude-memories/claude-memories/internal/jsonfile"
	"github.com/claude-memories/claude-memories/internal/locate"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

const (
	// standardStream names standard input or output.
	standardStream = "-"
	// maxInputBytes bounds every file that is not part of a store.
	maxInputBytes = jsonfile.MaxBytes
)

var errTooLarge = fmt.Errorf("is larger than the limit of %d MiB", maxInputBytes>>20)

// readInput reads a file that the user named, or standard input, and hands it to a reader of its format.
func readInput[Value any](s *session, name string, read func([]byte) (Value, error)) (Value, error) {
	var value Value
	data, err := s.readBytes(name)
	if err != nil {
		return value, err
	}
	if value, err = read(data); err != nil {
		return value, fmt.Errorf("%s %w", inputName(name), err)
	}
	return value, nil
}

func inputName(name string) string {
	if name == standardStream {
		return "standard input"
	}
	return name
}

func (s *session) readBytes(name string) ([]byte, error) {
	file := s.stdin
	if name != standardStream {
		var err error
		if file, err = os.Open(s.absolute(name)); err != nil {
			return nil, fileError(name, err)
		}
		defer func() { _ = file.Close() }() // it was only read
	}
	if info, err := file.Stat(); err == nil && info.Size() > maxInputBytes {
		return nil, fmt.Errorf("%s %w", inputName(name), errTooLarge)
	}
	data, err := io.ReadAll(io.LimitReader(file, maxInputBytes+1))
	if err != nil {
		return nil, fileError(inputName(name), err)
	}
	if len(data) > maxInputBytes {
		return nil, fmt.Errorf("%s %w", inputName(name), errTooLarge)
	}
	return data, nil
}

func fileError(name string, err error) error {
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s does not exist", shellWords(name))
	}
	return fmt.Errorf("%s cannot be read: %w", name, cause(err))
}

// An output is a file that a command is about to replace.
type output struct {
	// name is for messages, and path has no symbolic link in it.
	name, path string
	// old is its present text, which is empty if it does not exist.
	old string
}

// outputAt refuses a path in the project that a symbolic link leads out of it, and anything that is not a text file.
func (s *session) outputAt(path, project string) (output, error) {
	out := output{name: s.shown(path), path: locate.Real(path)}
	if locate.Within(project, path) && (!locate.Within(project, out.path) || out.path != path && locate.Within(filepath.Join(project, ".git"), out.path)) {
		return out, hinted(fmt.Errorf("%s leads out of the project through a symbolic link", out.name), "remove the link, or name another file with --out")
	}
	info, err := os.Lstat(out.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return out, nil
	case err != nil:
		return out, fmt.Errorf("%s cannot be written: %w", out.name, cause(err))
	case !info.Mode().IsRegular():
		return out, hinted(fmt.Errorf("%s is not a regular file", out.name), "name a file, or - for standard output")
	}
	out.old, err = readInput(s, out.name, func(data []byte) (string, error) { return textfile.Decode(string(data)) })
	return out, err
}

// table returns the table that the output holds now. It is an error for it to hold anything else.
func (o output) table() (index.Table, error) {
	if o.old == "" && filepath.Ext(o.path) != ".md" {
		return index.Table{}, nil
	}
	table, err := index.ReadTable([]byte(o.old))
	if o.old == "" {
		err = errors.New("would be taken for a memory file")
	} else if err == nil && table.Version == "" {
		err = errors.New(`is not a LoadoutIndex: it has no "version"`)
	}
	if err != nil {
		return table, hinted(fmt.Errorf("%s %w", o.name, err), "only an index is ever replaced: delete the file, or name another with --out")
	}
	return table, nil
}

// write replaces the file, unless it already holds text.
func (o output) write(text string) error {
	if o.old == text {
		return nil
	}
	if err := atomicfile.Write(o.path, []byte(text)); err != nil {
		return fmt.Errorf("%s cannot be written: %w", o.name, cause(err))
	}
	return nil
}
