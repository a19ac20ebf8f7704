package statement

import (
	"iter"
	"slices"

	"github.com/claude-memories/claude-memories/internal/sentence"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

// mostRepeats is how often one assertion is indexed. One occurrence shows that a store says it, and two that
// it cannot be updated in one place. More would only make every search for it slower.
const mostRepeats = 2

// Index finds the statements that may say a claim, without going through all the others.
// It is not safe for concurrent use.
type Index struct {
	// lists has a list for each [sentence.Key], and under the empty key that of the statements with no key.
	lists map[string]*postingList
	// listOfWord caches the list of each word as it is written, since stemming is slow.
	listOfWord map[string]*postingList
}

// A postingList is the statements that have one key, in the order of their files.
type postingList struct {
	// bit stands for the key in a signature. Many keys share each bit.
	bit      uint64
	postings []posting
}

type posting struct {
	statement *Statement
	// signature has the bit of each of the statement's keys. It rules out most statements in one step.
	signature uint64
}

// NewIndex reads the statements of files.
func NewIndex(files []*parse.File) *Index {
	index := &Index{lists: map[string]*postingList{}, listOfWord: map[string]*postingList{}}
	repeats := map[Assertion]int{}
	for _, file := range files {
		for _, statement := range Read(file) {
			repeats[statement.Assertion]++
			if repeats[statement.Assertion] <= mostRepeats {
				index.add(statement)
			}
		}
	}
	return index
}

func (x *Index) add(statement *Statement) {
	lists, signature := x.listsFor(statement.Text)
	for _, list := range lists {
		last := len(list.postings) - 1
		isListed := last >= 0 && list.postings[last].statement == statement // if it has a word twice
		if !isListed {
			list.postings = append(list.postings, posting{statement: statement, signature: signature})
		}
	}
}

// Candidates yields, in the order of their files, the statements that may say a claim or have its wording.
// The caller compares each with the claim.
func (x *Index) Candidates(claim string) iter.Seq[*Statement] {
	lists, signature := x.listsFor(claim)
	rarest := slices.MinFunc(lists, func(a, b *postingList) int { return len(a.postings) - len(b.postings) })
	return func(yield func(*Statement) bool) {
		for _, posting := range rarest.postings {
			if posting.signature&signature == signature && !yield(posting.statement) {
				return
			}
		}
	}
}

// listsFor returns the lists of the keys in a sentence's claim, of which there is at least one, and their signature.
func (x *Index) listsFor(text string) (lists []*postingList, signature uint64) {
	keyless := x.list("")
	for _, word := range words.Split(sentence.SpellOutNot(sentence.Claim(text))) {
		list := x.listOfWord[word]
		if list == nil {
			list = x.list(sentence.Key(words.Fold(word)))
			x.listOfWord[word] = list
		}
		if list != keyless {
			lists = append(lists, list)
			signature |= list.bit
		}
	}
	if len(lists) == 0 {
		lists = append(lists, keyless)
	}
	return lists, signature
}

func (x *Index) list(key string) *postingList {
	const signatureBits = 64
	if x.lists[key] == nil {
		x.lists[key] = &postingList{bit: 1 << (len(x.lists) % signatureBits)}
	}
	return x.lists[key]
}
