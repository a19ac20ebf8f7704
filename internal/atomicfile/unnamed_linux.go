package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// writeUnnamed gives the file its name only once it is whole, so that a killed process leaves no part behind.
func writeUnnamed(path string, data []byte) error {
	file, err := os.OpenFile(filepath.Dir(path), os.O_WRONLY|unix.O_TMPFILE, defaultMode)
	if err != nil {
		return errors.ErrUnsupported
	}
	defer func() { _ = file.Close() }() // fill has synced it
	if err := fill(file, data); err != nil {
		return err
	}
	handle := fmt.Sprintf("/proc/self/fd/%d", file.Fd())
	if unix.Linkat(unix.AT_FDCWD, handle, unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW) != nil {
		return errors.ErrUnsupported
	}
	return nil
}
