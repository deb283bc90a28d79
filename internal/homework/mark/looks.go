package mark

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/homework/check"
)

// An urgency orders what needs the teacher, with what keeps a student from a mark first.
type urgency int

const (
	isNewWork urgency = iota
	hasNoScore
	hasNoOwner
	isKept
	scoresLow
	scoresHigh
	isAlike
	isReworded
	isOdd
	hasChanged
)

// A look is something that only the teacher can judge. Students whose looks have one key are shown together.
type look struct {
	urgency urgency
	text    string
	key     string // the text, unless it is set
	detail  string // about this student alone
}

func (l look) String() string {
	if l.detail == "" {
		return l.text
	}
	return l.text + " (" + l.detail + ")"
}

func (r *row) add(l look) {
	l.key = cmp.Or(l.key, l.text)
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
			text := fmt.Sprintf("new work since your judgement, so no new mark yet. Look at it, and empty the cell under %q", m.newWorkTitle())
			detail := fmt.Sprintf("%s; the checks gave %s, and now give %s",
				shown(r.ruling.newWork), cmp.Or(r.Judged, noScore), cmp.Or(pointsIfKnown(r.checksScore()), noScore))
			r.add(look{urgency: isNewWork, text: text, detail: detail})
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

// heavyChecks are those without which a program hardly plays the game.
var heavyChecks = []rubric.Name{rubric.Replies, rubric.SecretVaries, rubric.Tries}

// lookAtScore finds the scores that may be unjust. A low one often comes of one slip that a person would forgive.
func (r *row) lookAtScore() {
	report := r.result.Report
	if _, isScoredByHand := r.ruling.points[assignment.InsteadColumn]; isScoredByHand {
		return
	}
	if report.Score < report.MaxScore/3 {
		r.add(look{urgency: scoresLow, text: "scores under a third, and is told: " + strings.TrimSuffix(report.MendFirst, ".")})
	}
	failed := report.With(check.Failed)
	heavy := slices.IndexFunc(failed, func(c check.Check) bool { return slices.Contains(heavyChecks, c.Name) })
	if heavy >= 0 && report.Score > 0.8*report.MaxScore {
		text := fmt.Sprintf("scores over 80%%, but fails %s (%s)", failed[heavy].Name, failed[heavy].Title)
		r.add(look{urgency: scoresHigh, text: text})
	}
}

func (r *row) lookAtReport() {
	var replies, words []string
	for _, reply := range r.result.Report.Rewordings {
		replies, words = append(replies, `"`+reply.Text+`" for `+reply.For), append(words, reply.Words+" "+reply.For)
	}
	if len(replies) > 0 {
		slices.Sort(words)
		r.add(look{urgency: isReworded, text: "it replies " + strings.Join(replies, ", "), key: strings.Join(words, "\n")})
	}
	if r.result.Report.OtherAssignment {
		r.add(look{urgency: scoresLow, text: "it may be a program for another assignment"})
	}
	if r.result.Report.PrintsSecret {
		r.add(look{urgency: isOdd, text: "it prints its secret before the first guess"})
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

// needsALook names each student once, under their most urgent look, and with the others beside their name.
func needsALook(rows []*row) (text string) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return len(r.looks) == 0 })
	slices.SortStableFunc(rows, func(a, b *row) int {
		return cmp.Or(cmp.Compare(a.looks[0].urgency, b.looks[0].urgency), cmp.Compare(a.looks[0].key, b.looks[0].key))
	})
	for len(rows) > 0 {
		first := rows[0].looks[0]
		size := slices.IndexFunc(rows, func(r *row) bool { return r.looks[0].key != first.key })
		if size < 0 {
			size = len(rows)
		}
		text += wrapped("  ", first.text+": "+draw.Plural(size, "student", "students")) + studentLines(rows[:size])
		rows = rows[size:]
	}
	return text
}

func studentLines(rows []*row) (text string) {
	const most = 30
	var plain []string
	for _, r := range rows[:min(len(rows), most)] {
		notes := []string{r.looks[0].detail}
		if len(r.looks) > 1 {
			notes = append(notes, "also "+inWords(r.looks[1:]))
		}
		if note := strings.Trim(strings.Join(notes, "; "), "; "); note != "" {
			text += wrapped("      ", r.label()+": "+note)
		} else {
			plain = append(plain, r.label())
		}
	}
	if len(plain) > 0 {
		text = wrapped("      ", strings.Join(plain, ", ")) + text
	}
	if len(rows) > most {
		text += fmt.Sprintf("      and %d more, in %s\n", len(rows)-most, gradesFile)
	}
	return text
}
