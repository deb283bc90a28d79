package mark

import (
	"slices"
	"strings"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/homework/check"
)

const gradesFile = "grades.csv"

// writeGrades keeps the columns that scripts know in their places: new ones go at the end.
func (m *marking) writeGrades() error {
	titles := []string{"student", "id", "late", "score", "out of", "status"}
	for _, item := range m.rubric.Items {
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
	score, scores := "", make([]string, len(m.rubric.Items))
	if r.hasScore() {
		score = rubric.Points(r.result.Report.Score)
		for i, c := range r.result.Report.Checks {
			scores[i] = m.cellFor(c)
		}
	}
	cells := slices.Concat(
		[]string{sheet.Text(nameCell(r.Name)), r.ID, late, score, rubric.Points(m.checksOutOf()), sheet.Text(r.status())},
		scores,
		[]string{pointsIfKnown(m.total(r)), rubric.Points(m.outOf()), sheet.Text(strings.Join(r.ownerLabels(), "; "))},
	)
	cells = append(cells, sheet.Text(strings.Join(r.looksInFull(), "; ")))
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

// cellFor is what a check took off or, in a scheme of the teacher's own, what it earned.
func (m *marking) cellFor(c check.Check) string {
	if m.rubric.IsOwn {
		return rubric.Points(c.Score)
	}
	return rubric.TakenOff(c.Cost)
}
