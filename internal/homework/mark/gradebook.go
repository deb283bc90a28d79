package mark

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/gradebook/sheet"
)

const gradebookFile, uploadFile = "gradebook.csv", "upload.csv"

// A filling is what happened to the gradebook, for the teacher to read.
type filling struct {
	filled, uploaded int
	// leftOut counts the marks that this export lacks, though they are taken to have been uploaded.
	leftOut     int
	withoutWork []string
	// mayHaveWork is set if some work has no owner.
	mayHaveWork bool
}

// fillGradebook gives each row its owners, and writes the gradebook and the upload.
func (m *marking) fillGradebook() (f filling, err error) {
	if m.Book == nil {
		return f, nil
	}
	filler := gradebook.Filler{Column: m.column, Memory: m.folder, Overwrite: m.Overwrite}
	workOf, isAccountedFor := m.findOwners(&f)
	var upload []gradebook.Person
	for i, p := range m.Book.People {
		r := workOf[i]
		if r == nil {
			if !isAccountedFor[i] && !p.IsTestAccount() {
				f.withoutWork = append(f.withoutWork, describeAbsence(filler, p))
			}
			continue
		}
		if old, known := sheet.Number(r.earlier.Total); known && m.outOfBeforeTotals > 0 {
			filler.NoteEarlierMark(p, filler.Scale(old, m.outOfBeforeTotals))
		}
		if !m.fillRow(filler, p, r, &f) {
			continue
		}
		if m.needsUpload(r, filler.HasChanged(p)) {
			upload = append(upload, p)
			r.isInUpload = true
		} else if filler.HasChanged(p) {
			f.leftOut++
		}
		r.AwaitsUpload = r.isInUpload
	}
	for _, r := range m.rows {
		differs := func(p gradebook.Person) bool { return filler.Mark(p) != filler.Mark(r.owners[0]) }
		if len(r.owners) > 0 && !slices.ContainsFunc(r.owners, differs) {
			r.inGradebook = filler.Mark(r.owners[0])
		}
	}
	f.uploaded = len(upload)
	return f, cmp.Or(m.folder.write(gradebookFile, m.Book.Bytes()), m.folder.write(uploadFile, m.column.Upload(upload)))
}

// needsUpload keeps a changed mark in the upload until a newer export shows it. The last run's export cannot: the mark may have
// been uploaded since then, and then changed back.
func (m *marking) needsUpload(r *row, differsFromExport bool) bool {
	if !differsFromExport {
		return r.earlier.AwaitsUpload && m.export == m.record.Export
	}
	return r.earlier.AwaitsUpload || r.work != nil || r.earlier.Total != pointsIfKnown(m.total(r))
}

func describeAbsence(filler gradebook.Filler, p gradebook.Person) string {
	if filler.HasEarlierMark(p) {
		return fmt.Sprintf("%s, who keeps %s from an earlier run", p.Label(), shown(filler.Mark(p)))
	}
	return p.Label()
}

// findOwners returns each person's work, by their place in the gradebook. isAccountedFor has those who must not be listed as
// having none, because their work is contested or came in an earlier run.
func (m *marking) findOwners(f *filling) (workOf map[int]*row, isAccountedFor map[int]bool) {
	claims, settled := make([]gradebook.Claim, len(m.rows)), map[int][]int{}
	for i, r := range m.rows {
		claims[i], settled[i] = r.Claim, r.ruling.owners
	}
	workOf, isAccountedFor = map[int]*row{}, map[int]bool{}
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
		for _, person := range match.Contested {
			isAccountedFor[person] = true
		}
		for _, person := range match.People {
			workOf[person] = r
			r.owners = append(r.owners, m.Book.People[person])
			r.Late = r.Late || m.Book.People[person].Late
		}
	}
	claims = nil
	for _, e := range m.absent {
		claims = append(claims, e.Claim)
	}
	for i, match := range m.Book.Match(claims, nil) {
		for _, person := range match.People {
			isAccountedFor[person] = isAccountedFor[person] || m.absent[i].Membership != dropped
		}
	}
	return workOf, isAccountedFor
}

// fillRow reports whether the person's row now has our mark.
func (m *marking) fillRow(filler gradebook.Filler, p gradebook.Person, r *row, f *filling) bool {
	total, known := m.total(r)
	if !known {
		if filler.HasEarlierMark(p) && !r.isHeld() {
			r.add(look{urgency: isKept, text: "no mark now, but the gradebook keeps one from an earlier run", detail: shown(filler.Mark(p))})
		}
		return false
	}
	hasMark, kept := filler.Fill(p, filler.Scale(total, m.outOf()), m.comment(r))
	r.overruled = r.overruled || !hasMark
	if hasMark {
		f.filled++
	}
	if len(r.owners) > 1 && kept != "" {
		kept = p.Label() + ": " + kept
	}
	if kept != "" {
		advice := "--overwrite replaces marks and comments"
		r.add(look{urgency: isKept, text: "the gradebook keeps what it had", advice: advice, detail: kept})
	}
	if hasMark && filler.IsCut(total, m.outOf()) {
		detail := outOf(total, m.outOf())
		r.add(look{urgency: isKept, text: "given the maximum, since Moodle takes no higher mark", detail: detail})
	}
	return hasMark
}
