package memfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// Namer gives new files names that are safe on every system, and that no other file has.
type Namer struct {
	// taken and tried hold stems, which case and separators do not set apart, as they do not for a wikilink.
	taken map[string]bool
	tried map[string]int
}

// NewNamer returns a Namer for the new topics of a store, which may be nil.
func NewNamer(store *parse.Store) *Namer {
	namer := &Namer{map[string]bool{}, map[string]int{}}
	if store != nil {
		for _, topic := range store.Topics {
			namer.taken[slashpath.LooseKey(slashpath.Stem(topic.Path))] = true
		}
		for _, name := range store.FileNames(Folder(store)) {
			namer.taken[slashpath.LooseKey(slashpath.Stem(name))] = true
		}
	}
	return namer
}

// Fresh returns a Namer that has given no name yet.
func (n *Namer) Fresh() *Namer {
	return &Namer{n.taken, map[string]int{}}
}

// Name returns a file name of the form <type>_<few-words>.md. It takes more
// of the words, and then a number, until the name is free.
func (n *Namer) Name(memoryType string, telling []string) string {
	const usualWords, mostWords, longestStem = 5, 7, 60
	stem := memoryType + "_note"
	for count := min(usualWords, len(telling)); count > 0 && count <= min(mostWords, len(telling)); count++ {
		stem = memoryType + "_" + joinWithin(telling[:count], longestStem-len(memoryType))
		if n.claim(stem) {
			return stem + ".md"
		}
	}
	for numbered, key := stem, slashpath.LooseKey(stem); ; numbered = stem + "-" + strconv.Itoa(n.tried[key]) {
		if n.claim(numbered) {
			return numbered + ".md"
		}
		n.tried[key]++
	}
}

func (n *Namer) claim(stem string) bool {
	key := slashpath.LooseKey(stem)
	isFree := n.tried[key] == 0 && !n.taken[key]
	n.tried[key] = max(n.tried[key], 1)
	return isFree
}

// joinWithin drops whole words from the end. Only a first word that is too long by itself is cut.
func joinWithin(telling []string, size int) string {
	telling = slices.Clone(telling)
	for i, word := range telling {
		// Folding can turn one letter into punctuation, which a file name must not gain.
		var pieces []string
		for _, piece := range words.Split(words.StripAccents(words.Fold(word))) {
			pieces = append(pieces, strings.ReplaceAll(piece, ".", "-"))
		}
		telling[i] = strings.Join(pieces, "-")
	}
	joined := strings.Join(telling, "-")
	for len(joined) > size && len(telling) > 1 {
		telling = telling[:len(telling)-1]
		joined = strings.Join(telling, "-")
	}
	return textfile.Head(joined, size)
}
