package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/claude-memories/claude-memories/internal/textfile"
)

// BlockKind says what a Block is.
type BlockKind uint8

// The kinds of block.
const (
	Passage BlockKind = iota // a paragraph, a code block, a quote
	Title
	Item
	Head // of a table, or the parent item of a long list
	Row
	Definition
)

// Block is a run of whole lines that makes sense by itself, with the blank lines that follow it.
type Block struct {
	Kind BlockKind
	// Level is that of a Title.
	Level int
	Span
}

// Blocks cuts source, from the offset body on, into top-level blocks. Each item
// of a list and each row of a table is a block. A comment stays with what follows it.
func Blocks(source string, body int) []Block {
	document := Scan(source, Options{Body: body})
	return document.Blocks(source, body)
}

// Blocks is like the function [Blocks], for the source from which the document was scanned.
func (document *Document) Blocks(source string, body int) []Block {
	skeleton, lineStarts, skeletonStarts := skeletonOf(source, body)
	lineAt := func(offset int) int {
		line, exact := slices.BinarySearch(skeletonStarts, offset)
		if !exact {
			line--
		}
		return line
	}
	cutter := cutter{source: source, comments: document.Comments, ownLine: map[int]BlockKind{}}
	for _, pointer := range document.Pointers {
		if pointer.Syntax == Arrow || pointer.Span.Start == pointer.Line.Start {
			cutter.ownLine[pointer.Line.Start] = Passage
		}
	}
	for _, definition := range document.Definitions {
		cutter.ownLine[definition.Start] = Definition
	}

	root := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...)).Parse(text.NewReader(skeleton))
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		first := lineAt(max(0, node.Pos()))
		switch node := node.(type) {
		case *ast.Heading:
			cutter.cut(Block{Kind: Title, Level: node.Level}, lineStarts[first])
		case *ast.List:
			for item := node.FirstChild(); item != nil; item = item.NextSibling() {
				cutter.cutItem(item, func(node ast.Node) int { return lineStarts[lineAt(max(0, node.Pos()))] })
			}
		case *ast.Paragraph:
			cutter.cutParagraph(lineStarts[first : first+node.Lines().Len()])
		default:
			cutter.cut(Block{Kind: Passage}, lineStarts[first])
		}
	}
	return cutter.blocks
}

// skeletonOf keeps only the start of each line, which is what decides its block.
// That bounds how deep the library can nest, and so its time.
func skeletonOf(source string, body int) (skeleton []byte, lineStarts, skeletonStarts []int) {
	const width = 48
	for start := body; start < len(source); {
		end := LineEnd(source, start)
		line := source[start:end]
		lineStarts, skeletonStarts = append(lineStarts, start), append(skeletonStarts, len(skeleton))
		head := textfile.Head(line, width)
		skeleton = append(skeleton, head...)
		for _, decisive := range [...]string{"-->", "`"} {
			if strings.Contains(line[max(0, len(head)-2):], decisive) && len(head) < len(line) {
				skeleton = append(skeleton, " "+decisive...)
			}
		}
		skeleton, start = append(skeleton, '\n'), end+1
	}
	return skeleton, lineStarts, skeletonStarts
}

type cutter struct {
	source   string
	blocks   []Block
	comments []Comment
	// ownLine marks the lines of a paragraph that are entries or definitions.
	ownLine map[int]BlockKind
}

// cut ends the last block at start, and opens another.
func (c *cutter) cut(block Block, start int) {
	for len(c.comments) > 0 && c.comments[0].End <= start {
		c.comments = c.comments[1:]
	}
	if len(c.blocks) > 0 {
		last := &c.blocks[len(c.blocks)-1]
		if start <= last.Start || len(c.comments) > 0 && c.comments[0].Start < start {
			return
		}
		last.End = start
		if held := last.In(c.source); strings.HasPrefix(held, "<!--") && strings.HasSuffix(held, "-->\n") && block.Kind != Title {
			start, c.blocks = last.Start, c.blocks[:len(c.blocks)-1]
		}
	}
	block.Span = Span{start, len(c.source)}
	c.blocks = append(c.blocks, block)
}

// cutItem takes an item with a long list below it for a head with rows, so that the list can be divided.
func (c *cutter) cutItem(item ast.Node, startOf func(ast.Node) int) {
	const longList = 20
	children, isList := item.LastChild().(*ast.List)
	if !isList || children.ChildCount() < longList || item.ChildCount() != 2 || startOf(children) == startOf(item) {
		c.cut(Block{Kind: Item}, startOf(item))
		return
	}
	c.cut(Block{Kind: Head}, startOf(item))
	for child := children.FirstChild(); child != nil; child = child.NextSibling() {
		c.cut(Block{Kind: Row}, startOf(child))
	}
}

func (c *cutter) cutParagraph(lineStarts []int) {
	line := func(i int) string { return c.source[lineStarts[i]:LineEnd(c.source, lineStarts[i])] }
	inTable, afterDefinition := false, false
	for i := 0; i < len(lineStarts); i++ {
		kind, isOwn := c.ownLine[lineStarts[i]]
		switch {
		case inTable:
			c.cut(Block{Kind: Row}, lineStarts[i])
		case i+1 < len(lineStarts) && isTableRule(line(i+1)):
			c.cut(Block{Kind: Head}, lineStarts[i])
			inTable = true
			i++
		case i == 0 || isOwn || afterDefinition:
			c.cut(Block{Kind: kind}, lineStarts[i])
		}
		afterDefinition = kind == Definition
	}
}

func isTableRule(line string) bool {
	return strings.Trim(line, "|-: \t") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}
