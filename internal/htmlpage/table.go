package htmlpage

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/claude-memories/claude-memories/internal/markdown"
)

// This file adds tables to goldmark. Its own extension does that too, but importing that package compiles several
// large regular expressions when the program starts, and the hook would pay for them on every tool call.

var kindTablePart = ast.NewNodeKind("TablePart")

// A tablePart is a table, a row or a cell.
type tablePart struct {
	ast.BaseBlock
	tag string
}

// Kind implements [ast.Node].
func (*tablePart) Kind() ast.NodeKind { return kindTablePart }

// Dump implements [ast.Node].
func (p *tablePart) Dump(source []byte, level int) { ast.DumpHelper(p, source, level, nil, nil) }

func tablePartTags(part *tablePart) (start, end string) {
	return "<" + part.tag + ">", "</" + part.tag + ">\n"
}

// A tableFinder looks for tables in paragraphs.
type tableFinder struct{}

// Transform implements [parser.ParagraphTransformer]. If the paragraph ends in a table, it moves those lines to a
// table node after the paragraph. As on GitHub, a table has a header row, a row of dashes, and then any other rows.
func (tableFinder) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	source := reader.Source()
	lines := paragraph.Lines().Sliced(0, paragraph.Lines().Len())
	dashes := slices.IndexFunc(lines, func(line text.Segment) bool { return isRowOfDashes(string(line.Value(source))) })
	if dashes < 1 {
		return
	}
	header := dashes - 1
	table := &tablePart{tag: "table"}
	table.AppendChild(table, newRow(lines[header], "th", source))
	for _, line := range lines[dashes+1:] {
		table.AppendChild(table, newRow(line, "td", source))
	}

	parent := paragraph.Parent()
	parent.InsertAfter(parent, paragraph, table)
	paragraph.Lines().SetSliced(0, header)
	if header == 0 {
		parent.RemoveChild(parent, paragraph)
	}
}

func isRowOfDashes(line string) bool {
	isRow := strings.HasPrefix(strings.TrimSpace(line), "|")
	return isRow && strings.Contains(line, "-") && strings.Trim(line, "|-: \t\n") == ""
}

func newRow(line text.Segment, cellTag string, source []byte) *tablePart {
	written := strings.TrimRight(string(source[line.Start:line.Stop]), "\n")
	cells := markdown.Cells(written)
	if cells == nil {
		cells = []markdown.Span{{End: len(written)}}
	}
	row := &tablePart{tag: "tr"}
	for _, span := range cells {
		cell := &tablePart{tag: cellTag}
		cell.Lines().Append(text.NewSegment(line.Start+span.Start, line.Start+span.End))
		row.AppendChild(row, cell)
	}
	return row
}
