package mark

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/gradebook/sheet"
)

const gradebookFile, uploadFile = "gradebook.csv", "upload.csv"

// A filling is what happened to the gradebook, for the teacher to read.
type filling struct {
	filled                  int
	unmatched, kept, absent []string
}

// fillGradebook gives each row its owners, writes the gradebook and the upload, and says what it did.
func (m *marking) fillGradebook(previous previousGrades) (summary string, err error) {
	var f filling
	filler := gradebook.Filler{Column: m.Column, Memory: m.folder, Overwrite: m.Overwrite}
	workOf := m.findOwners(&f)
	for i, p := range m.Book.People {
		r := workOf[i]
		if old, known := sheet.Number(previous.totals[r]); known && previous.outOfBeforeTotals > 0 {
			filler.NoteEarlierMark(p, filler.Scale(old, previous.outOfBeforeTotals))
		}
		if r == nil {
			f.absent = append(f.absent, p.Label())
		}
		if (r == nil || !m.fillRow(filler, p, r, &f)) && filler.HasEarlierMark(p) {
			f.kept = append(f.kept, fmt.Sprintf("%s: %s from an earlier run, but no mark now", p.Label(), shown(filler.Mark(p))))
		}
	}
	for _, r := range m.rows {
		differs := func(p gradebook.Person) bool { return filler.Mark(p) != filler.Mark(r.owners[0]) }
		if len(r.owners) > 0 && !slices.ContainsFunc(r.owners, differs) {
			r.inGradebook = filler.Mark(r.owners[0])
		}
	}
	upload, changed := m.Column.Upload()
	err = cmp.Or(m.folder.write(gradebookFile, m.Book.Bytes()), m.folder.write(uploadFile, upload))
	return m.describe(f, changed), err
}

// findOwners returns the work of each person who has some, by their place in the gradebook.
func (m *marking) findOwners(f *filling) map[int]*row {
	claims := make([]gradebook.Claim, len(m.rows))
	for i, r := range m.rows {
		claims[i] = r.Claim
		claims[i].Settled = r.ruling.owners
	}
	workOf := map[int]*row{}
	for i, match := range m.Book.Match(claims) {
		r := m.rows[i]
		if match.Doubt != "" {
			f.unmatched = append(f.unmatched, r.label()+": "+match.Doubt)
		}
		for _, person := range match.People {
			workOf[person] = r
			r.owners = append(r.owners, m.Book.People[person])
			r.Late = r.Late || m.Book.People[person].Late
		}
	}
	return workOf
}

// fillRow reports whether the work has a total to give.
func (m *marking) fillRow(filler gradebook.Filler, p gradebook.Person, r *row, f *filling) bool {
	total, known := m.total(r)
	if !known {
		return false
	}
	hasMark, kept := filler.Fill(p, filler.Scale(total, m.outOf()), m.comment(r))
	if hasMark {
		f.filled++
	} else {
		r.overruled = true
	}
	if kept != "" {
		f.kept = append(f.kept, p.Label()+": "+kept)
	}
	return true
}

func (m *marking) describe(f filling, changed int) string {
	text := fmt.Sprintf("\nFilled in %s under %q.\n", draw.Plural(f.filled, "mark", "marks"), m.Column.Title)
	text += m.Column.Notes() + m.Book.EncodingNote()
	if changed > 0 {
		text += fmt.Sprintf("Upload %s, which has only what changed: %s.\n",
			filepath.Join(m.Out, uploadFile), draw.Plural(changed, "row", "rows"))
	} else {
		text += "No row changed, so there is nothing to upload.\n"
	}
	absent := "In the gradebook with no submission, and left as they were"
	if len(f.unmatched) > 0 {
		absent = "Left as they were; the work above may be theirs, or their group's"
	}
	return text +
		list("Kept as it was; --overwrite replaces marks and comments", f.kept) +
		list(`Not matched in the gradebook; say whose it is under "belongs to" in `+byHandFile, f.unmatched) +
		list(absent, f.absent)
}
