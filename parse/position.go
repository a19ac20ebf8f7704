package parse

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/textfile"
)

// Position is a place in a file. All three numbers start at 1.
type Position struct {
	Line int
	// Column counts code points.
	Column int
	// ByteColumn counts the bytes of UTF-8.
	ByteColumn int
}

func startOfFile() Position { return Position{Line: 1, Column: 1, ByteColumn: 1} }

// after returns the position that is reached by reading text from p.
func (p Position) after(text string) Position {
	if lastLineFeed := strings.LastIndexByte(text, '\n'); lastLineFeed >= 0 {
		p = Position{Line: p.Line + strings.Count(text, "\n"), Column: 1, ByteColumn: 1}
		text = text[lastLineFeed+1:]
	}
	p.Column += utf8.RuneCountInString(text)
	p.ByteColumn += len(text)
	return p
}

// Position returns the line and column of an offset in Text.
func (f *File) Position(offset int) Position {
	checkpoints := f.offsetMap().checkpoints
	next := sort.Search(len(checkpoints), func(i int) bool { return checkpoints[i].offset > offset })
	from := checkpoints[next-1]
	return from.after(f.Text[from.offset:offset])
}

// Line returns the line that contains offset, without its line feed.
func (f *File) Line(offset int) Span {
	position := f.Position(offset)
	// The search for the end starts at the line's last checkpoint, so it is short even if the line is huge.
	checkpoints := f.offsetMap().checkpoints
	next := sort.Search(len(checkpoints), func(i int) bool { return checkpoints[i].Line > position.Line })
	searchFrom := max(offset, checkpoints[next-1].offset)
	return Span{Start: offset - (position.ByteColumn - 1), End: markdown.LineEnd(f.Text, searchFrom)}
}

// An offsetMap converts offsets in a file's Text to positions, and to offsets in the bytes on disk.
type offsetMap struct {
	// checkpoints are known positions at short intervals, so that no lookup has to count far.
	checkpoints []checkpoint
	// bomLength is the length of the byte-order mark, which Text lacks.
	bomLength int
	// droppedCRs holds the offsets in Text of the line feeds that are CRLF on disk.
	droppedCRs []int
	// lineEnding is the one that most of the file's lines have on disk.
	lineEnding string
}

type checkpoint struct {
	offset int
	Position
}

func (f *File) offsetMap() *offsetMap {
	f.offsetsOnce.Do(func() { f.offsets = newOffsetMap(f.Text, f.raw) })
	return f.offsets
}

func newOffsetMap(text, raw string) *offsetMap {
	withoutBOM := textfile.TrimBOM(raw)
	offsets := &offsetMap{
		checkpoints: checkpointsIn(text),
		bomLength:   len(raw) - len(withoutBOM),
		droppedCRs:  findCRLFs(withoutBOM),
		lineEnding:  "\n",
	}
	lines := offsets.checkpoints[len(offsets.checkpoints)-1].Line
	if len(offsets.droppedCRs)*2 >= lines {
		offsets.lineEnding = "\r\n"
	} else if lines > 1 && !strings.Contains(raw, "\n") {
		offsets.lineEnding = "\r"
	}
	return offsets
}

func checkpointsIn(text string) []checkpoint {
	const interval = 256
	current := checkpoint{Position: startOfFile()}
	checkpoints := append(make([]checkpoint, 0, len(text)/interval+2), current)
	for current.offset < len(text) {
		step := textfile.Head(text[current.offset:], interval)
		current = checkpoint{offset: current.offset + len(step), Position: current.after(step)}
		checkpoints = append(checkpoints, current)
	}
	return checkpoints
}

// findCRLFs returns the offset that each CRLF in raw will have once the carriage returns are removed.
func findCRLFs(raw string) []int {
	var offsets []int
	for from := 0; ; {
		distance := strings.Index(raw[from:], "\r\n")
		if distance < 0 {
			return offsets
		}
		offsets = append(offsets, from+distance-len(offsets))
		from += distance + len("\r\n")
	}
}

// rawOffset converts an offset in Text to one in the bytes on disk. It is right only for a file in UTF-8.
func (f *File) rawOffset(offset int) int {
	offsets := f.offsetMap()
	return offsets.bomLength + offset + sort.SearchInts(offsets.droppedCRs, offset)
}

// textOffset undoes rawOffset.
func (f *File) textOffset(rawOffset int) int {
	return sort.Search(len(f.Text), func(offset int) bool { return f.rawOffset(offset) >= rawOffset })
}

// isUTF8 reports whether the file is UTF-8 on disk. Any other encoding changes size when it is decoded.
func (f *File) isUTF8() bool {
	return !textfile.IsUTF16(f.raw) && f.rawOffset(len(f.Text)) == len(f.raw)
}
