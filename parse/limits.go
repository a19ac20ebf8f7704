package parse

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"
)

// These limits are far above any real store. docs/stores.md states them for users.
const (
	maxIndexBytes = 4 << 20
	maxTopicBytes = 16 << 20
	maxStoreBytes = 1 << 30
	maxStoreFiles = 100_000
	// maxOtherFileBytes applies to a log or another file that is only searched for secrets.
	maxOtherFileBytes = 128 << 20
	// maxFrontmatterBytes bounds what the YAML library is given.
	maxFrontmatterBytes = 64 << 10

	// An element is a link, a heading, a comment, a code block or a secret. One that is written in
	// five bytes takes hundreds in memory, so the limits on bytes alone would not be enough.
	maxFileElements  = 250_000
	maxStoreElements = 2_000_000
	// maxStoreLinks counts links and secrets. It is lower because each may become a finding, which takes kilobytes.
	maxStoreLinks = 500_000
)

// A budget holds the limits of one call of [Read], and how much of them has been used.
type budget struct {
	maxFiles                           int
	maxTopicElements, maxStoreElements int
	// softMaxBytes is [Options.MaxBytes]. Topics past it are left out, while those past maxStoreBytes are an error.
	softMaxBytes int64

	bytes    int64
	elements atomic.Int64
	links    atomic.Int64
}

// newBudget returns the usual limits or, if maxBytes is not zero, limits in proportion to it.
func newBudget(maxBytes int64) *budget {
	limits := &budget{maxFiles: maxStoreFiles, maxTopicElements: maxFileElements, maxStoreElements: maxStoreElements}
	if maxBytes <= 0 {
		return limits
	}
	// Real notes are larger and less dense than this. The floor keeps a small budget from refusing a small store.
	const bytesPerFile, bytesPerElement, floor = 512, 64, 1 << 20
	scale := int(min(max(maxBytes, floor), maxStoreBytes))
	limits.softMaxBytes = maxBytes
	limits.maxFiles = min(maxStoreFiles, scale/bytesPerFile)
	limits.maxStoreElements = min(maxStoreElements, scale/bytesPerElement)
	limits.maxTopicElements = min(maxFileElements, limits.maxStoreElements/8)
	return limits
}

// admit counts files against the budget before they are read. It gives an error to each that must be left out.
func (b *budget) admit(files []pendingFile) error {
	for i := range files {
		b.bytes += files[i].size
	}
	if b.softMaxBytes > 0 && b.bytes > b.softMaxBytes {
		b.leaveOutLargest(files)
	}
	if b.bytes > maxStoreBytes {
		return fmt.Errorf("has more than the limit of %d GiB of topics", maxStoreBytes>>30)
	}
	return nil
}

func (b *budget) leaveOutLargest(files []pendingFile) {
	largestFirst := make([]*pendingFile, len(files))
	for i := range files {
		largestFirst[i] = &files[i]
	}
	slices.SortStableFunc(largestFirst, func(a, b *pendingFile) int { return cmp.Compare(b.size, a.size) })
	reason := fmt.Errorf("was left out, to keep the store within %d KiB", b.softMaxBytes>>10)
	for _, file := range largestFirst {
		if b.bytes <= b.softMaxBytes || file.size == 0 {
			return
		}
		b.bytes -= file.size
		file.err = reason
	}
}

// count adds the elements of a file that has been read.
func (b *budget) count(file *File) {
	b.elements.Add(int64(file.syntax.Elements() + len(file.Secrets)))
	b.links.Add(int64(len(file.syntax.Pointers) + len(file.Secrets)))
}

// checkElements returns an error once the files that have been read have too many elements between them.
func (b *budget) checkElements() error {
	if b.elements.Load() > int64(b.maxStoreElements) {
		return fmt.Errorf("has more than the limit of %d links and headings in its store", b.maxStoreElements)
	}
	if b.links.Load() > maxStoreLinks {
		return fmt.Errorf("has more than the limit of %d links and secrets in its store", maxStoreLinks)
	}
	return nil
}

func tooManyElements(limit int) error {
	return fmt.Errorf("has more than the limit of %d links and headings", limit)
}
