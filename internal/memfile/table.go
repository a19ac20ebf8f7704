package memfile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/storefile"
	"github.com/claude-memories/claude-memories/parse"
)

// A column says what one column holds, in a MEMORY.md whose entries are the rows of a table.
type column uint8

const (
	otherColumn column = iota // left empty in a new row
	referenceColumn
	nameColumn
	descriptionColumn
	typeColumn
)

// bookkeepingHeaders name the columns that only the store's owner can fill.
var bookkeepingHeaders = []string{
	"status", "state", "owner", "author", "priority", "tags", "date", "updated", "last updated",
}

// columnsOf works out a table's columns from one row, which has a reference at an offset in the file.
// It returns nil if the line is not such a row.
//
// In a table of three or more columns, the first holds the name. Of the columns that are left,
// the one with the most letters holds the description.
func columnsOf(file *parse.File, modelRow parse.Span, referenceStart int) []column {
	line := file.At(modelRow)
	cells := markdown.Cells(line)
	if len(cells) == 0 {
		return nil
	}
	columns := make([]column, len(cells))
	letters := lettersByColumn(file, len(cells))
	headers := headersAbove(file, modelRow)
	referenceStart -= modelRow.Start
	wordiest := -1
	for i, cell := range cells {
		switch {
		case cell.Start <= referenceStart && referenceStart < cell.End:
			columns[i] = referenceColumn
		case storefile.IsType(strings.Trim(cell.In(line), "`* ")):
			columns[i] = typeColumn
		case i < len(headers) && slices.Contains(bookkeepingHeaders, headers[i]):
			columns[i] = otherColumn
		case i == 0 && len(cells) > 2 && letters[i] > 0:
			columns[i] = nameColumn
		case wordiest < 0 || letters[i] > letters[wordiest]:
			wordiest = i
		}
	}
	if wordiest >= 0 {
		columns[wordiest] = descriptionColumn
	}
	if !slices.Contains(columns, referenceColumn) {
		return nil
	}
	return columns
}

// headersAbove returns the headers of the table that holds a row, as plain text in lower case.
func headersAbove(file *parse.File, row parse.Span) []string {
	for row.Start > 0 {
		above := file.Line(row.Start - 1)
		if markdown.Cells(file.At(above)) == nil {
			break
		}
		row = above
	}
	line := file.At(row)
	var headers []string
	for _, cell := range markdown.Cells(line) {
		headers = append(headers, strings.ToLower(markdown.Plain(cell.In(line))))
	}
	return headers
}

// lettersByColumn counts the letters in each column, over all the entries that are rows with that many cells.
func lettersByColumn(file *parse.File, width int) []int {
	letters := make([]int, width)
	for _, reference := range file.References {
		if !reference.IsEntry {
			continue
		}
		line := file.At(file.Line(reference.Span.Start))
		cells := markdown.Cells(line)
		if len(cells) != width {
			continue
		}
		for i, cell := range cells {
			letters[i] += countLetters(cell.In(line))
		}
	}
	return letters
}

func countLetters(text string) int {
	count := 0
	for _, r := range text {
		if unicode.IsLetter(r) {
			count++
		}
	}
	return count
}

// row writes a table row, given the text for each kind of column.
func row(columns []column, text map[column]string) string {
	cells := make([]string, len(columns))
	for i, kind := range columns {
		cells[i] = strings.ReplaceAll(text[kind], "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |"
}
