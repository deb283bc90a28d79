package mark

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/homework/check"
)

// A look is something that only the teacher can judge. Those with one key are shown as one.
type look struct{ key, text string }

func (r *row) looks() (looks []look) {
	add := func(text string) { looks = append(looks, look{text, text}) }
	if _, hasScore := r.score(); r.done && !hasScore {
		add("no score, because " + r.result.NoScoreReason)
		return looks
	}
	for _, remark := range r.result.Remarks {
		add(remark)
	}
	if !r.hasScore() {
		return looks
	}
	if r.result.Report.PrintsSecret {
		add("it prints its secret before the first guess")
	}
	for _, name := range r.checksWith(check.Undecided) {
		add("given the points for " + name + ", which could not be decided")
	}
	for _, reply := range r.result.Report.Rewordings {
		looks = append(looks, look{reply.Words + " " + reply.For, `"` + reply.Text + `" for ` + reply.For})
	}
	return looks
}

func (r *row) looksInWords() string {
	var texts []string
	for _, l := range r.looks() {
		texts = append(texts, l.text)
	}
	return strings.Join(texts, "; ")
}

// needsALook gives a line to each thing, however many students it is about.
func (m *marking) needsALook() (lines []string) {
	const mostNames = 5
	var firsts []look
	students := map[string][]string{}
	for _, r := range m.rows {
		for _, l := range r.looks() {
			if students[l.key] == nil {
				firsts = append(firsts, l)
			}
			students[l.key] = append(students[l.key], r.label())
		}
	}
	rank := func(l look) int {
		if strings.HasPrefix(l.text, "no score") {
			return 0
		}
		return 1
	}
	slices.SortFunc(firsts, func(a, b look) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.text, b.text)) })
	for _, l := range firsts {
		labels := students[l.key]
		count := draw.Plural(len(labels), "student", "students")
		if len(labels) > mostNames {
			labels = append(labels[:mostNames:mostNames], "and more in "+gradesFile)
		}
		lines = append(lines, fmt.Sprintf("%s: %s: %s", l.text, count, strings.Join(labels, ", ")))
	}
	return lines
}
