package mark

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/guessh/internal/check"
	"example.com/guessh/internal/draw"
	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/safetext"
	"example.com/guessh/internal/sheet"
	"example.com/guessh/internal/submission"
)

const gradesFile, gradebookFile = "grades.csv", "gradebook.csv"

func (m *marking) tables() []string {
	if m.Book == nil {
		return []string{gradesFile}
	}
	return []string{gradesFile, gradebookFile}
}

// writeTables returns what to tell the teacher about the gradebook.
func (m *marking) writeTables() (unmatched string, err error) {
	titles := []string{"student", "id", "late", "score", "out of", "status"}
	for _, item := range m.rubric {
		titles = append(titles, string(item.Name))
	}
	var table bytes.Buffer
	table.WriteString(sheet.Header(titles...))
	for i := range m.rows {
		cells := m.cells(&m.rows[i])
		table.WriteString(sheet.Row(append(cells, make([]string, len(titles)-len(cells))...)...))
	}
	if err := m.folder.write(gradesFile, table.Bytes()); err != nil || m.Book == nil {
		return "", err
	}
	return m.fillGradebook(), m.folder.write(gradebookFile, m.Book.Bytes())
}

func (m *marking) cells(r *row) []string {
	cells := []string{sheet.Text(safetext.Escape(r.Name)), r.ID, "no", "", check.Points(m.outOf()), sheet.Text(m.status(r))}
	if r.Late {
		cells[2] = "yes"
	}
	if r.hasScore() {
		cells[3] = check.Points(r.score)
	}
	for _, v := range r.verdicts {
		cells = append(cells, check.Points(v.score))
	}
	return cells
}

func (m *marking) outOf() (total float64) {
	for _, item := range m.rubric {
		total += item.Points
	}
	return total
}

func (m *marking) status(r *row) string {
	switch undecided := m.checksWith(r, check.Undecided); {
	case !r.done:
		return "not marked yet"
	case r.doubt != "":
		return "needs a look: " + r.doubt
	case r.unbuilt:
		return "does not compile"
	case len(undecided) > 0:
		return "marked, with undecided: " + strings.Join(undecided, " ")
	default:
		return "marked"
	}
}

func (m *marking) checksWith(r *row, status check.Status) (names []string) {
	for i, v := range r.verdicts {
		if v.status == status {
			names = append(names, string(m.rubric[i].Name))
		}
	}
	return names
}

func (m *marking) fillGradebook() (report string) {
	claims := make([]gradebook.Claim, len(m.rows))
	for i, r := range m.rows {
		claims[i] = gradebook.Claim{Name: r.Name, ID: r.ID}
	}
	var strangers, absent []string
	matched, filled := map[int]bool{}, 0
	for i, person := range m.Book.Match(claims) {
		if r := &m.rows[i]; person < 0 {
			strangers = append(strangers, r.label())
		} else if matched[person] = true; r.hasScore() {
			m.Column.Fill(m.Book.People[person], r.score, r.outOf, m.comment(r))
			filled++
		}
	}
	for i, p := range m.Book.People {
		if !matched[i] {
			absent = append(absent, (&row{Submission: &submission.Submission{Name: p.Name, ID: safetext.Escape(p.ID)}}).label())
		}
	}
	return fmt.Sprintf("\nFilled in %s under %q in %s.\n", draw.Plural(filled, "mark", "marks"), m.Column.Title, filepath.Join(m.Out, gradebookFile)) +
		list("Not found in the gradebook", strangers) + list("In the gradebook with no submission, and left as they were", absent)
}

// comment is the short feedback for a gradebook's cell. It has none of the student's text.
func (m *marking) comment(r *row) string {
	text := fmt.Sprintf("Score: %s of %s.", check.Points(r.score), check.Points(r.outOf))
	if r.unbuilt {
		return text + "\nThe program does not compile."
	}
	for i, v := range r.verdicts {
		if v.status == check.Failed {
			text += fmt.Sprintf("\nFailed %s: %s.", m.rubric[i].Name, m.rubric[i].Title)
		}
	}
	if skipped := m.checksWith(r, check.Skipped); len(skipped) > 0 {
		text += "\nThat kept these from being tried: " + strings.Join(skipped, ", ") + "."
	}
	return text
}
