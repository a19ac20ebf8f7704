package words

import "slices"

// longestInSlot is the length of the longest word that fits in a key.
const longestInSlot = 16

// Numbering gives each distinct word a number, whatever its letter case. The
// zero value is ready for use. It keeps a short ASCII word in the slot itself,
// which makes it several times faster than a map.
type Numbering struct {
	// Words holds the first spelling of each number.
	Words []string

	// slots is a hash table of numbers, plus one, and keys holds the word of each number.
	slots []int32
	keys  []key
	// others holds long words and other scripts, as written and as folded.
	others map[string]int32
	bounds []Bounds
}

// A key is a word in lower case, or zero for one that is kept in others.
type key struct{ first, second uint64 }

// Append adds the number of each word of text.
func (n *Numbering) Append(numbers []int32, text string) []int32 {
	n.bounds = AppendBounds(n.bounds[:0], text)
	for _, bounds := range n.bounds {
		numbers = append(numbers, n.number(text, int(bounds.Start), int(bounds.End)))
	}
	return numbers
}

// Number returns the number of one word from Split.
func (n *Numbering) Number(word string) int32 {
	return n.number(word, 0, len(word))
}

func (n *Numbering) number(text string, start, end int) int32 {
	k := key{head(text, start, end), head(text, start+8, max(start+8, end))}
	if end-start > longestInSlot || (k.first|k.second)&highBits != 0 {
		return n.numberOther(text[start:end])
	}
	// This lowers the letters: they have the bit above the case bit set, and digits and dots do not.
	k = key{k.first | k.first>>1&caseBits, k.second | k.second>>1&caseBits}
	if len(n.keys)*3 >= len(n.slots) {
		n.grow()
	}
	slot := n.find(k)
	if *slot == 0 {
		*slot = n.add(k, text[start:end]) + 1
	}
	return *slot - 1
}

func (n *Numbering) add(k key, word string) int32 {
	n.keys, n.Words = append(n.keys, k), append(n.Words, word)
	return int32(len(n.Words) - 1)
}

// find returns the slot that has the key, or else the empty slot where it belongs.
func (n *Numbering) find(k key) *int32 {
	const odd = 0x9e3779b97f4a7c15
	mask := uint64(len(n.slots) - 1)
	for at := (k.first ^ k.first>>29 + k.second*31) * odd >> 36; ; at++ {
		if slot := &n.slots[at&mask]; *slot == 0 || n.keys[*slot-1] == k {
			return slot
		}
	}
}

// grow enlarges the table, which is kept at most a third full so that most searches end at their first slot.
func (n *Numbering) grow() {
	size := max(1<<13, len(n.slots))
	for size < 6*len(n.keys) {
		size *= 2
	}
	n.slots = make([]int32, size)
	n.keys, n.Words = slices.Grow(n.keys, size/3-len(n.keys)), slices.Grow(n.Words, size/3-len(n.keys))
	for number, k := range n.keys {
		if k != (key{}) {
			*n.find(k) = int32(number + 1)
		}
	}
}

// numberOther numbers a word that does not fit in a key, because it is long or not ASCII.
func (n *Numbering) numberOther(word string) int32 {
	number, known := n.others[word]
	if known {
		return number
	}
	if n.others == nil {
		n.others = map[string]int32{}
	}
	folded := Fold(word)
	if len(folded) <= longestInSlot && IsASCII(folded) {
		number = n.Number(folded) // it was written in wide letters
	} else if earlier, seen := n.others[folded]; seen {
		number = earlier
	} else {
		number = n.add(key{}, word)
		n.others[folded] = number
	}
	n.others[word] = number
	return number
}
