package validate

import (
	"math"
	"slices"
	"strings"

	"github.com/claude-memories/claude-memories/internal/parallel"
	"github.com/claude-memories/claude-memories/internal/words"
	"github.com/claude-memories/claude-memories/parse"
)

var duplicateTopic = Rule{
	Code:     "DUPLICATE_TOPIC",
	Severity: Note,
	Summary:  "Two topics' bodies share 80% of their word triples.",
	Doc:      "Copies drift apart, and then disagree. It is reported on the later topic.",
	run: func(p *pass) {
		for _, topic := range p.store.Topics {
			if original, repeats := p.originals()[topic.Path]; repeats {
				p.report(problem{
					file: topic.File, span: topic.Line(len(topic.Text) - len(strings.TrimLeft(topic.Body(), " \t\n"))),
					message: p.nameOf(topic.Path) + " says nearly the same as " + p.nameOf(original),
					hint:    "merge them, and keep one",
				})
			}
		}
	},
}

// A MinHash sketch, cut into bands, finds likely copies without comparing
// every pair. Two bodies at the threshold share a band with odds of 1 - 10⁻⁵.
const (
	bands        = 32
	bandWidth    = 3
	sharedShare  = 0.8
	fewestToTell = 3
)

type sketch [bands * bandWidth]uint32

// findCopies maps the path of each topic that repeats an earlier one to that one's path.
func findCopies(topics []*parse.Topic) map[string]string {
	sketches := make([]*sketch, len(topics))
	parallel.EachWith(len(topics), func() *tripler { return &tripler{} }, func(own *tripler, i int) {
		sketches[i] = sketchOf(own.triples(topics[i].Body()))
	})

	originals := map[string]string{}
	// The first topic with a band stands for all that have it, which bounds the work for each topic.
	firstWith := make(map[uint64]int32, len(topics)*bands)
	for i, own := range sketches {
		if own == nil {
			continue
		}
		var compared []int32
		for band := range bands {
			earlier, seen := firstWith[own.band(band)]
			if !seen {
				firstWith[own.band(band)] = int32(i)
			} else if !slices.Contains(compared, earlier) && int(earlier) != i {
				compared = append(compared, earlier)
				if own.resembles(sketches[earlier]) && sharesEnough(topics[i].Body(), topics[earlier].Body()) {
					originals[topics[i].Path] = topics[earlier].Path
					break
				}
			}
		}
	}
	return originals
}

// A tripler reuses its memory from one body to the next.
type tripler struct {
	hasher words.Hasher
	hashes []uint64
}

// triples returns a hash for each run of three words, which is valid until the next call.
func (t *tripler) triples(text string) []uint64 {
	t.hashes = t.hasher.Append(t.hashes[:0], text)
	triples := t.hashes[:max(0, len(t.hashes)-2)]
	for i := range triples {
		triples[i] = mix(t.hashes[i]*31*31 + t.hashes[i+1]*31 + t.hashes[i+2])
	}
	return triples
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// sketchOf deals the triples into bins and keeps the least of each. It returns nil for a body too short to tell.
func sketchOf(triples []uint64) *sketch {
	if len(triples) < fewestToTell {
		return nil
	}
	const empty = math.MaxUint32
	var least sketch
	for bin := range least {
		least[bin] = empty
	}
	for _, triple := range triples {
		bin := (triple >> 32) * uint64(len(least)) >> 32
		least[bin] = min(least[bin], uint32(triple)>>1)
	}
	// An empty bin borrows from a full one that every body would choose alike.
	filled := least
	for bin := range filled {
		for attempt := uint64(bin) << 32; filled[bin] == empty; attempt++ {
			filled[bin] = least[mix(attempt)%uint64(len(least))]
		}
	}
	return &filled
}

func (s *sketch) band(index int) uint64 {
	hash := uint64(index)
	for _, value := range s[index*bandWidth : (index+1)*bandWidth] {
		hash = mix(hash<<1 ^ uint64(value)<<16)
	}
	return hash
}

// resembles is a cheap test that bodies at the threshold, which agree in two bins of three, pass with a wide margin.
func (s *sketch) resembles(other *sketch) bool {
	same := 0
	for bin := range s {
		if s[bin] == other[bin] {
			same++
		}
	}
	return same*5 >= len(s)*2
}

func sharesEnough(a, b string) bool {
	distinct := func(text string) []uint64 {
		triples := new(tripler).triples(text)
		slices.Sort(triples)
		return slices.Compact(triples)
	}
	these, those := distinct(a), distinct(b)
	shared := 0
	for _, triple := range these {
		if _, found := slices.BinarySearch(those, triple); found {
			shared++
		}
	}
	return float64(shared) >= sharedShare*float64(max(len(these), len(those)))
}
