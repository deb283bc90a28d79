package mark

import (
	"cmp"

	"example.com/guessh/internal/gradebook/sheet"
)

// holdNewWork keeps a judgement from counting for other work than it was made on. It names the
// new work in by-hand.csv, and the student has no mark for as long as that cell is filled.
func (m *marking) holdNewWork(file *byHand) {
	for _, r := range m.rows {
		if !r.done {
			continue
		}
		if r.isResubmitted() && !r.earlier.IsHeld {
			r.ScoreBefore = r.earlier.Score
		}
		if r.ruling.isJudgement() && m.isRulingOnOtherWork(r) {
			r.ruling.newWork = cmp.Or(r.ruling.newWork, r.Source, "yes")
			if r.work != nil {
				r.ruling.newWork = sheet.NoFormula(r.work.FileNames())
			}
			file.set(r.ruling.at, m.ownTitle(newWorkColumn), r.ruling.newWork)
		}
		if r.ruling.workID != r.workID() {
			file.set(r.ruling.at, m.ownTitle(workIDColumn), r.workID())
		}
	}
}

// isRulingOnOtherWork compares the row's work id with the work's. The id also catches an old copy of the sheet that was saved
// over the new one. A row with no id is taken to be about the last run's work.
func (m *marking) isRulingOnOtherWork(r *row) bool {
	if r.ruling.workID != "" {
		return r.ruling.workID != r.workID()
	}
	return r.isResubmitted() || r.earlier.IsHeld && m.record.Version > 0
}

func (r *row) isHeld() bool { return r.ruling.newWork != "" }

func (r *row) isResubmitted() bool { return r.earlier.Digest != "" && r.earlier.Digest != r.Digest }

// workID begins with a letter, so that no spreadsheet takes it for a number.
func (e *entry) workID() string { return "w" + e.Digest[:min(len(e.Digest), 8)] }
