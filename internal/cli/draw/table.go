package draw

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// A table lines up cells by their width on screen, whatever their script or colour.
type table struct {
	rows [][]string
	gap  int
	left []int // the columns that align left; the rest align right
}

func (t table) widths() []int {
	widths := make([]int, len(t.rows[0]))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	return widths
}

func (t table) width() int {
	total := -t.gap
	for _, width := range t.widths() {
		total += t.gap + width
	}
	return total
}

// lines are all of the same width.
func (t table) lines() []string {
	var lines []string
	widths := t.widths()
	for _, row := range t.rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if padding := strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)); slices.Contains(t.left, i) {
				cells[i] = cell + padding
			} else {
				cells[i] = padding + cell
			}
		}
		lines = append(lines, strings.Join(cells, strings.Repeat(" ", t.gap)))
	}
	return lines
}

// List sets rows in left-aligned columns.
func List(rows [][]string) string {
	t := table{rows: rows, gap: 2}
	for i := range rows[0] {
		t.left = append(t.left, i)
	}
	var text strings.Builder
	for _, line := range t.lines() {
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}
