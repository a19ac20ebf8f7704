package history

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A transcriptFile is a transcript on disk.
type transcriptFile struct {
	path string
	size int64
}

// A listing holds the transcripts of all stores.
type listing struct {
	files []transcriptFile
	// inFolder maps each folder to the indexes in files of its transcripts.
	inFolder map[string][]int
	problems []Problem
}

func listTranscripts(stores []Store) *listing {
	found := &listing{inFolder: map[string][]int{}}
	for _, store := range stores {
		for _, folder := range store.Folders {
			_, isListed := found.inFolder[folder]
			if !isListed {
				found.addFolder(folder)
			}
		}
	}
	return found
}

// addFolder lists the conversations in a folder, and those of their subagents below it.
func (l *listing) addFolder(folder string) {
	l.inFolder[folder] = nil
	// The walk cannot fail, because the callback records each error and carries on.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, err error) error {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err == nil && isTranscript(name) {
			err = l.addFile(folder, path)
		}
		// A project may have no transcripts, and Claude Code may delete an old one at any time.
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			l.problems = append(l.problems, unreadable(path, err))
		}
		return nil
	})
}

func (l *listing) addFile(folder, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	// Opening a named pipe would block.
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	l.inFolder[folder] = append(l.inFolder[folder], len(l.files))
	l.files = append(l.files, transcriptFile{path: path, size: info.Size()})
	return nil
}

// isTranscript takes a path within a project's folder. Other JSON Lines files can lie below that folder, such as a
// log in the memory store.
func isTranscript(name string) bool {
	if !strings.HasSuffix(name, ".jsonl") {
		return false
	}
	return !strings.Contains(name, "/") || strings.HasPrefix(filepath.Base(name), "agent-")
}

func unreadable(path string, err error) Problem {
	// The path is reported separately.
	pathError, hasPath := errors.AsType[*fs.PathError](err)
	if hasPath {
		err = pathError.Err
	}
	return Problem{Path: path, Reason: "cannot be read: " + err.Error()}
}
