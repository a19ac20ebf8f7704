// Package hookstate remembers what a conversation has been shown.
//
// The state is one empty file, a mark, for each conversation and key. The file is named by their hashes.
// Creating a file is atomic, so two runs need no lock. There is no content to corrupt or to leak,
// and no session id can choose a path. The names are a stored format, which must never change.
package hookstate

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	suffix = ".seen"
	// maxMarks bounds the folder. Past it, the older half of the marks go.
	maxMarks = 1000
	lifetime = 30 * 24 * time.Hour
)

// Conversation is the state of one conversation. Many conversations share a folder.
type Conversation struct {
	Folder, SessionID string
}

// Has reports whether the conversation has a mark for a key.
func (c Conversation) Has(key string) bool {
	_, err := os.Lstat(c.pathOf(key))
	return err == nil
}

// Claim makes the mark for a key, and reports whether it is new. After an error, it counts as new.
func (c Conversation) Claim(key string) (isNew bool, err error) {
	if err := os.MkdirAll(c.Folder, 0o700); err != nil {
		return true, err
	}
	mark, err := os.OpenFile(c.pathOf(key), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	}
	if err != nil {
		return true, err
	}
	return true, mark.Close()
}

// Forget removes the conversation's marks.
func (c Conversation) Forget() error {
	prefix := c.prefix()
	isOthers := func(name string) bool { return !strings.HasPrefix(name, prefix) }
	return c.remove(slices.DeleteFunc(c.marks(), isOthers))
}

// Prune removes the marks of conversations long past, and keeps the folder from growing without end.
func (c Conversation) Prune(now time.Time) error {
	marks := c.marks()
	madeAt := make(map[string]time.Time, len(marks))
	for _, name := range marks {
		if info, err := os.Lstat(filepath.Join(c.Folder, name)); err == nil {
			madeAt[name] = info.ModTime()
		}
	}
	newestFirst := func(a, b string) int { return madeAt[b].Compare(madeAt[a]) }
	slices.SortFunc(marks, newestFirst)

	kept := len(marks)
	if kept > maxMarks {
		kept = maxMarks / 2
	}
	for kept > 0 && now.Sub(madeAt[marks[kept-1]]) > lifetime {
		kept--
	}
	return c.remove(marks[kept:])
}

// IsFull reports whether the folder has more marks than it should. It is much cheaper than [Conversation.Prune].
func (c Conversation) IsFull() bool {
	return len(c.marks()) > maxMarks
}

func (c Conversation) prefix() string { return hash(c.SessionID) + "-" }

func (c Conversation) pathOf(key string) string {
	return filepath.Join(c.Folder, c.prefix()+hash(key)+suffix)
}

func hash(text string) string {
	sum := fnv.New64a()
	sum.Write([]byte(text))
	return fmt.Sprintf("%016x", sum.Sum64())
}

// marks returns the names of every conversation's marks, and of no other file that the folder may have.
func (c Conversation) marks() []string {
	entries, _ := os.ReadDir(c.Folder) // Claim reports a folder that cannot be used
	length := len(filepath.Base(c.pathOf("")))
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); len(name) == length && strings.HasSuffix(name, suffix) {
			names = append(names, name)
		}
	}
	return names
}

func (c Conversation) remove(marks []string) error {
	for _, name := range marks {
		err := os.Remove(filepath.Join(c.Folder, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // another run may have removed it first
			return err
		}
	}
	return nil
}
