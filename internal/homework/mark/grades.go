package mark

import (
	"slices"
	"strings"
	"time"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/homework/check"
)

const gradesFile = "grades.csv"

// writeGrades keeps the columns that scripts know in their places: new ones go at the end.
func (m *marking) writeGrades() error {
	titles := []string{"student", "id", "late", "score", "out of", "status"}
	for _, item := range m.rubric {
		titles = append(titles, string(item.Name))
	}
	titles = append(titles, "total", "total out of", assignment.BelongsToColumn, "needs a look")
	var table strings.Builder
	table.WriteString(sheet.Header(append(titles, m.teachersTitles()...)...))
	for _, r := range m.rows {
		table.WriteString(sheet.Row(m.cells(r)...))
	}
	return m.folder.write(gradesFile, []byte(table.String()))
}

func (m *marking) teachersTitles() []string {
	titles := []string{assignment.AdjustColumn, assignment.InsteadColumn}
	for _, criterion := range m.ByHand {
		titles = append(titles, criterion.Name)
	}
	return titles
}

func (m *marking) cells(r *row) []string {
	late := "no"
	if r.Late {
		late = "yes"
	}
	score, scores := "", make([]string, len(m.rubric))
	if r.hasScore() {
		score = rubric.Points(r.result.Report.Score)
		for i, c := range r.result.Report.Checks {
			scores[i] = rubric.Points(c.Score)
		}
	}
	cells := slices.Concat(
		[]string{sheet.Text(r.nameCell()), r.ID, late, score, rubric.Points(m.checksOutOf()), sheet.Text(r.status())},
		scores,
		[]string{pointsIfKnown(m.total(r)), rubric.Points(m.outOf()), sheet.Text(strings.Join(r.ownerLabels(), "; "))},
	)
	cells = append(cells, sheet.Text(inWords(r.looks)))
	for _, title := range m.teachersTitles() {
		points, given := r.ruling.points[title]
		cells = append(cells, pointsIfKnown(points, given))
	}
	return cells
}

func pointsIfKnown(points float64, known bool) string {
	if !known {
		return ""
	}
	return rubric.Points(points)
}

func (r *row) status() string {
	undecided := r.checksWith(check.Undecided)
	switch {
	case !r.done:
		return "not marked yet"
	case r.result.NoScoreReason != "":
		return "needs a look: " + r.result.NoScoreReason
	case r.result.Unbuilt:
		return "does not compile"
	case len(undecided) > 0:
		return "marked, with undecided: " + strings.Join(undecided, " ")
	default:
		return "marked"
	}
}

// previousGrades is what the last run wrote in grades.csv. Its maps are nil before the first.
type previousGrades struct {
	written        time.Time
	checks         []string
	scores, totals map[*row]string
	failures       map[*row]string // as row.failures gives them
	// outOfBeforeTotals is set if that was a release with no totals, which filled in the checks' score out of this.
	outOfBeforeTotals float64
}

func (m *marking) readPreviousGrades() (previous previousGrades) {
	data, _ := m.folder.root.ReadFile(gradesFile) // the first run has none
	info, statErr := m.folder.root.Stat(gradesFile)
	table, err := sheet.Read(data)
	if err != nil || statErr != nil || len(table.Rows) < 2 {
		return previous
	}
	titles := table.Rows[0]
	score, total := slices.Index(titles, "score"), slices.Index(titles, "total")
	if total < 0 {
		total = score
		previous.outOfBeforeTotals, _ = sheet.Number(table.Cell(1, score+1))
	}
	previous.written = info.ModTime()
	for _, item := range m.rubric {
		if slices.Contains(titles, string(item.Name)) {
			previous.checks = append(previous.checks, string(item.Name))
		}
	}
	previous.scores, previous.totals, previous.failures = map[*row]string{}, map[*row]string{}, map[*row]string{}
	finder := newRowFinder(m.rows)
	for at := 1; at < len(table.Rows); at++ {
		r, _ := finder.find(table.Cell(at, 0), table.Cell(at, 1))
		if r == nil {
			continue
		}
		previous.scores[r], previous.totals[r], previous.failures[r] = table.Cell(at, score), table.Cell(at, total), ""
		for _, name := range previous.checks {
			if table.Cell(at, slices.Index(titles, name)) == "0" {
				previous.failures[r] += name + " "
			}
		}
		if previous.scores[r] == "" {
			previous.failures[r] = noScore
		}
	}
	return previous
}
