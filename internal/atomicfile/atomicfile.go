// Package atomicfile replaces a file so that readers see the old content or the new, never a part.
package atomicfile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

const defaultMode = 0o666 // before the umask

// Write replaces the file at path, keeping its permissions, and creates its folder if needed.
// A failed write leaves the old file whole and no new one behind.
func Write(path string, data []byte) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	draft := filepath.Join(folder, fmt.Sprintf(".claude-memories-%x.tmp", rand.Uint64()))
	err := writeUnnamed(draft, data)
	if errors.Is(err, errors.ErrUnsupported) {
		err = writeNamed(draft, data)
	}
	if old, statErr := os.Stat(path); err == nil && statErr == nil {
		err = os.Chmod(draft, old.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // it may not exist, and the first error is the one to report
	}
	return err
}

func writeNamed(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, defaultMode)
	if err != nil {
		return err
	}
	if err := fill(file, data); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}

func fill(file *os.File, data []byte) error {
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Sync()
}

// Append adds whole lines to a log in one write, and creates it if needed.
// After a line that a crash has torn, it starts a new one.
func Append(path, lines string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	log, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, defaultMode)
	if err != nil {
		return err
	}
	last := []byte{'\n'}
	if info, err := log.Stat(); err == nil && info.Size() > 0 {
		_, _ = log.ReadAt(last, info.Size()-1) // if it fails, the line is taken to be whole
	}
	if last[0] != '\n' {
		lines = "\n" + lines
	}
	_, err = log.WriteString(lines)
	return errors.Join(err, log.Close())
}
