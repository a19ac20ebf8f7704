package commands

import (
	"fmt"
	"io"
	"os"

	"github.com/claude-memories/claude-memories/internal/diskpath"
	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/jsonfile"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

const (
	// standardStream is the file name that means standard input or output.
	standardStream = "-"
	// maxInputBytes limits every file that is not part of a store.
	maxInputBytes = jsonfile.MaxBytes
)

// readInput reads a file that the user named, or standard input, and passes it to decode.
// An error from decode must complete a sentence that starts with the file's name.
func readInput[Value any](inv *invocation, name string, decode func([]byte) (Value, error)) (Value, error) {
	var value Value
	data, err := inv.readBytes(name)
	if err != nil {
		return value, err
	}
	value, err = decode(data)
	if err != nil {
		return value, fmt.Errorf("%s %w", inputName(name), err)
	}
	return value, nil
}

// decodeText is the decoder of plain text, for readInput.
func decodeText(data []byte) (string, error) {
	return textfile.Decode(string(data))
}

// inputName names a file, or standard input, in a message.
func inputName(name string) string {
	if name == standardStream {
		return "standard input"
	}
	return name
}

func (inv *invocation) readBytes(name string) ([]byte, error) {
	input := inv.stdin
	if name != standardStream {
		file, err := inv.openNamed(name)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }() // it was only read
		input = file
	}
	if knownSize(input) > maxInputBytes {
		return nil, tooLarge(name)
	}
	data, err := io.ReadAll(io.LimitReader(input, maxInputBytes+1))
	if err != nil {
		return nil, workspace.ReadError(inputName(name), err)
	}
	if len(data) > maxInputBytes {
		return nil, tooLarge(name)
	}
	return data, nil
}

// openNamed opens a file that the user named, unless a stranger's branch may have made it a link to some other file.
func (inv *invocation) openNamed(name string) (*os.File, error) {
	path := inv.workspace.Abs(name)
	project := workspace.ProjectOf(inv.workspace.Dir)
	isUsersOwn := project == inv.workspace.Env.Home
	if !isUsersOwn && workspace.LeavesProject(project, path) {
		err := fmt.Errorf("%s leads out of the project through a symbolic link", name)
		return nil, hint.Add(err, "if you trust the link, name its target: %s", hint.Shell(diskpath.Real(path)))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, workspace.ReadError(name, err)
	}
	return file, nil
}

// knownSize returns the size of a regular file, and 0 for a pipe or any other stream.
func knownSize(input io.Reader) int64 {
	file, isFile := input.(*os.File)
	if !isFile {
		return 0
	}
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

func tooLarge(name string) error {
	return fmt.Errorf("%s is larger than the limit of %d MiB", inputName(name), maxInputBytes>>20)
}
