package filetree

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"
)

// ErrNotRegular is the error for a folder, a pipe or a device, which is never opened.
var ErrNotRegular = errors.New("is not a regular file")

// Size returns the size of a file, or the reason why it cannot be read. It does not open the file.
// The error completes a sentence that starts with the file's name.
func (t *Tree) Size(file Node, limit int64) (int64, error) {
	if file.Err != nil {
		return 0, Explain(file.Err)
	}
	if !file.Mode.IsRegular() {
		return 0, ErrNotRegular
	}
	content, isKnown := t.contents[file.RealPath]
	if content.Err != nil {
		return 0, content.Err
	}
	size := int64(len(content.Text))
	if !isKnown {
		info, err := fs.Lstat(t.project, file.RealPath)
		if err != nil {
			return 0, Explain(err)
		}
		size = info.Size()
	}
	if size > limit {
		return 0, tooLarge(limit)
	}
	return size, nil
}

type copyBuffer [32 << 10]byte

var copyBuffers = sync.Pool{New: func() any { return new(copyBuffer) }}

// Read returns the content of a file for which Size has returned size. A file that has grown since is read to
// its end, unless that is past limit. The error completes a sentence that starts with the file's name.
func (t *Tree) Read(file Node, size, limit int64) (string, error) {
	if content, isKnown := t.contents[file.RealPath]; isKnown {
		return content.Text, content.Err
	}
	opened, err := t.project.Open(file.RealPath)
	if err != nil {
		return "", Explain(err)
	}
	defer func() { _ = opened.Close() }() // nothing was written, so nothing can be lost

	buffer, _ := copyBuffers.Get().(*copyBuffer)
	defer copyBuffers.Put(buffer)
	count, err := opened.Read(buffer[:])
	if err != nil && !errors.Is(err, io.EOF) {
		return "", Explain(err)
	}
	// Nearly every file ends here, at its expected size. Asking again only to see the end would cost a system call.
	if int64(count) == size && count < len(buffer) {
		return string(buffer[:count]), nil
	}

	var content strings.Builder
	content.Grow(int(size))
	content.Write(buffer[:count])
	if _, err := io.CopyBuffer(&content, io.LimitReader(opened, limit+1-int64(count)), buffer[:]); err != nil {
		return "", Explain(err)
	}
	if int64(content.Len()) > limit {
		return "", tooLarge(limit)
	}
	return content.String(), nil
}

func tooLarge(limit int64) error {
	return fmt.Errorf("is larger than the limit of %d MiB", limit>>20)
}

// Explain rewords an error of the system, so that it completes a sentence that starts with the file's name.
func Explain(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("does not exist")
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot be read: %w", failed.Err)
	}
	return err
}
