package mark

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/usertext"
)

// A doubt is a reason to hold a mark until the teacher has accepted it, by emptying the student's cell under "held".
//
// The cell under "work id" says which work and which doubts that copy of the sheet showed. Only those can be accepted,
// so an old copy that is saved over the new one approves nothing.
type doubt struct {
	kind   doubtKind
	words  string
	isFirm bool // it cannot be accepted, only mended
}

// A doubtKind is the first letter of a doubt's code in the sheet.
type doubtKind string

const (
	ofScore    doubtKind = "s"
	ofHints    doubtKind = "h"
	ofNewWork  doubtKind = "n"
	ofWorth    doubtKind = "w"
	ofFeedback doubtKind = "f"
	ofDrop     doubtKind = "d"
	// ofOtherWords is for a cell that the teacher or an earlier release has filled in. Its words stay until it is emptied.
	ofOtherWords doubtKind = "o"
)

const newWorkWords = "new work since your judgement"

// codeOf changes with the doubt's words, and when the teacher writes another score under "instead".
func (r *row) codeOf(d doubt) string {
	return string(d.kind) + fingerprint(d.words, []byte(pointsIfKnown(r.instead())))[:4]
}

// hold decides whether the student is held, and writes that into the sheet.
func (m *marking) hold(r *row, file *byHand) {
	isAccepted := r.ruling.held == "" && r.ruling.workID == r.workID()
	id, reasons := []string{r.workID()}, []string{}
	if r.ruling.held != "" && (len(r.ruling.codes) == 0 || r.ruling.isHeldFor(ofOtherWords)) {
		id, reasons = append(id, string(ofOtherWords)), append(reasons, r.ruling.held)
	}
	for _, d := range slices.Concat(r.doubtsOfChecks(), m.doubtsOfJudgement(r, file), m.doubtsOfDrop(r), m.doubtsOfFeedback(r)) {
		isAccepted = isAccepted && !d.isFirm && slices.Contains(r.ruling.codes, r.codeOf(d))
		id = append(id, r.codeOf(d))
		if len(reasons) == 0 || !strings.Contains(reasons[0], d.words) {
			reasons = append(reasons, d.words)
		}
	}
	if !isAccepted {
		r.held = strings.Join(reasons, "; ")
	}
	r.HasNewWork = strings.Contains(r.held, newWorkWords)
	file.set(r.ruling.at, heldColumn, sheet.NoFormula(r.held))
	file.set(r.ruling.at, workIDColumn, strings.Join(id, "-"))
}

// doubtsOfChecks are about the checks' score, so there are none if the teacher has given one in its place.
func (r *row) doubtsOfChecks() (doubts []doubt) {
	if _, given := r.instead(); given {
		return nil
	} else if !r.hasScore() {
		return []doubt{{ofScore, "no score, because " + r.result.NoScoreReason, true}}
	}
	report := r.result.Report
	switch {
	case r.result.Unbuilt:
		doubts = append(doubts, doubt{kind: ofScore, words: "it does not compile"})
	case report.DiesAtOnce:
		doubts = append(doubts, doubt{kind: ofScore, words: "it does not start"})
	case report.Score < report.MaxScore/3:
		doubts = append(doubts, doubt{kind: ofScore, words: "it scores under a third, " + outOf(report.Score, report.MaxScore)})
	}
	var replies []string
	for _, reply := range report.Rewordings {
		replies = append(replies, `"`+reply.Text+`" for `+reply.For)
	}
	if len(replies) > 0 {
		doubts = append(doubts, doubt{kind: ofHints, words: "guessh cannot read its hints, " + strings.Join(replies, " and ")})
	}
	return doubts
}

// doubtsOfJudgement keep the teacher's cells from counting for other work, or under another worth, than they were meant for.
func (m *marking) doubtsOfJudgement(r *row, file *byHand) (doubts []doubt) {
	newWork := doubt{kind: ofNewWork, words: newWorkWords}
	if r.ruling.isJudgement() && (r.isRulingOnOtherWork() || r.isStillHeldFor(newWork)) {
		doubts = append(doubts, newWork)
	}
	worth := doubt{kind: ofWorth, words: "instead was given under another worth, and is now out of " +
		rubric.Points(m.checksOutOf())}
	instead, given := r.instead()
	if given && (file.worth != m.checksOutOf() || instead > m.checksOutOf() || r.isStillHeldFor(worth)) {
		doubts = append(doubts, worth)
	}
	return doubts
}

// isRulingOnOtherWork takes a row with no work id to be about the last run's work.
func (r *row) isRulingOnOtherWork() bool {
	if r.ruling.workID != "" {
		return r.ruling.workID != r.workID()
	}
	return r.earlier.Digest != "" && r.earlier.Digest != r.Digest || r.earlier.HasNewWork
}

// isStillHeldFor is for a doubt that arises once. It lasts until the teacher empties the cell, or writes another score.
func (r *row) isStillHeldFor(d doubt) bool {
	_, hasInstead := r.instead()
	return r.ruling.isHeldFor(d.kind) && (!hasInstead || slices.Contains(r.ruling.codes, r.codeOf(d)))
}

// doubtsOfDrop are for a mark in the gradebook that would go down,
// unless the teacher's change to the student's row explains that.
func (m *marking) doubtsOfDrop(r *row) []doubt {
	mark, known := m.markWith(r, r.ruling.points)
	for _, p := range r.owners {
		old, isNumber := sheet.Number(m.filler.Mark(p))
		if known && isNumber && mark < old && m.filler.MayReplace(p) && !m.rowExplainsDrop(r, old) {
			words := fmt.Sprintf("the mark in the gradebook would go down, from %s to %s", rubric.Points(old),
				rubric.Points(mark))
			return []doubt{{kind: ofDrop, words: words}}
		}
	}
	return nil
}

// rowExplainsDrop is true if the cells that gave the old mark would still give as much, or the teacher has given another score.
func (m *marking) rowExplainsDrop(r *row, old float64) bool {
	oldCells, isRecorded := r.CellsOfMark[rubric.Points(old)]
	oldInstead, hadInstead := oldCells[assignment.InsteadColumn]
	withOldCells, known := m.markWith(r, oldCells)
	return isRecorded && (!known || withOldCells >= old || pointsIfKnown(oldInstead, hadInstead) != pointsIfKnown(r.instead()))
}

// doubtsOfFeedback are for a file that the teacher edited when the mark was another.
func (m *marking) doubtsOfFeedback(r *row) []doubt {
	total, known := m.totalWith(r, r.ruling.points)
	if !known || m.folder.mayWrite(r.feedbackFile) == nil {
		return nil
	}
	edited, _ := m.folder.root.ReadFile(r.feedbackFile) // writeFeedback reports a file that cannot be read
	text, _ := usertext.Decode(edited)
	due := m.scoreLine(r)
	said := strings.TrimSpace(scoreInFeedback.FindString(text))
	switch {
	case said != "" && said != due:
		words := fmt.Sprintf("your edited feedback says %s; make that %s, or delete the file", shown(said), shown(due))
		return []doubt{{ofFeedback, words, true}}
	case said == "" && r.FeedbackTotal != rubric.Points(total):
		return []doubt{{kind: ofFeedback, words: "you edited the feedback before the total became " + rubric.Points(total)}}
	}
	return nil
}

var scoreInFeedback = regexp.MustCompile(`(?m)^Score: [\d.]+ of [\d.]*\d`)
