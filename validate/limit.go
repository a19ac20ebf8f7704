package validate

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/claude-memories/claude-memories/internal/english"
	"github.com/claude-memories/claude-memories/parse"
)

const compactHint = "move what is rarely needed into topics: claude-memories compact prints a patch that does"

var memoryTruncated = Rule{
	Code:     "MEMORY_TRUNCATED",
	Severity: Error,
	Summary:  "MEMORY.md is past the load limit.",
	Doc: "Claude Code loads at most 200 lines and 25,000 characters, and drops the rest without a word. " +
		"New entries go at the bottom, so the newest memory is what gets lost. There is no fix in the patch: run `compact`.",
	run: func(p *pass) {
		load, memory := p.store.Measure(p.options.Limit), p.store.Memory
		if !load.IsTruncated() {
			return
		}
		limit := english.Count(load.Limit.Chars, "character")
		if load.Lines-load.LostLines == load.Limit.Lines {
			limit = english.Count(load.Limit.Lines, "line")
		}
		first, last := memory.Position(load.Lost.Start).Line, memory.Position(load.Lost.End).Line
		lost := fmt.Sprintf("lines %d to %d are", first, last)
		if first == last {
			lost = fmt.Sprintf("line %d is", first)
		}
		message := fmt.Sprintf("MEMORY.md is past the load limit of %s: %s never loaded", limit, lost)
		if topics := p.lostTopics(load.Lost.Start); len(topics) > 0 {
			message += fmt.Sprintf(", which hides %s: %s", english.Count(len(topics), "topic"), english.List(topics, "and"))
		}
		if listed := countListed(memory); !p.knowsTruncation(listed) {
			p.report(problem{file: memory, span: memory.Line(load.Lost.Start), subject: strconv.Itoa(listed), message: message, hint: compactHint})
		}
	},
}

func countListed(memory *parse.File) int {
	listed := map[string]bool{}
	for _, reference := range memory.References {
		if reference.Path != "" {
			listed[reference.Path] = true
		}
	}
	return len(listed)
}

// knowsTruncation reports whether the baseline was cut off with as many topics listed, or more.
// Wherever a further one is added, it is lost itself or pushes another out.
func (p *pass) knowsTruncation(listed int) bool {
	const mostRemoved = 1000
	for then := listed; then <= listed+mostRemoved && len(p.known) > 0; then++ {
		if p.known[fingerprint(p.rule.Code, p.store.Memory.Path, strconv.Itoa(then))] > 0 {
			return true
		}
	}
	return false
}

// lostTopics names the topics that are reached only from the text after cut.
func (p *pass) lostTopics(cut int) []string {
	loaded := slices.DeleteFunc(slices.Clone(p.store.Memory.References), func(reference parse.Reference) bool {
		return reference.Span.Start >= cut
	})
	reached := p.store.Reached(loaded)
	var lost []string
	for _, topic := range p.store.Topics {
		if topic.Reachable && !reached[topic.Path] {
			lost = append(lost, p.nameOf(topic.Path))
		}
	}
	return lost
}

var memoryNearLimit = Rule{
	Code:     "MEMORY_NEAR_LIMIT",
	Severity: Warning,
	Summary:  "MEMORY.md is at 90% of the load limit.",
	Doc:      "A few more entries and memory will be lost. `compact` brings it down to 80%.",
	run: func(p *pass) {
		load := p.store.Measure(p.options.Limit)
		if load.IsTruncated() || !load.IsNearLimit() {
			return
		}
		p.report(problem{
			file: p.store.Memory, span: p.store.Memory.Line(0),
			message: fmt.Sprintf("MEMORY.md is near the load limit: %s of %s, %s of %s",
				english.Number(load.Lines), english.Count(load.Limit.Lines, "line"),
				english.Number(load.Chars), english.Count(load.Limit.Chars, "character")),
			hint: compactHint,
		})
	},
}
