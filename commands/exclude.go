package commands

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/urfave/cli/v2"

	"github.com/claude-memories/claude-memories/internal/hint"
	"github.com/claude-memories/claude-memories/internal/workspace"
)

// exclusions are the globs of --exclude, with forward slashes.
type exclusions []string

func (e *exclusions) flag() cli.Flag {
	add := func(_ *cli.Context, globs []string) error {
		for _, typed := range globs {
			glob := filepath.ToSlash(typed)
			if !doublestar.ValidatePattern(glob) {
				return hint.Add(fmt.Errorf("--exclude %s is not a valid glob", typed), "close each [ and {")
			}
			*e = append(*e, path.Clean(glob))
		}
		return nil
	}
	return &cli.StringSliceFlag{Name: "exclude", Usage: "drop the findings in files that match `GLOB`", Action: add}
}

// matcher returns a function that reports whether a glob matches one of a store's files, or a folder above it.
// A glob may be a bare name, an absolute path, or a path from the working directory, the store or the project.
func (e *exclusions) matcher(store workspace.Store, workingDir string) func(file string) bool {
	starts := []string{workingDir, store.Place.Folder(), store.OnDisk(store.Folder), store.Place.Root}
	matches := func(glob, file string) bool {
		switch {
		case filepath.IsAbs(glob):
			return globCovers(glob, filepath.ToSlash(store.OnDisk(file)))
		case !strings.Contains(glob, "/") && globCovers("**/"+glob, file):
			return true
		default:
			return slices.ContainsFunc(starts, func(start string) bool {
				return globCovers(glob, store.PathsFrom(start)(file))
			})
		}
	}
	return func(file string) bool {
		return slices.ContainsFunc(*e, func(glob string) bool { return matches(glob, file) })
	}
}

func globCovers(glob, file string) bool {
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}
