package mark

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/usertext"
)

// An urgency orders what needs the teacher, with what keeps a student from a mark first.
type urgency int

const (
	hasNoOwner urgency = iota
	isKept
	isAlike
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

// looksInFull begins with any hold.
func (r *row) looksInFull() (texts []string) {
	if r.held != "" {
		texts = append(texts, "held: "+usertext.Escape(r.held))
	}
	for _, l := range r.looks {
		texts = append(texts, l.String())
	}
	return texts
}

func (m *marking) findLooks() {
	for _, r := range m.rows {
		for _, remark := range r.result.Remarks {
			r.add(look{urgency: isOdd, text: remark})
		}
		for _, name := range r.checksWith(check.Undecided) {
			r.add(look{urgency: isOdd, text: "given the points for " + name + ", which could not be decided"})
		}
	}
	m.lookForCopies()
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
