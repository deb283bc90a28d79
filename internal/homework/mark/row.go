package mark

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/submission"
	"example.com/guessh/internal/usertext"
)

// A row is all that is known of one piece of work.
type row struct {
	entry
	work         *submission.Submission // nil if only the folder has it
	earlier      entry                  // as the last run left it; empty for a new student
	feedbackFile string

	isToRemove     bool
	leftOutBecause string // why the download's work does not count

	done, reused bool
	result       Result // with the assignment's points
	held         string // why, if it is

	ruling ruling
	owners []gradebook.Person
	// inGradebook is the mark that stands there, if the owners all have the same.
	inGradebook string
	overruled   bool // the gradebook keeps another mark than ours
	looks       []look
}

// sortRows puts them in order of name, and gives each a file for its feedback.
func sortRows(rows []*row) {
	slices.SortStableFunc(rows, func(a, b *row) int {
		byName := cmp.Compare(usertext.NameKey(a.Name), usertext.NameKey(b.Name))
		return cmp.Or(byName, cmp.Compare(a.ID, b.ID), cmp.Compare(a.Name, b.Name))
	})
	taken := map[string]bool{}
	for _, r := range rows {
		base := fileName(r.Name + " " + r.ID)
		name := base
		for n := 2; taken[usertext.NameKey(name)]; n++ {
			name = fmt.Sprint(base, "_", n)
		}
		taken[usertext.NameKey(name)] = true
		r.feedbackFile = path.Join(feedbackFolder, name+".txt")
	}
}

// fileName keeps only letters and digits of a student's words.
func fileName(words string) string {
	parts := strings.FieldsFunc(words, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	name := []rune(strings.Join(parts, "_"))
	return cmp.Or(string(name[max(0, len(name)-56):]), "student")
}

func (r *entry) label() string { return gradebook.Label(r.Name, r.ID) }

func nameCell(name string) string { return strings.TrimSpace(sheet.NoFormula(usertext.Escape(name))) }

func (r *row) ownerLabels() (labels []string) {
	for _, p := range r.owners {
		labels = append(labels, p.Label())
	}
	return labels
}

// hasScore reports whether the checks gave one.
func (r *row) hasScore() bool { return r.result.NoScoreReason == "" }

func (r *row) checksWith(status check.Status) (names []string) {
	if r.hasScore() {
		for _, c := range r.result.Report.With(status) {
			names = append(names, string(c.Name))
		}
	}
	return names
}

func (r *row) instead() (score float64, given bool) {
	score, given = r.ruling.points[assignment.InsteadColumn]
	return score, given
}

// score is what the checks gave, unless the teacher has given a score in their place.
func (r *row) score() (score float64, known bool) {
	if instead, given := r.instead(); given {
		return instead, true
	}
	return r.checksScore()
}

func (r *row) checksScore() (score float64, known bool) {
	if !r.hasScore() {
		return 0, false
	}
	return r.result.Report.Score, true
}

// awaited lists the points that the teacher has yet to give.
func (m *marking) awaited(r *row) (titles []string) {
	for _, criterion := range m.ByHand {
		if _, given := r.ruling.points[criterion.Name]; !given {
			titles = append(titles, criterion.Name)
		}
	}
	return titles
}

// total is known once there is a score, every point by hand is in, and the student is not held.
func (m *marking) total(r *row) (total float64, known bool) {
	total, known = m.totalWith(r, r.ruling.points)
	return total, known && r.held == ""
}

// totalWith is what the total would be with these cells in the student's row.
func (m *marking) totalWith(r *row, points map[string]float64) (total float64, known bool) {
	total, known = points[assignment.InsteadColumn]
	if !known {
		total, known = r.checksScore()
	}
	total += points[assignment.AdjustColumn]
	for _, criterion := range m.ByHand {
		given, isGiven := points[criterion.Name]
		total, known = total+given, known && isGiven
	}
	return max(0, rubric.Rounded(total)), known
}

// markWith is totalWith in the gradebook's own scale.
func (m *marking) markWith(r *row, points map[string]float64) (mark float64, known bool) {
	total, known := m.totalWith(r, points)
	if len(r.owners) == 0 {
		return total, known
	}
	return m.filler.Scale(total, m.outOf()), known
}

func (m *marking) checksOutOf() float64 { return m.rubric.Worth }

func (m *marking) outOf() float64 {
	points := m.checksOutOf()
	for _, criterion := range m.ByHand {
		points += criterion.Points
	}
	return points
}
