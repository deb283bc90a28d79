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
	Growth      []BarGroup
	IsLobby     bool     // then only the names are shown
	Absent      []string // from the lobby

	Chosen int64    // a standing's ID
	Keys   []string // for the last line
	Notice string
}

// NoSkill is the Skill of a student who has not finished a round.
const NoSkill = -1

// A Standing is one student's line.
type Standing struct {
	ID          int64
	Rank        int
	Name        string
	IsAway      bool
	Won, Skill  int
	MeanGuesses float64 // for each won round
	Finished    int     // rounds won or lost
	Round       int     // the latest to have started
	Guesses     int     // in that round
	Left        uint64  // the width of the span still possible in it
}

const growthTitle = "Mean guesses for each won round, by how many numbers there were"

// Snapshot is the whole board as plain text.
func (b Board) Snapshot() string {
	const longestName, barCells, barHeight = 104, 10, 4
	lines := slices.Concat(b.heading(math.MaxInt, Style{}), []string{""}, b.table(longestName, barCells, Style{}).lines())
	if !b.IsLobby {
		lines = slices.Concat(lines, []string{""}, b.histogram(80, barHeight, Style{}))
	}
	if len(b.Growth) > 1 {
		lines = slices.Concat(lines, []string{"", growthTitle}, Bars(b.Growth, true, Style{}))
	}
	return strings.Join(lines, "\n") + "\n"
}

// layout returns what goes above and below the students, and how many of those fit in a column.
func (b Board) layout(style Style) (top, bottom []string, height int) {
	columns, rows := style.window()
	top = b.heading(columns, style)
	if rows >= 14 {
		top = append(top, "")
	}
	if rows >= 16 && !b.IsLobby {
		bottom = append([]string{""}, b.histogram(columns, min(rows/10, 6), style)...)
	}
	return top, bottom, max(1, rows-len(top)-len(bottom)-3) // less the table's heading and two lines of keys
}

// Page fills the window with one page of students. Page numbers wrap around,
// and it also returns the one that it drew.
func (b Board) Page(page int, style Style) (lines []string, drawn int) {
	top, bottom, height := b.layout(style)
	pages, _ := b.pages(height, style)
	drawn = wrapAround(page, len(pages))
	moves := pageKeys(drawn, len(pages))
	if !b.IsLobby && len(b.Standings) > 0 {
		moves = append(moves, "Up, Down: choose", "Enter: replay")
	}
	return style.fit(slices.Concat(top, pages[drawn], bottom), b.lastLines(moves, style)...), drawn
}

func wrapAround(page, pages int) int { return (page%pages + pages) % pages }

func pageKeys(page, pages int) []string {
	if pages == 1 {
		return nil
	}
	return []string{fmt.Sprintf("Page %d of %d", page+1, pages), "Left, Right: turn"}
}

func (b Board) PageOfChosen(style Style) int {
	_, _, height := b.layout(style)
	_, perPage := b.pages(height, style)
	return max(0, slices.IndexFunc(b.Standings, func(s Standing) bool { return s.ID == b.Chosen })) / perPage
}

// GrowthPage fills the window with the room's guesses beside halving's.
func (b Board) GrowthPage(style Style) []string {
	_, rows := style.window()
	room, groups := rows-6, b.Growth
	for len(groups) > 2 && 2*len(groups) > room { // keep the two ends
		groups = slices.Delete(slices.Clone(groups), len(groups)/2, len(groups)/2+1)
	}
	heading := []string{b.Title, "", style.paint(bold, growthTitle), ""}
	bars := Bars(groups, 3*len(groups) <= room, style)
	return style.fit(slices.Concat(heading, bars), b.lastLines(nil, style)...)
}

func (b Board) lastLines(moves []string, style Style) []string {
	return []string{cmp.Or(style.paint(yellow, b.Notice), style.keys(moves)), style.keys(append(slices.Clip(b.Keys), "q: quit"))}
}

func (b Board) heading(columns int, style Style) []string {
	lines := wrap(b.Title, columns)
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
func (b Board) pages(height int, style Style) (pages [][]string, perPage int) {
	const gutter, longestName, shortestName = "    ", 24, 6
	columns, _ := style.window()
	barCells := min(10, max(3, columns/10))
	t := b.table(longestName, barCells, style)
	if excess := t.width() - columns; excess > 0 && !b.IsLobby {
		t = b.table(max(shortestName, t.widths()[1]-excess), barCells, style)
	}
	lines := t.lines()
	blocks := max(1, (columns+len(gutter))/(t.width()+len(gutter)))
	for students := range slices.Chunk(lines[1:], blocks*height) {
		page, heading := make([]string, 1+height), style.paint(faint, lines[0])
		for block := range slices.Chunk(students, height) {
			for i, line := range slices.Concat([]string{heading}, block) {
				page[i] += line + gutter
			}
			if b.IsLobby {
				heading = ""
			}
		}
		pages = append(pages, page)
	}
	if len(pages) == 0 {
		return [][]string{append([]string{"Nobody has joined yet."}, make([]string, height)...)}, 1
	}
	return pages, blocks * height
}

func (b Board) table(nameWidth, barCells int, style Style) table {
	if b.IsLobby {
		t := table{left: []int{0}, rows: [][]string{{fmt.Sprint("Waiting: ", len(b.Standings))}}}
		for _, s := range b.Standings {
			t.rows = append(t.rows, []string{ansi.Truncate(s.Name, nameWidth, "…")})
		}
		if len(b.Absent) > 0 {
			t.rows = append(t.rows, []string{""}, []string{style.paint(faint, fmt.Sprint("Not here: ", len(b.Absent)))})
		}
		for _, name := range b.Absent {
			t.rows = append(t.rows, []string{style.paint(faint, ansi.Truncate(name, nameWidth, "…"))})
		}
		return t
	}
	t := table{gap: 2, left: []int{1, 4}, rows: [][]string{{"#", "Name", "Won", "Round", "Possible", "Guesses", "Skill", "Mean"}}}
	if style.Terminal && barCells < len("Possible") {
		t.gap, t.rows[0] = 1, []string{"#", "Name", "Won", "Rnd", "Left", "Try", "Skill", "Mean"}
	}
	for _, s := range b.Standings {
		t.rows = append(t.rows, b.row(s, nameWidth, barCells, style))
	}
	return t
}

func (b Board) row(s Standing, nameWidth, barCells int, style Style) []string {
	rank, name := strconv.Itoa(s.Rank), ansi.Truncate(s.Name, nameWidth, "…")
	possible, skill, mean := b.bar(s.Left, barCells, style), style.skill(s.Skill), "-"
	switch s.Finished {
	case b.Rounds:
		possible = "done"
	case s.Round: // between rounds
		possible = ""
	}
	if s.IsAway {
		possible = "away"
	}
	if s.Skill == NoSkill {
		skill = "-"
	}
	if s.Won > 0 {
		mean = strconv.FormatFloat(s.MeanGuesses, 'f', 1, 64)
	}
	if s.ID == b.Chosen && s.ID != 0 {
		rank, name = "> "+rank, style.paint(inverse, name)
	}
	round := fmt.Sprintf("%d/%d", s.Round, b.Rounds)
	return []string{rank, name, strconv.Itoa(s.Won), round, possible, strconv.Itoa(s.Guesses), skill, mean}
}

// bar has a logarithmic scale, so that each halving takes off the same length.
func (b Board) bar(left uint64, cells int, style Style) string {
	share := math.Log(float64(left)+2) / math.Log(size(b.Range)+1)
	filled := min(cells, max(1, int(math.Round(share*float64(cells)))))
	return style.paint(green, strings.Repeat("#", filled)) + style.paint(faint, strings.Repeat(".", cells-filled))
}
