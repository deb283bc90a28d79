package mark

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/gradebook/sheet"
)

const uploadFile = "upload.csv"

// A filling is what happens to the gradebook, for the teacher to read.
type filling struct {
	changes     []string // one for each row of the upload
	leftOut     int      // marks that this export lacks, though they are taken to have been uploaded
	withoutWork []string
	mayHaveWork bool // some work has no owner
}

// findOwners gives each row the people in the gradebook whose work it is.
func (m *marking) findOwners(f *filling) {
	if m.Book == nil {
		return
	}
	claims, settled := make([]gradebook.Claim, len(m.rows)), map[int][]int{}
	for i, r := range m.rows {
		claims[i], settled[i] = r.Claim, r.ruling.owners
	}
	hasWork := map[int]bool{}
	for i, match := range m.Book.Match(claims, settled) {
		r := m.rows[i]
		switch {
		case len(match.Contested) > 0:
			r.add(look{urgency: hasNoOwner, text: match.Doubt, advice: `Write that student under "belongs to" for the work that counts`})
		case match.Doubt != "":
			advice := `Say whose it is under "belongs to"`
			r.add(look{urgency: hasNoOwner, text: "not matched in the gradebook", advice: advice, detail: match.Doubt})
			f.mayHaveWork = true
		}
		for _, person := range slices.Concat(match.Contested, match.People) {
			hasWork[person] = true
		}
		for _, person := range match.People {
			m.addOwner(r, m.Book.People[person])
		}
	}
	for i, p := range m.Book.People {
		switch {
		case hasWork[i], p.IsTestAccount():
		case m.filler.HasEarlierMark(p):
			f.withoutWork = append(f.withoutWork,
				fmt.Sprintf("%s, who keeps %s from an earlier run", p.Label(), shown(m.filler.Mark(p))))
		default:
			f.withoutWork = append(f.withoutWork, p.Label())
		}
	}
}

func (m *marking) addOwner(r *row, p gradebook.Person) {
	r.owners, r.Late = append(r.owners, p), r.Late || p.Late
	if old, known := sheet.Number(r.earlier.Total); known && m.outOfBeforeTotals > 0 {
		m.filler.NoteEarlierMark(p, m.filler.Scale(old, m.outOfBeforeTotals))
	}
}

// writeUpload writes the marks that the gradebook lacks. With no gradebook it removes the last upload,
// which may no longer be true.
func (m *marking) writeUpload(f *filling) error {
	m.folder.hideOldGradebook()
	if m.Book == nil {
		if m.folder.mayWrite(uploadFile) == nil {
			_ = m.folder.root.Remove(uploadFile) // there may be none
		}
		return nil
	}
	var upload []gradebook.Person
	for _, r := range m.rows {
		if _, known := m.total(r); known {
			upload = append(upload, m.fillRow(r, f)...)
		}
	}
	slices.SortFunc(upload, func(a, b gradebook.Person) int { return a.Line - b.Line })
	return m.folder.write(uploadFile, m.filler.Upload(upload))
}

// fillRow gives the owners their mark, and returns those who belong in the upload.
func (m *marking) fillRow(r *row, f *filling) (upload []gradebook.Person) {
	mark, _ := m.markWith(r, r.ruling.points)
	for _, p := range r.owners {
		old := m.filler.Mark(p)
		switch hasMark := m.fillCell(r, p, mark); {
		case hasMark && m.needsUpload(r, m.filler.HasChanged(p)):
			upload = append(upload, p)
			f.changes = append(f.changes, r.describeChange(p, old, mark))
		case m.filler.HasChanged(p):
			f.leftOut++
		}
	}
	r.AwaitsUpload = len(upload) > 0
	if len(r.owners) == 0 {
		return nil
	}
	if r.CellsOfMark == nil {
		r.CellsOfMark = map[string]map[string]float64{}
	}
	r.LastMark, r.CellsOfMark[rubric.Points(mark)] = rubric.Points(mark), r.ruling.points
	if !slices.ContainsFunc(r.owners, func(p gradebook.Person) bool { return m.filler.Mark(p) != m.filler.Mark(r.owners[0]) }) {
		r.inGradebook = m.filler.Mark(r.owners[0])
	}
	return upload
}

// needsUpload keeps a changed mark in the upload until a newer export shows it. The last run's export cannot: the mark may have
// been uploaded since then, and then changed back. One student's file does not send the others' unchanged marks again.
func (m *marking) needsUpload(r *row, differsFromExport bool) bool {
	if !differsFromExport {
		return r.AwaitsUpload && m.export == m.record.Export
	}
	isOfThisRun := r.work != nil || len(m.Download.Submissions) != 1
	return r.AwaitsUpload || isOfThisRun || r.earlier.Total != pointsIfKnown(m.total(r))
}

func (r *row) describeChange(p gradebook.Person, cell string, mark float64) string {
	old := pointsIfKnown(sheet.Number(cell))
	text := fmt.Sprintf("%s: from %s to %s", p.Label(), cmp.Or(old, "none"), rubric.Points(mark))
	if r.AwaitsUpload && r.LastMark != "" && r.LastMark != rubric.Points(mark) {
		text += " (the last upload had " + r.LastMark + ")"
	}
	return text
}

// fillCell reports whether the person's cell now has our mark.
func (m *marking) fillCell(r *row, p gradebook.Person, mark float64) bool {
	hasMark, kept := m.filler.Fill(p, mark, m.comment(r))
	r.overruled = r.overruled || !hasMark
	if len(r.owners) > 1 && kept != "" {
		kept = p.Label() + ": " + kept
	}
	if kept != "" {
		advice := "--overwrite replaces marks and comments"
		r.add(look{urgency: isKept, text: "the gradebook keeps what it had", advice: advice, detail: kept})
	}
	if total, _ := m.total(r); hasMark && m.filler.IsCut(total, m.outOf()) {
		r.add(look{urgency: isKept, text: "given the maximum, since Moodle takes no higher mark",
			detail: outOf(total, m.outOf())})
	}
	return hasMark
}
