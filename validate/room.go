package validate

import (
	"strings"

	"github.com/claude-memories/claude-memories/internal/memfile"
	"github.com/claude-memories/claude-memories/internal/textfile"
	"github.com/claude-memories/claude-memories/parse"
)

// A room keeps count of how full MEMORY.md gets as fixes add to it, so that fixing one problem does not cause
// MEMORY_NEAR_LIMIT or MEMORY_TRUNCATED.
type room struct {
	// load measures MEMORY.md with the fixes that have been admitted.
	load parse.Load
	// trimmed is what the first new entry costs besides its own text. The agent trims the blank lines around a final
	// comment, but they count as soon as an entry follows them.
	trimmed size
}

// A size is an amount of text in the two units of the load limit.
type size struct {
	lines, chars int
}

// sizeOf returns what inserting text adds to a file.
func sizeOf(text string) size {
	return size{lines: strings.Count(text, "\n"), chars: textfile.Units(text)}
}

func (s size) addTo(load parse.Load) parse.Load {
	load.Lines += s.lines
	load.Chars += s.chars
	return load
}

func measureRoom(store *parse.Store, limit parse.Limit) *room {
	const extraLine = "\nx"
	load := store.Measure(limit)
	memory := store.Memory
	end := max(memory.Frontmatter.End, len(strings.TrimRight(memory.Text, " \t\n")))
	extended := memfile.MeasureDraft(store, memory.Text[:end]+extraLine, limit)
	trimmed := size{
		lines: extended.Lines - load.Lines - sizeOf(extraLine).lines,
		chars: extended.Chars - load.Chars - sizeOf(extraLine).chars,
	}
	return &room{load: load, trimmed: trimmed}
}

// takeForEntry takes the room for a new entry, unless MEMORY.md would then be near its limit.
func (r *room) takeForEntry(text string) bool {
	grown := sizeOf(text).addTo(r.trimmed.addTo(r.load))
	if grown.IsNearLimit() {
		return false
	}
	r.load = grown
	r.trimmed = size{}
	return true
}

// takeForRepair takes the room for a change to existing text, unless that change is what brings MEMORY.md near its
// limit, or past it. A file that is nearly full already can still have a link mended.
func (r *room) takeForRepair(oldText, newText string) bool {
	// A fix that frees room earns no credit, because a reviewer may accept the other fixes without it.
	growth := size{
		lines: max(0, sizeOf(newText).lines-sizeOf(oldText).lines),
		chars: max(0, sizeOf(newText).chars-sizeOf(oldText).chars),
	}
	grown := growth.addTo(r.load)
	if grown.IsNearLimit() != r.load.IsNearLimit() || isPastLimit(grown) != isPastLimit(r.load) {
		return false
	}
	r.load = grown
	return true
}

func isPastLimit(load parse.Load) bool {
	return load.Lines > load.Limit.Lines || load.Chars > load.Limit.Chars
}
