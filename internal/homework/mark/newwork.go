package mark

import (
	"cmp"
	"slices"

	"example.com/guessh/internal/gradebook/sheet"
)

// holdNewWork keeps a judgement from counting for other work than it was made on. It names the
// new work in by-hand.csv, and the student has no mark for as long as that cell is filled.
func (m *marking) holdNewWork(file *byHand, previous previousGrades) {
	for _, r := range m.rows {
		if r.earlier != nil && r.isHeld() {
			r.Judged = r.earlier.Judged
		}
		if !r.done || !r.ruling.isJudgement() || !r.hasChanged(previous) {
			continue
		}
		if !r.isHeld() || r.Judged == "" {
			r.Judged = cmp.Or(previous.scores[r], noScore)
		}
		r.ruling.newWork = sheet.NoFormula(r.work.FileNames())
		file.set(r.ruling.at, m.newWorkTitle(), r.ruling.newWork)
	}
}

func (r *row) isHeld() bool { return r.ruling.newWork != "" }

// hasChanged goes by the work's digest. A folder of an older release has none, so there a
// file that is newer than its marks counts as changed, and so does one that scores differently.
func (r *row) hasChanged(previous previousGrades) bool {
	if r.earlier != nil {
		return r.earlier.Digest != r.Digest
	}
	oldFailures, wasMarked := previous.failures[r]
	return wasMarked && (r.work.Modified.After(previous.written) || oldFailures != r.failures(previous.checks))
}

// failures lists which of some checks have cost the work their points, or says that it has no score.
func (r *row) failures(checks []string) (lost string) {
	if !r.hasScore() {
		return noScore
	}
	for _, c := range r.result.Report.Checks {
		if c.Score == 0 && slices.Contains(checks, string(c.Name)) {
			lost += string(c.Name) + " "
		}
	}
	return lost
}

const noScore = "no score"
