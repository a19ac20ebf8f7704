package trigger

import (
	"errors"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxAlternatives bounds the expansions of a glob's braces, each of which is tried in turn.
const maxAlternatives = 256

// Path is one item of a note's "paths".
type Path struct {
	glob string
}

// ParsePath reads a glob such as "src/billing/**". As in a .gitignore file, a glob with no slash
// matches in every folder, and a glob that matches a folder matches everything in it.
// An error completes a sentence that starts with the glob's text.
func ParsePath(text string) (Path, error) {
	glob := strings.TrimSuffix(strings.TrimSpace(text), "/")
	isAnchored := strings.Contains(glob, "/")
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	hasDrive := len(glob) > 1 && glob[1] == ':'
	switch {
	case glob == "":
		return Path{}, errors.New("is empty")
	case hasDrive || strings.HasPrefix(glob, "~") || slices.Contains(strings.Split(glob, "/"), ".."):
		return Path{}, errors.New("leaves the project")
	case !doublestar.ValidatePattern(glob):
		return Path{}, errors.New("is not a valid glob")
	case countAlternatives(glob) > maxAlternatives:
		return Path{}, errors.New("has too many alternatives in braces")
	}
	if !isAnchored {
		glob = "**/" + glob
	}
	return Path{glob: glob}, nil
}

// countAlternatives returns an upper bound on the expansions of a glob, or any number past maxAlternatives.
func countAlternatives(glob string) int {
	count := 1
	for _, group := range strings.Split(glob, "{")[1:] {
		count = min(count*(strings.Count(group, ",")+1), maxAlternatives+1)
	}
	return count
}

// Matches reports whether the glob matches a file, given by its path in the project with forward slashes.
func (p Path) Matches(file string) bool {
	return doublestar.MatchUnvalidated(p.glob, file) || doublestar.MatchUnvalidated(p.glob+"/**", file)
}
