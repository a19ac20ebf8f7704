// Package hookstate remembers which topics a conversation has been pointed to.
//
// The state is one empty file for each conversation and topic, named by their
// hashes. Creating a file is atomic, so two runs need no lock; there is no
// content to corrupt; and no session id can choose a path.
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
	// mostMarks bounds the folder. Past it, the older half goes.
	mostMarks = 1000
	lifetime  = 30 * 24 * time.Hour
)

// Conversation is the state of one session, in a folder.
type Conversation struct {
	Folder, SessionID string
}

func hash(text string) string {
	sum := fnv.New64a()
	sum.Write([]byte(text))
	return fmt.Sprintf("%016x", sum.Sum64())
}

func (c Conversation) prefix() string { return hash(c.SessionID) + "-" }

// Claim records a topic, and reports whether it is new to the conversation. After an error it counts as new.
func (c Conversation) Claim(topic string) (bool, error) {
	if err := os.MkdirAll(c.Folder, 0o700); err != nil {
		return true, err
	}
	mark, err := os.OpenFile(filepath.Join(c.Folder, c.prefix()+hash(topic)+suffix), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	} else if err != nil {
		return true, err
	}
	return true, mark.Close()
}

// Forget drops what the conversation has been pointed to.
func (c Conversation) Forget() error {
	return c.remove(slices.DeleteFunc(c.marks(), func(mark fs.DirEntry) bool { return !strings.HasPrefix(mark.Name(), c.prefix()) }))
}

// Prune bounds the folder's size. With aged, it also drops the marks of conversations long past.
func (c Conversation) Prune(now time.Time, aged bool) error {
	marks := c.marks()
	if len(marks) <= mostMarks && !aged {
		return nil
	}
	made := make(map[string]time.Time, len(marks))
	for _, mark := range marks {
		if info, err := mark.Info(); err == nil {
			made[mark.Name()] = info.ModTime()
		}
	}
	slices.SortFunc(marks, func(a, b fs.DirEntry) int { return made[b.Name()].Compare(made[a.Name()]) })
	kept := len(marks)
	if kept > mostMarks {
		kept = mostMarks / 2
	}
	for kept > 0 && now.Sub(made[marks[kept-1].Name()]) > lifetime {
		kept--
	}
	return c.remove(marks[kept:])
}

// marks lists only our own files, since the folder may hold others.
func (c Conversation) marks() []fs.DirEntry {
	entries, _ := os.ReadDir(c.Folder) // Claim reports a folder that cannot be used
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return len(entry.Name()) != 2*len(hash(""))+len("-"+suffix) || !strings.HasSuffix(entry.Name(), suffix)
	})
}

func (c Conversation) remove(marks []fs.DirEntry) error {
	for _, mark := range marks {
		if err := os.Remove(filepath.Join(c.Folder, mark.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
