package terminal

import "strings"

// Cell is text in one style. The style may be empty.
type Cell struct {
	Text  string
	Style Style
}

// Show returns the cell's text, made safe for one line, and painted if color is true.
func (c Cell) Show(color bool) string {
	text := Line(c.Text)
	if color && c.Style != "" && text != "" {
		return c.Style.Paint(text)
	}
	return text
}

// Column is the head of one column of a [Table].
type Column struct {
	Title string
	// IsNumeric aligns the column to the right.
	IsNumeric bool
}

// Table is text in columns, below a row of titles. Each row has one cell for each column.
type Table struct {
	Indent  string
	Columns []Column
	Rows    [][]Cell
}

const columnGap = "  "

// Show returns the table's lines, with its text made safe, and painted if color is true.
func (t Table) Show(color bool) string {
	titles := make([]Cell, len(t.Columns))
	for i, column := range t.Columns {
		titles[i] = Cell{Text: column.Title, Style: Dim}
	}
	widths := t.columnWidths()
	var text strings.Builder
	for _, row := range append([][]Cell{titles}, t.Rows...) {
		cells := make([]string, len(row))
		for i, cell := range row {
			spaces := padding(Line(cell.Text), widths[i])
			if t.Columns[i].IsNumeric {
				cells[i] = spaces + cell.Show(color)
			} else {
				cells[i] = cell.Show(color) + spaces
			}
		}
		text.WriteString(strings.TrimRight(t.Indent+strings.Join(cells, columnGap), " ") + "\n")
	}
	return text.String()
}

// Fit shortens the cells of one column from their start, so that the table is at most maxWidth columns wide.
func (t Table) Fit(column, maxWidth int) {
	room := maxWidth - Width(t.Indent)
	for i, width := range t.columnWidths() {
		if i != column {
			room -= width + len(columnGap)
		}
	}
	for _, row := range t.Rows {
		row[column].Text = KeepEnd(Line(row[column].Text), room)
	}
}

func (t Table) columnWidths() []int {
	widths := make([]int, len(t.Columns))
	for i, column := range t.Columns {
		widths[i] = Width(column.Title)
		for _, row := range t.Rows {
			widths[i] = max(widths[i], Width(Line(row[i].Text)))
		}
	}
	return widths
}
