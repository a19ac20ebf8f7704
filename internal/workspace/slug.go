package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/claude-memories/claude-memories/internal/claudecode"
)

// A slugDecoder finds the folder that has a given slug, by listing the folders
// on the way to it. It lists each folder once. The zero value is ready to use.
type slugDecoder struct {
	// children holds the sub-folders of each folder that has been listed, by the slug of their name.
	children map[string]map[string][]string
}

// decode returns the folder with this slug, and true if it exists. Otherwise it guesses: the rest of the slug is
// taken for one name, in the deepest folder that does exist. It returns "" if it cannot even guess.
func (d *slugDecoder) decode(slug string) (folder string, exists bool) {
	top, rest, isPath := cutTop(slug)
	if !isPath || len(slug) > claudecode.MaxSlugLength { // a slug that was cut has lost its end
		return "", false
	}
	if rest == "" {
		return top, true
	}
	return d.below(top, rest)
}

// cutTop splits a slug into the folder at which its path starts, such as / or C:\, and the rest.
func cutTop(slug string) (top, rest string, isPath bool) {
	if runtime.GOOS != "windows" {
		rest, isPath = strings.CutPrefix(slug, "-")
		return "/", rest, isPath
	}
	drive, rest, found := strings.Cut(slug, "--")
	return drive + `:\`, rest, found && len(drive) == 1
}

func (d *slugDecoder) below(folder, rest string) (string, bool) {
	children, isListed := d.list(folder)
	if !isListed {
		return "", false
	}
	if matches := children[rest]; len(matches) > 0 {
		return matches[0], true
	}
	guess := filepath.Join(folder, rest)
	// Any hyphen may have been the separator after the name of a child.
	for end := range len(rest) {
		if rest[end] != '-' {
			continue
		}
		for _, child := range children[rest[:end]] {
			deeper, exists := d.below(child, rest[end+1:])
			if exists || deeper == "" {
				return deeper, exists
			}
			guess = deeper
		}
	}
	return guess, false
}

func (d *slugDecoder) list(folder string) (map[string][]string, bool) {
	if children, known := d.children[folder]; known {
		return children, true
	}
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrPermission) {
		return nil, false
	}
	children := map[string][]string{}
	for _, entry := range entries {
		if entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 {
			slug := claudecode.Slug(entry.Name())
			children[slug] = append(children[slug], filepath.Join(folder, entry.Name()))
		}
	}
	if d.children == nil {
		d.children = map[string]map[string][]string{}
	}
	d.children[folder] = children
	return children, true
}
