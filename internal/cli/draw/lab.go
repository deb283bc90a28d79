package draw

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/charmbracelet/x/ansi"

	"example.com/guessh/internal/assignment/rubric"
)

// A Lab is a class's checks of their homework.
type Lab struct {
	Title      string
	Command    string // that students run, while they can
	Students   []LabStudent
	HidesNames bool
}

// A LabStudent is one student's line.
type LabStudent struct {
	Name         string
	Score, OutOf float64
	Checks       int
	Ago          time.Duration
	MendFirst    string
}

func (s LabStudent) passes() bool { return s.Checks > 0 && s.Score == s.OutOf }

// need is higher for a student who is further from passing. Those who have not checked come last.
func (s LabStudent) need() float64 {
	if s.Checks == 0 {
		return -1
	}
	return 1 - s.Score/s.OutOf
}

// Page fills the window, with the students who most need help first. Page numbers
// wrap around, and it also returns the one that it drew.
func (l Lab) Page(page int, style Style) (lines []string, drawn int) {
	columns, rows := style.window()
	top := l.heading(columns, rows, style)
	table := l.table(columns, style).lines()
	pages := slices.Collect(slices.Chunk(table[1:], max(1, rows-len(top)-2))) // less the table's heading and the keys
	keys := []string{"a: hide names", "q: quit"}
	if l.HidesNames {
		keys[0] = "a: show names"
	}
	if len(pages) == 0 {
		return style.fit(top, style.keys(keys)), 0
	}
	drawn = wrapAround(page, len(pages))
	keys = append(pageKeys(drawn, len(pages)), keys...)
	return style.fit(slices.Concat(top, []string{style.paint(faint, table[0])}, pages[drawn]), style.keys(keys)), drawn
}

func (l Lab) heading(columns, rows int, style Style) []string {
	lines := wrap(l.Title, columns)
	if l.Command != "" {
		for _, line := range wrap(l.Command, columns) {
			lines = append(lines, style.paint(bold, line))
		}
	}
	checked, passing, faults := 0, 0, map[string]int{}
	for _, s := range l.Students {
		checked += min(s.Checks, 1)
		if s.passes() {
			passing++
		} else if s.MendFirst != "" {
			faults[s.MendFirst]++
		}
	}
	counts := fmt.Sprintf("Passing: %d of the %d who have checked.", passing, checked)
	switch {
	case checked == 0:
		counts = "Nobody has checked yet."
	case checked < len(l.Students):
		counts += fmt.Sprintf(" Not checked yet: %d.", len(l.Students)-checked)
	}
	lines = slices.Concat(lines, []string{""}, wrap(counts, columns))
	byCount := func(a, b string) int { return cmp.Or(faults[b]-faults[a], cmp.Compare(a, b)) }
	commonest := slices.SortedFunc(maps.Keys(faults), byCount)
	for _, fault := range commonest[:min(len(commonest), rows/6)] {
		lines = append(lines, ansi.Truncate(fmt.Sprintf("%4d  %s", faults[fault], fault), columns, "…"))
	}
	return append(lines, "")
}

func (l Lab) table(columns int, style Style) table {
	const longestName, lastColumn = 20, 4
	t := table{gap: 2, left: []int{0, lastColumn}, rows: [][]string{{"Name", "Score", "Checks", "Ago", "Mend first"}}}
	students := slices.Clone(l.Students)
	slices.SortStableFunc(students, func(a, b LabStudent) int { return cmp.Compare(b.need(), a.need()) })
	for _, s := range students {
		row := []string{ansi.Truncate(s.Name, min(longestName, columns/4), "…"), "-", strconv.Itoa(s.Checks), "-", ""}
		if s.Checks > 0 {
			row[1], row[3] = rubric.Points(s.Score)+"/"+rubric.Points(s.OutOf), ago(s.Ago)
		}
		t.rows = append(t.rows, row)
	}
	room := columns - t.width() + t.widths()[lastColumn]
	for i, s := range students {
		t.rows[i+1][lastColumn] = ansi.Truncate(s.MendFirst, room, "…")
		if s.passes() {
			t.rows[i+1][lastColumn] = style.paint(green, "passes")
		}
	}
	return t
}

func ago(since time.Duration) string {
	switch {
	case since < time.Minute:
		return "now"
	case since < 2*time.Hour:
		return fmt.Sprintf("%d min", since/time.Minute)
	case since < 48*time.Hour:
		return fmt.Sprintf("%d h", since/time.Hour)
	default:
		return fmt.Sprintf("%d days", since/(24*time.Hour))
	}
}
