package memfile

import (
	"strconv"
	"strings"

	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// The size of a file name, without its ".md".
const (
	usualNameWords = 5
	mostNameWords  = 7
	longestStem    = 60
)

// Namer gives new files names that are safe on every system, and that no other file has.
// Names that differ only in case or separators count as the same, because a wikilink would match both.
type Namer struct {
	// existing holds the loose keys of the files that the store has.
	existing map[string]bool
	// attempts counts how often each key was tried, so that numbering resumes where it stopped.
	attempts map[string]int
}

// NewNamer returns a Namer for the new topics of a store, which may be nil.
func NewNamer(store *parse.Store) *Namer {
	namer := &Namer{existing: map[string]bool{}, attempts: map[string]int{}}
	if store == nil {
		return namer
	}
	for _, topic := range store.Topics {
		namer.existing[slashpath.LooseKey(slashpath.Stem(topic.Path))] = true
	}
	for _, name := range store.FileNames(Folder(store)) {
		namer.existing[slashpath.LooseKey(slashpath.Stem(name))] = true
	}
	return namer
}

// Fresh returns a Namer for the same store that has given no name yet.
func (n *Namer) Fresh() *Namer {
	return &Namer{existing: n.existing, attempts: map[string]int{}}
}

// Name returns a file name of the form <type>_<few-words>.md. If that is taken, it uses more
// of the words, and then adds a number.
func (n *Namer) Name(memoryType string, nameWords []string) string {
	stem := memoryType + "_note"
	most := min(mostNameWords, len(nameWords))
	for count := max(1, min(usualNameWords, len(nameWords))); count <= most; count++ {
		stem = memoryType + "_" + joinWithin(nameWords[:count], longestStem-len(memoryType))
		if n.claim(stem) {
			return stem + ".md"
		}
	}
	key, numbered := slashpath.LooseKey(stem), stem
	for !n.claim(numbered) {
		n.attempts[key]++
		numbered = stem + "-" + strconv.Itoa(n.attempts[key])
	}
	return numbered + ".md"
}

// claim takes a stem, and reports whether it was free.
func (n *Namer) claim(stem string) bool {
	key := slashpath.LooseKey(stem)
	isFree := n.attempts[key] == 0 && !n.existing[key]
	n.attempts[key] = max(n.attempts[key], 1)
	return isFree
}

// joinWithin joins words with hyphens, and drops words from the end until they fit in size bytes.
// It cuts a word only if the first is too long by itself.
func joinWithin(nameWords []string, size int) string {
	safe := make([]string, len(nameWords))
	for i, word := range nameWords {
		safe[i] = safeWord(word)
	}
	for len(safe) > 1 && len(strings.Join(safe, "-")) > size {
		safe = safe[:len(safe)-1]
	}
	return textfile.Head(strings.Join(safe, "-"), size)
}

// safeWord returns a word in lower case, without accents or punctuation. It splits the word again after
// folding, because folding can turn a letter into punctuation.
func safeWord(word string) string {
	var pieces []string
	for _, piece := range words.Split(words.StripAccents(words.Fold(word))) {
		pieces = append(pieces, strings.ReplaceAll(piece, ".", "-"))
	}
	return strings.Join(pieces, "-")
}
