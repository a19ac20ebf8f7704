package duplicates

import (
	"math"

	"github.com/claude-memories/claude-memories/internal/words"
)

// A shingler hashes the shingles of one text after another, and reuses its memory.
type shingler struct {
	hasher words.Hasher
	hashes []uint64
}

// shingles returns a hash for each run of three words. The next call overwrites the result.
func (s *shingler) shingles(text string) []uint64 {
	s.hashes = s.hasher.Append(s.hashes[:0], text)
	// Each shingle takes the place of its first word, which no later shingle needs.
	shingles := s.hashes[:max(0, len(s.hashes)-2)]
	for i := range shingles {
		shingles[i] = mix(s.hashes[i]*31*31 + s.hashes[i+1]*31 + s.hashes[i+2])
	}
	return shingles
}

// mix spreads the bits of x evenly. It is the last step of the SplitMix64 generator.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Two texts that just count as copies agree in about two bins of three. They then have at least one whole band in
// common in all but one case in 100,000.
const (
	bandCount   = 32
	binsPerBand = 3
	binCount    = bandCount * binsPerBand
)

// A sketch is a one-permutation MinHash: the shingles are sorted into bins, and each bin keeps the smallest hash.
// The more shingles two texts share, the more bins of their sketches are equal.
type sketch [binCount]uint32

// newSketch returns nil if there are too few shingles to compare.
func newSketch(shingles []uint64) *sketch {
	const minShingles = 3
	const emptyBin = math.MaxUint32
	if len(shingles) < minShingles {
		return nil
	}

	var smallest sketch
	for bin := range smallest {
		smallest[bin] = emptyBin
	}
	for _, shingle := range shingles {
		// The upper half of the hash picks the bin. The lower half, less one bit, is a value below emptyBin.
		bin := (shingle >> 32) * binCount >> 32
		smallest[bin] = min(smallest[bin], uint32(shingle)>>1)
	}

	// A short text leaves bins empty. Each of those copies a full bin, and every text tries the bins in the same
	// order, so similar texts still get similar sketches.
	filled := smallest
	for bin := range filled {
		for attempt := uint64(bin) << 32; filled[bin] == emptyBin; attempt++ {
			filled[bin] = smallest[mix(attempt)%binCount]
		}
	}
	return &filled
}

// hashOfBand combines the bins of one band, and the band's number, into one value.
func (s *sketch) hashOfBand(band int) uint64 {
	hash := uint64(band)
	for _, value := range s[band*binsPerBand : (band+1)*binsPerBand] {
		hash = mix(hash<<1 ^ uint64(value)<<16)
	}
	return hash
}

// resembles is a cheap test that saves most exact comparisons. Copies pass it with a wide margin.
func (s *sketch) resembles(other *sketch) bool {
	const minEqualPercent = 40
	equal := 0
	for bin := range s {
		if s[bin] == other[bin] {
			equal++
		}
	}
	return 100*equal >= minEqualPercent*binCount
}
