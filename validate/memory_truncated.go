package validate

import (
	"fmt"
	"strconv"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/parse"
)

const memoryTruncatedCode Code = "MEMORY_TRUNCATED"

var memoryTruncated = Rule{
	Code:     memoryTruncatedCode,
	Severity: Error,
	Summary:  "MEMORY.md is longer than the agent loads.",
	Doc: "Claude Code loads the first 200 lines or 25,000 characters, and never sees the rest. It gets an " +
		"error when it writes past that limit, but an edit by hand or a merge gets none. New entries go at the " +
		"bottom, so the newest memory is lost first. Other agents have their own limit, or none. There is no " +
		"automatic fix: `compact` prints a patch that moves text into topics.",
	run: reportTruncation,
}

func reportTruncation(p *pass) {
	memory := p.store.Memory
	load := memoryLoad.of(p)
	if !load.IsTruncated() {
		return
	}
	listed := countListedFiles(memory)
	if baselineHasTruncation(p, listed) {
		return
	}

	message := fmt.Sprintf("%s is past %s of %s: %s never loaded",
		indexName(p.store), limitName(p), describeExceededLimit(load), describeLostLines(memory, load.Lost))
	hidden := topicsReachedOnlyAfter(p, load.Lost.Start)
	if len(hidden) > 0 {
		message += fmt.Sprintf(", which hides %s: %s", english.Count(len(hidden), "topic"), english.List(hidden, "and"))
	}
	p.report(problem{
		file:    memory,
		span:    memory.Line(load.Lost.Start),
		subject: strconv.Itoa(listed),
		message: message,
		hint:    compactHint(memory),
	})
}

// describeExceededLimit names the limit that MEMORY.md reaches first, as in "200 lines".
func describeExceededLimit(load parse.Load) string {
	loadedLines := load.Lines - load.LostLines
	if loadedLines == load.Limit.Lines {
		return english.Count(load.Limit.Lines, "line")
	}
	return english.Count(load.Limit.Chars, "character")
}

// describeLostLines returns the subject and verb of a sentence, as in "lines 201 to 230 are".
func describeLostLines(memory *parse.File, lost parse.Span) string {
	first := memory.Position(lost.Start).Line
	last := memory.Position(lost.End).Line
	if first == last {
		return fmt.Sprintf("line %d is", first)
	}
	return fmt.Sprintf("lines %d to %d are", first, last)
}

// countListedFiles counts the distinct files that MEMORY.md refers to.
func countListedFiles(memory *parse.File) int {
	listed := map[string]bool{}
	for _, reference := range memory.References {
		if reference.Path != "" {
			listed[reference.Path] = true
		}
	}
	return len(listed)
}

// baselineHasTruncation reports whether the baseline knows of a truncation with at least this many files listed.
// Listing fewer files is progress and stays hidden. Listing one more is a new loss, because the new entry is either
// cut off itself or pushes another line past the limit.
func baselineHasTruncation(p *pass, listed int) bool {
	baseline := p.options.Baseline
	if baseline.isEmpty() {
		return false
	}
	// The baseline has only a hash of its count, so try each count that it may have had.
	const maxRemovedSince = 1000
	for count := listed; count <= listed+maxRemovedSince; count++ {
		if baseline.has(memoryTruncatedCode, p.store.Memory.Path, strconv.Itoa(count)) {
			return true
		}
	}
	return false
}

// topicsReachedOnlyAfter names the topics that the agent cannot find if it stops reading MEMORY.md at an offset.
func topicsReachedOnlyAfter(p *pass, offset int) []string {
	var loaded []parse.Reference
	for _, reference := range p.store.Memory.References {
		if reference.Span.Start < offset {
			loaded = append(loaded, reference)
		}
	}
	for _, topic := range p.store.Topics {
		if topic.FoundByAgent {
			loaded = append(loaded, parse.Reference{Path: topic.Path})
		}
	}
	reached := p.store.Reached(loaded)

	var names []string
	for _, topic := range p.store.Topics {
		if topic.Reachable && !reached[topic.Path] {
			names = append(names, p.nameOf(topic.Path))
		}
	}
	return names
}
