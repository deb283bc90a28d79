package draw

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/guessh/game"
)

// A Board is a class's ranking. It holds no secret, and not even where a
// student's possible numbers lie, so it cannot show them.
type Board struct {
	Title       string
	Join, PuTTY string // how to join, while that is possible
	Range       game.Span
	Rounds      int
	Standings   []Standing
	Counts      []int // the guesses that each won round took
	WorstCase   int   // the solver's
}

// A Standing is one student's line.
type Standing struct {
	Rank       int
	Name       string
	Won, Skill int
	Finished   int    // rounds won or lost
	Round      int    // the latest to have started
	Guesses    int    // in that round
	Left       uint64 // the width of the span still possible in it
}

// Snapshot is the whole board as plain text.
func (b Board) Snapshot() string {
	const longestName, barCells, barHeight = 64, 10, 4
	lines := slices.Concat(
		b.heading(math.MaxInt, Style{}),
		[]string{""},
		b.table(longestName, barCells, Style{}).lines(),
		[]string{""},
		b.histogram(80, barHeight, Style{}),
	)
	return strings.Join(lines, "\n") + "\n"
}

// Page fills the window with one page of students. Page numbers wrap around,
// and it also returns the one that it drew.
func (b Board) Page(page int, style Style) (lines []string, drawn int) {
	columns, rows := cmp.Or(style.Columns, 80), cmp.Or(style.Rows, 24)
	top := b.heading(columns, style)
	var bottom []string
	if rows >= 14 {
		top = append(top, "")
		bottom = append([]string{""}, b.histogram(columns, min(rows/8, 6), style)...)
	}
	height := max(1, rows-len(top)-len(bottom)-2) // less the table's heading and the last line
	pages := b.pages(columns, height, style)
	drawn = (page%len(pages) + len(pages)) % len(pages)
	keys := "q: quit"
	if len(pages) > 1 {
		keys = fmt.Sprintf("Page %d of %d   n: next  p: back  %s", drawn+1, len(pages), keys)
	}
	lines = slices.Concat(top, pages[drawn], bottom, []string{style.paint(faint, keys)})
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, columns, "")
	}
	return lines[:min(len(lines), rows)], drawn
}

func (b Board) heading(columns int, style Style) []string {
	lines := []string{b.Title}
	if b.Join != "" {
		for _, line := range wrap("Join: "+b.Join, columns) {
			lines = append(lines, style.paint(bold, line))
		}
	}
	if b.PuTTY != "" {
		lines = append(lines, "PuTTY: "+b.PuTTY)
	}
	return lines
}

// pages sets the table in as many blocks side by side as fit.
func (b Board) pages(columns, height int, style Style) (pages [][]string) {
	const gutter, longestName, shortestName = "    ", 24, 6
	barCells := min(10, max(3, columns/10))
	t := b.table(longestName, barCells, style)
	if excess := t.width() - columns; excess > 0 {
		t = b.table(max(shortestName, t.widths()[1]-excess), barCells, style)
	}
	lines := t.lines()
	blocks := max(1, (columns+len(gutter))/(t.width()+len(gutter)))
	for students := range slices.Chunk(lines[1:], blocks*height) {
		page := make([]string, 1+height)
		for block := range slices.Chunk(students, height) {
			for i, line := range slices.Concat([]string{style.paint(faint, lines[0])}, block) {
				page[i] += line + gutter
			}
		}
		pages = append(pages, page)
	}
	if len(pages) == 0 {
		return [][]string{append([]string{"Nobody has joined yet."}, make([]string, height)...)}
	}
	return pages
}

func (b Board) table(nameWidth, barCells int, style Style) table {
	t := table{gap: 2, left: []int{1, 4}, rows: [][]string{{"#", "Name", "Won", "Round", "Possible", "Guesses", "Skill"}}}
	if style.Terminal && barCells < len("Possible") {
		t.gap, t.rows[0] = 1, []string{"#", "Name", "Won", "Rnd", "Left", "Tries", "Skill"}
	}
	for _, s := range b.Standings {
		possible, skill := b.bar(s.Left, barCells, style), style.skill(s.Skill)
		switch s.Finished {
		case b.Rounds:
			possible = "done"
		case s.Round: // between rounds
			possible = ""
		}
		if s.Finished == 0 && s.Guesses == 0 {
			skill = "-"
		}
		t.rows = append(t.rows, []string{
			strconv.Itoa(s.Rank), ansi.Truncate(s.Name, nameWidth, "…"), strconv.Itoa(s.Won),
			fmt.Sprintf("%d/%d", s.Round, b.Rounds), possible, strconv.Itoa(s.Guesses), skill,
		})
	}
	return t
}

// bar has a logarithmic scale, so that each halving takes off the same length.
func (b Board) bar(left uint64, cells int, style Style) string {
	share := math.Log(float64(left)+2) / math.Log(size(b.Range)+1)
	filled := min(cells, max(1, int(math.Round(share*float64(cells)))))
	return style.paint(green, strings.Repeat("#", filled)) + style.paint(faint, strings.Repeat(".", cells-filled))
}
