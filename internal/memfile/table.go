package memfile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/claude-memories/claude-memories/internal/markdown"
	"github.com/claude-memories/claude-memories/internal/slashpath"
	"github.com/claude-memories/claude-memories/parse"
)

// A column is what a table's column holds.
type column uint8

const (
	otherColumn column = iota
	referenceColumn
	nameColumn
	descriptionColumn
	typeColumn
)

// cells holds the text for each kind of column.
type cells map[column]string

// columnsOf reads a table from its row that has a reference at an offset. A first cell
// is the name, and of the others the one with the most letters, in all rows, is the description.
func columnsOf(file *parse.File, model parse.Span, reference int) []column {
	spans := markdown.Cells(file.At(model))
	if len(spans) == 0 {
		return nil
	}
	columns, letters := make([]column, len(spans)), lettersByColumn(file, len(spans))
	header, wordiest := headerAbove(file, model), -1
	for i, cell := range spans {
		text := strings.Trim(cell.In(file.At(model)), "`* ")
		switch {
		case cell.Start <= reference-model.Start && reference-model.Start < cell.End:
			columns[i] = referenceColumn
		case slashpath.IsType(text):
			columns[i] = typeColumn
		case i < len(header) && slices.Contains(bookkeeping, strings.ToLower(markdown.Plain(header[i]))):
		case i == 0 && len(spans) > 2 && letters[i] > 0:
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

// bookkeeping lists the headers of columns that only the store's owner can fill.
var bookkeeping = []string{"status", "state", "owner", "author", "priority", "tags", "date", "updated", "last updated"}

// headerAbove returns the cells of the first row of a table.
func headerAbove(file *parse.File, row parse.Span) []string {
	for row.Start > 0 && markdown.Cells(file.At(file.Line(row.Start-1))) != nil {
		row = file.Line(row.Start - 1)
	}
	var header []string
	for _, cell := range markdown.Cells(file.At(row)) {
		header = append(header, cell.In(file.At(row)))
	}
	return header
}

// lettersByColumn counts over the entries that are rows of a width.
func lettersByColumn(file *parse.File, width int) []int {
	letters := make([]int, width)
	for _, reference := range file.References {
		if !reference.IsEntry {
			continue
		}
		line := file.At(file.Line(reference.Span.Start))
		spans := markdown.Cells(line)
		for i := 0; i < width && len(spans) == width; i++ {
			for _, r := range spans[i].In(line) {
				if unicode.IsLetter(r) {
					letters[i]++
				}
			}
		}
	}
	return letters
}

func row(columns []column, text cells) string {
	written := make([]string, len(columns))
	for i, holds := range columns {
		written[i] = strings.ReplaceAll(text[holds], "|", `\|`)
	}
	return "| " + strings.Join(written, " | ") + " |"
}
