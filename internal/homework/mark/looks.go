package mark

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/usertext"
)

// An urgency orders what needs the teacher, with what keeps a student from a mark first.
type urgency int

const (
	isNewWork urgency = iota
	hasNoScore
	hasNoOwner
	isKept
	scoresLow
	isAlike
	isReworded
	isOdd
)

// A look is one item under "Needs a look": something that only the teacher can judge.
type look struct {
	urgency urgency
	text    string // short enough for the screen
	advice  string
	detail  string
}

func (l look) String() string {
	text := l.text
	if l.advice != "" {
		text += ". " + l.advice
	}
	if l.detail != "" {
		text += " (" + l.detail + ")"
	}
	return text
}

// lookFingerprints identify each look together with the work, so that the same fault in new work is shown again.
func (r *row) lookFingerprints() (fingerprints []string) {
	for _, l := range r.looks {
		fingerprints = append(fingerprints, fingerprint(r.Digest, []byte(l.text+l.detail)))
	}
	return fingerprints
}

func (r *row) add(l look) {
	if !slices.Contains(r.looks, l) {
		r.looks = append(r.looks, l)
		slices.SortStableFunc(r.looks, func(a, b look) int { return cmp.Compare(a.urgency, b.urgency) })
	}
}

func inWords(looks []look) string {
	var texts []string
	for _, l := range looks {
		texts = append(texts, l.String())
	}
	return strings.Join(texts, "; ")
}

func (m *marking) findLooks() {
	for _, r := range m.rows {
		if r.isHeld() {
			advice := fmt.Sprintf("Look at it, and empty the cell under %q", m.ownTitle(newWorkColumn))
			detail := fmt.Sprintf("%s; the checks gave %s, and now give %s",
				shown(r.ruling.newWork), cmp.Or(r.ScoreBefore, "no score"), cmp.Or(pointsIfKnown(r.checksScore()), "no score"))
			const text = "new work since your judgement, so no new mark yet"
			r.add(look{urgency: isNewWork, text: text, advice: advice, detail: detail})
		}
		if _, hasScore := r.score(); r.done && !hasScore {
			r.add(look{urgency: hasNoScore, text: "no score, because " + r.result.NoScoreReason})
			continue
		}
		for _, remark := range r.result.Remarks {
			r.add(look{urgency: isOdd, text: remark})
		}
		if r.hasScore() {
			r.lookAtScore()
			r.lookAtReport()
		}
	}
	m.lookForCopies()
}

// lookAtScore finds the scores that may be unjust. A low one often comes of one slip that a person would forgive.
func (r *row) lookAtScore() {
	report := r.result.Report
	if _, isScoredByHand := r.ruling.points[assignment.InsteadColumn]; isScoredByHand {
		return
	}
	if report.Score < report.MaxScore/3 {
		r.add(look{urgency: scoresLow, text: "scores under a third", detail: strings.TrimSuffix(report.MendFirst, ".")})
	}
}

func (r *row) lookAtReport() {
	var replies []string
	for _, reply := range r.result.Report.Rewordings {
		replies = append(replies, `"`+reply.Text+`" for `+reply.For)
	}
	if len(replies) > 0 {
		r.add(look{urgency: isReworded, text: "it replies " + strings.Join(replies, ", ")})
	}
	for _, name := range r.checksWith(check.Undecided) {
		r.add(look{urgency: isOdd, text: "given the points for " + name + ", which could not be decided"})
	}
}

// lookForCopies numbers each set of programs that differ only in spacing.
func (m *marking) lookForCopies() {
	sizes, numbers := map[string]int{}, map[string]int{}
	for _, r := range m.rows {
		sizes[r.Likeness]++
	}
	for _, r := range m.rows {
		if r.Likeness == "" || sizes[r.Likeness] < 2 {
			continue
		}
		numbers[r.Likeness] = cmp.Or(numbers[r.Likeness], len(numbers)+1)
		r.add(look{urgency: isAlike, text: fmt.Sprintf("the same program but for spacing, set %d", numbers[r.Likeness])})
	}
}

// needsALook gives one line to each student with a look that the last run did not have, the most urgent first.
// It also counts the students whose looks are all known.
func needsALook(rows []*row) (lines []string, known int) {
	type news struct {
		look
		row *row
	}
	var all []news
	for _, r := range rows {
		first := slices.IndexFunc(r.lookFingerprints(), func(l string) bool { return !slices.Contains(r.earlier.Told, l) })
		if first >= 0 {
			all = append(all, news{r.looks[first], r})
		} else if len(r.looks) > 0 {
			known++
		}
	}
	slices.SortStableFunc(all, func(a, b news) int { return cmp.Compare(a.urgency, b.urgency) })
	for _, n := range all {
		more := ""
		if len(n.row.looks) > 1 {
			more = fmt.Sprintf(", and %d more", len(n.row.looks)-1)
		}
		lines = append(lines, usertext.Cut(n.row.label()+": "+n.text, 74-len(more))+more)
	}
	return lines, known
}
