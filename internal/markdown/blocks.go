package markdown

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// BlockKind says what a [Block] is.
type BlockKind uint8

// The kinds of block. The zero value is no block.
const (
	ProseBlock      BlockKind = iota + 1 // a paragraph, a quotation or HTML
	CodeBlock                            // fenced or indented
	HeadingBlock                         // one of the document's Headings
	ItemBlock                            // a list item, with its children
	LineBlock                            // a line of a paragraph that stands by itself, such as "Deploy → deploy.md"
	HeadBlock                            // the head of a table, or the parent item of a long list
	RowBlock                             // a row or child of the last HeadBlock
	DefinitionBlock                      // one of the document's LabelDefinitions
	DividerBlock                         // a horizontal rule
)

// Block is a run of whole lines that makes sense by itself, with the blank lines that follow it.
type Block struct {
	Kind BlockKind
	Span
}

// longRun is the number of lines in a paragraph, or of children in an item, from which it is taken for a list.
const longRun = 20

// Blocks cuts the source from which the document was scanned into blocks, from the offset body on.
// A comment belongs to the block directly below it.
//
// The goldmark library finds where blocks start. Where it disagrees with the scan about headings,
// definitions, comments or code, the scan decides, so that every caller sees the same document.
func (d *Document) Blocks(source string, body int) []Block {
	c := newCutter(source, body)
	for _, pointer := range d.Pointers {
		if pointer.Syntax == Arrow || pointer.Span.Start == pointer.Line.Start {
			c.entryLines[pointer.Line.Start] = true
		}
	}
	blockParser := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
	root := blockParser.Parse(text.NewReader(c.skeleton))
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		c.cutNode(node)
	}
	for _, comment := range d.Comments {
		c.join(comment.Span)
	}
	for _, code := range d.CodeBlocks {
		c.join(code)
	}
	for _, definition := range d.LabelDefinitions(source, body) {
		c.isolate(definition.Span, DefinitionBlock)
	}
	for _, heading := range d.Headings {
		c.isolate(heading.Line, HeadingBlock)
	}
	return c.blocks()
}

// A cutter marks the lines on which blocks start.
type cutter struct {
	source string
	lines  []cutLine
	// skeleton is the source with each line cut short.
	skeleton []byte
	// entryLines holds the offsets of the lines that look like entries.
	entryLines map[int]bool
}

type cutLine struct {
	Span
	skeletonStart int
	// opens is the kind of the block that starts on this line, or zero.
	opens BlockKind
}

// newCutter gives the library only the start of each line, which is what decides the line's block.
// That bounds how deep the library can nest, and so its time.
func newCutter(source string, body int) *cutter {
	const width = 48
	c := &cutter{source: source, entryLines: map[int]bool{}}
	c.lines = make([]cutLine, 0, strings.Count(source[body:], "\n")+1)
	for start := body; start < len(source); {
		span := Span{Start: start, End: LineEnd(source, start)}
		c.lines = append(c.lines, cutLine{Span: span, skeletonStart: len(c.skeleton)})
		line := span.In(source)
		head := textfile.Head(line, width)
		c.skeleton = append(c.skeleton, head...)
		// These two matter anywhere in a line: one ends a comment, and the other means that no fence opens.
		for _, mark := range [...]string{"-->", "`"} {
			if len(head) < len(line) && strings.Contains(line[max(0, len(head)-2):], mark) {
				c.skeleton = append(c.skeleton, " "+mark...)
			}
		}
		c.skeleton = append(c.skeleton, '\n')
		start = span.End + 1
	}
	return c
}

func (c *cutter) text(line int) string { return c.lines[line].In(c.source) }

// lineOf returns the index of the line on which a node starts.
func (c *cutter) lineOf(node ast.Node) int {
	return sort.Search(len(c.lines), func(i int) bool { return c.lines[i].skeletonStart > max(0, node.Pos()) }) - 1
}

// linesOf returns the indexes of the first line that a span touches, and of the line after its last.
func (c *cutter) linesOf(span Span) (first, end int) {
	first = sort.Search(len(c.lines), func(i int) bool { return c.lines[i].End >= span.Start })
	end = sort.Search(len(c.lines), func(i int) bool { return c.lines[i].Start >= span.End })
	return first, end
}

func (c *cutter) cutNode(node ast.Node) {
	first := c.lineOf(node)
	switch node.(type) {
	case *ast.List:
		for item := node.FirstChild(); item != nil; item = item.NextSibling() {
			c.cutItem(item)
		}
	case *ast.Paragraph:
		c.cutParagraph(first, first+node.Lines().Len())
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		c.lines[first].opens = CodeBlock
	case *ast.ThematicBreak:
		c.lines[first].opens = DividerBlock
	default:
		c.lines[first].opens = ProseBlock
	}
}

// cutItem treats an item with many children as a head with rows, so that the children can be divided.
func (c *cutter) cutItem(item ast.Node) {
	first := c.lineOf(item)
	children, isList := item.LastChild().(*ast.List)
	hasLongList := isList && item.ChildCount() == 2 && children.ChildCount() >= longRun
	if !hasLongList || c.lineOf(children) == first {
		c.lines[first].opens = ItemBlock
		return
	}
	c.lines[first].opens = HeadBlock
	for child := children.FirstChild(); child != nil; child = child.NextSibling() {
		c.lines[c.lineOf(child)].opens = RowBlock
	}
}

// cutParagraph finds the tables and the lists without bullets in what CommonMark takes for one paragraph.
func (c *cutter) cutParagraph(first, end int) {
	c.lines[first].opens = ProseBlock
	isLong := end-first >= longRun
	for i := first; i < end; i++ {
		if i+1 < end && isTableRule(c.text(i+1)) {
			c.lines[i].opens = HeadBlock
			for row := i + 2; row < end; row++ {
				c.lines[row].opens = RowBlock
			}
			return
		}
		opening, _ := utf8.DecodeRuneInString(c.text(i))
		standsAlone := isLong && !unicode.IsLower(opening) && !unicode.IsSpace(opening)
		if standsAlone || c.entryLines[c.lines[i].Start] {
			c.lines[i].opens = LineBlock
		}
	}
}

func isTableRule(line string) bool {
	return strings.Trim(line, "|-: \t") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}

// join removes the cuts inside a span.
func (c *cutter) join(span Span) {
	first, end := c.linesOf(span)
	for i := first + 1; i < end; i++ {
		c.lines[i].opens = 0
	}
}

// isolate makes a span a block of its own.
func (c *cutter) isolate(span Span, kind BlockKind) {
	c.join(span)
	first, next := c.linesOf(span)
	c.lines[first].opens = kind
	for next < len(c.lines) && strings.TrimSpace(c.text(next)) == "" {
		next++
	}
	if next < len(c.lines) && c.lines[next].opens == 0 {
		c.lines[next].opens = ProseBlock
	}
}

// blocks turns the marks into blocks.
func (c *cutter) blocks() []Block {
	var blocks []Block
	for _, line := range c.lines {
		if line.opens == 0 {
			continue
		}
		block := Block{Kind: line.opens, Span: Span{Start: line.Start, End: len(c.source)}}
		if len(blocks) > 0 {
			last := &blocks[len(blocks)-1]
			last.End = line.Start
			canTakeComment := block.Kind != HeadingBlock && block.Kind != DefinitionBlock
			if canTakeComment && isCommentAlone(last.In(c.source)) {
				block.Start = last.Start
				blocks = blocks[:len(blocks)-1]
			}
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// isCommentAlone reports whether a block is a comment with no blank line after it.
func isCommentAlone(block string) bool {
	return strings.HasPrefix(block, "<!--") && strings.HasSuffix(block, "-->\n")
}
