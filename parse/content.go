package parse

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"
)

// Limits, far above any real store.
const (
	maxMemoryBytes = 4 << 20
	maxTopicBytes  = 16 << 20
	maxStoreBytes  = 1 << 30
	maxStoreFiles  = 100_000
)

var errNotRegular = errors.New("is not a regular file")

func tooLarge(limit int64) error {
	return fmt.Errorf("is larger than the limit of %d MiB", limit>>20)
}

// size returns the size of a file that may be read, or the reason why it may not.
func (t *tree) size(file node, limit int64) (int64, error) {
	if file.err != nil {
		return 0, describe(file.err)
	}
	if !file.mode.IsRegular() {
		return 0, errNotRegular
	}
	content, inOverlay := t.overlay[file.realPath]
	size := int64(len(content))
	if !inOverlay {
		info, err := fs.Lstat(t.project, file.realPath)
		if err != nil {
			return 0, describe(err)
		}
		size = info.Size()
	}
	if size > limit {
		return 0, tooLarge(limit)
	}
	return size, nil
}

var buffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// content reads a file whose size is known. One that has grown since is read to its end, within limit.
func (t *tree) content(file node, size, limit int64) (string, error) {
	if content, ok := t.overlay[file.realPath]; ok {
		return content, nil
	}
	opened, err := t.project.Open(file.realPath)
	if err != nil {
		return "", describe(err)
	}
	defer func() { _ = opened.Close() }() // it was only read

	buffer, _ := buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	var content strings.Builder
	content.Grow(int(size))
	if _, err := io.CopyBuffer(&content, io.LimitReader(opened, limit+1), buffer[:]); err != nil {
		return "", describe(err)
	}
	if int64(content.Len()) > limit {
		return "", tooLarge(limit)
	}
	return content.String(), nil
}

// describe rewords a system's error to follow a file's name.
func describe(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("does not exist")
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot be read: %w", failed.Err)
	}
	return err
}
