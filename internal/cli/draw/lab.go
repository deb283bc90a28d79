package draw

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
)

// A Lab is a class's checks of their homework.
type Lab struct {
	Title      string
	Command    string // that students run, while they can
	Students   []LabStudent
	HidesNames bool
	Chosen     int64 // a student's ID
	// OfOtherHomework counts the students whose results are not shown, because those are for another assignment.
	OfOtherHomework int
}

// A LabStudent is one student's line.
type LabStudent struct {
	ID           int64
	Name         string
	Score, OutOf float64
	Best         float64 // of all their checks
	Checks       int
	Ago          time.Duration
	MendFirst    string
	Failed       []string // the names of checks
	IsUnchecked  bool
}

func (s LabStudent) passes() bool { return s.Checks > 0 && !s.IsUnchecked && s.Score == s.OutOf }

// need is higher for a student who is further from passing. Work that could not be checked is first, and no work last.
func (s LabStudent) need() float64 {
	switch {
	case s.IsUnchecked:
		return 2
	case s.Checks == 0:
		return -1
	default:
		return 1 - s.Score/s.OutOf
	}
}

func (s LabStudent) score() string {
	latest := rubric.Points(s.Score) + "/" + rubric.Points(s.OutOf)
	if s.Checks == 0 || s.IsUnchecked {
		latest = "-"
	}
	if s.Best > s.Score {
		return latest + ", best " + rubric.Points(s.Best)
	}
	return latest
}

// brief is the advice without the words that begin nearly all of it, so that a narrow column shows what differs.
func (s LabStudent) brief() string {
	return strings.TrimPrefix(strings.TrimPrefix(s.MendFirst, "Your program "), "Your game ")
}

// ByNeed returns the students in the order of the screen.
func (l Lab) ByNeed() []LabStudent {
	students := slices.Clone(l.Students)
	slices.SortStableFunc(students, func(a, b LabStudent) int { return cmp.Compare(b.need(), a.need()) })
	return students
}

// RowOfChosen is the chosen student's place in ByNeed, or -1.
func (l Lab) RowOfChosen() int {
	return slices.IndexFunc(l.ByNeed(), func(s LabStudent) bool { return s.ID == l.Chosen && s.ID != 0 })
}

func (l Lab) PageOfChosen(style Style) int { return max(0, l.RowOfChosen()) / l.perPage(style) }

func (l Lab) perPage(style Style) int {
	columns, rows := style.window()
	return max(1, rows-len(l.heading(columns, rows, style))-2) // less the table's heading and the keys
}

// ChosenPage fills the window with all that is known of the chosen student's latest check.
func (l Lab) ChosenPage(homework *game.Assignment, style Style) []string {
	columns, _ := style.window()
	s := l.ByNeed()[l.RowOfChosen()]
	lines := []string{style.paint(bold, s.Name), "", "Has not checked yet."}
	if s.Checks > 0 {
		lines[2] = fmt.Sprintf("Score: %s   Checks: %d   Ago: %s", s.score(), s.Checks, ago(s.Ago))
		lines = slices.Concat(lines, []string{""}, wrap(cmp.Or(s.MendFirst, "Every check passes."), columns), []string{""})
	}
	for _, item := range rubric.For(homework, rubric.Marking{}).Items {
		if slices.Contains(s.Failed, string(item.Name)) {
			lines = append(lines, wrap(fmt.Sprintf("Failed %s: %s.", item.Name, item.Title), columns)...)
		}
	}
	return style.fit(lines, style.keys([]string{"up, down: another student", "q: back to the class"}))
}

// OfOtherHomework says how many students' results are left out.
func OfOtherHomework(students int) string {
	return "Not shown: " + Plural(students, "student", "students") + " who checked against other homework."
}

// Page fills the window, with the students who most need help first. Page numbers
// wrap around, and it also returns the one that it drew.
func (l Lab) Page(page int, style Style) (lines []string, drawn int) {
	columns, rows := style.window()
	top := l.heading(columns, rows, style)
	table := l.table(columns, style).lines()
	pages := slices.Collect(slices.Chunk(table[1:], l.perPage(style)))
	keys := []string{"a: hide names", "q: quit"}
	if l.HidesNames {
		keys[0] = "a: show names"
	}
	if len(pages) == 0 {
		return style.fit(top, style.keys(keys)), 0
	}
	drawn = wrapAround(page, len(pages))
	keys = slices.Insert(keys, 1, "up, down, Enter: details")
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
	if l.OfOtherHomework > 0 {
		lines = append(lines, wrap(OfOtherHomework(l.OfOtherHomework), columns)...)
	}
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
	students := l.ByNeed()
	for _, s := range students {
		row := []string{ansi.Truncate(s.Name, min(longestName, columns/4), "…"), s.score(), strconv.Itoa(s.Checks), "-", ""}
		if s.Checks > 0 {
			row[3] = ago(s.Ago)
		}
		if s.ID == l.Chosen && s.ID != 0 {
			row[0] = "> " + style.paint(inverse, row[0])
		}
		t.rows = append(t.rows, row)
	}
	room := columns - t.width() + t.widths()[lastColumn]
	for i, s := range students {
		t.rows[i+1][lastColumn] = ansi.Truncate(s.brief(), room, "…")
		if s.passes() {
			t.rows[i+1][lastColumn] = style.paint(green, "passes")
		}
	}
	return t
}

func ago(since time.Duration) string {
	return humanize.CustomRelTime(time.Time{}, time.Time{}.Add(max(0, since)), "", "", []humanize.RelTimeMagnitude{
		{D: time.Minute, Format: "now"},
		{D: 2 * time.Hour, Format: "%d min", DivBy: time.Minute},
		{D: 2 * humanize.Day, Format: "%d h", DivBy: time.Hour},
		{D: math.MaxInt64, Format: "%d days", DivBy: humanize.Day},
	})
}
