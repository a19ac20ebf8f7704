package memfile

import (
	"path"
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
	store  *parse.Store
	folder string
	// tried counts the uses of each stem. Case and separators do not set two apart, as they do not for a wikilink.
	tried map[string]int
}

// NewNamer returns a Namer for a folder of store, which may be nil.
func NewNamer(store *parse.Store, folder string) *Namer {
	namer := &Namer{store, folder, map[string]int{}}
	if store != nil {
		for _, topic := range store.Topics {
			namer.tried[stemKey(slashpath.Stem(topic.Path))] = 1
		}
	}
	return namer
}

func stemKey(stem string) string {
	return strings.NewReplacer("-", "", "_", "", " ", "").Replace(words.Fold(stem))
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
	for numbered := stem; ; numbered = stem + "-" + strconv.Itoa(n.tried[stemKey(stem)]) {
		if n.claim(numbered) {
			return numbered + ".md"
		}
		n.tried[stemKey(stem)]++
	}
}

func (n *Namer) claim(stem string) bool {
	if n.tried[stemKey(stem)] > 0 {
		return false
	}
	n.tried[stemKey(stem)] = 1
	return n.store == nil || !n.store.Exists(path.Join(n.folder, stem+".md"))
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
