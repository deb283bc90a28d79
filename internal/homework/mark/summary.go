package mark

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/usertext"
)

func (m *marking) summary(previous previousGrades, byHand *byHand) string {
	var strays []string
	for _, path := range m.Download.Strays {
		strays = append(strays, usertext.Escape(usertext.Cut(path, 80)))
	}
	return m.counts() + m.spread() +
		list("Commonest faults", m.commonestFaults()) +
		list("Needs a look", m.needsALook()) +
		list("The same but for spacing", m.identical()) +
		list("Files that are nobody's", strays) +
		list("Not used in "+byHandFile, byHand.unused) +
		m.changes(previous)
}

func (m *marking) count(counts func(*row) bool) (n int) {
	for _, r := range m.rows {
		if counts(r) {
			n++
		}
	}
	return n
}

func (m *marking) counts() string {
	text := fmt.Sprintf("Marked %d of %s", m.count((*row).hasScore), draw.Plural(len(m.rows), "submission", "submissions"))
	if reused := m.count(func(r *row) bool { return r.reused }); reused > 0 {
		text += fmt.Sprintf(" (%d unchanged, and not run again)", reused)
	}
	text += fmt.Sprintf(".\nThe marks are in %s, and the feedback in %s.\n",
		filepath.Join(m.Out, gradesFile), filepath.Join(m.Out, feedbackFolder))
	if toGo := m.count(func(r *row) bool { return !r.done }); toGo > 0 {
		text += fmt.Sprintf("Stopped with %d to go. The same command goes on from here.\n", toGo)
	}
	path := filepath.Join(m.Out, byHandFile)
	if waiting := m.count(func(r *row) bool { return len(m.awaited(r)) > 0 }); waiting > 0 {
		return text + fmt.Sprintf("Waiting for your points by hand, and so with no mark yet: %d.\n", waiting) +
			fmt.Sprintf("Fill in %s, and run this again.\n", path)
	}
	return text + fmt.Sprintf("To change a mark, edit %s and run this again.\n", path)
}

// spread shows the totals, or the checks' scores while there is no total.
func (m *marking) spread() string {
	var totals, scores []float64
	for _, r := range m.rows {
		if total, known := m.total(r); known {
			totals = append(totals, total)
		}
		if score, known := r.score(); known {
			scores = append(scores, score)
		}
	}
	if len(totals) == 0 {
		return histogram("The checks' scores", scores, m.checksOutOf())
	}
	return histogram("Scores", totals, m.outOf())
}

func histogram(title string, scores []float64, outOf float64) string {
	if len(scores) == 0 {
		return ""
	}
	slices.Sort(scores)
	bands := []struct {
		name  string
		least float64
	}{{"full marks", 1}, {"80% or more", 0.8}, {"60% or more", 0.6}, {"40% or more", 0.4}, {"20% or more", 0.2}, {"under 20%", 0}}
	median := (scores[(len(scores)-1)/2] + scores[len(scores)/2]) / 2
	text := fmt.Sprintf("\n%s, out of %s: lowest %s, median %s, highest %s\n",
		title, rubric.Points(outOf), rubric.Points(scores[0]), rubric.Points(median), rubric.Points(scores[len(scores)-1]))
	rest := len(scores)
	for _, band := range bands {
		below, _ := slices.BinarySearch(scores, band.least*outOf-1e-6)
		count := rest - below
		bar := strings.Repeat("#", (count*40+len(scores)-1)/len(scores))
		text += strings.TrimRight(fmt.Sprintf("  %-11s %4d  %s", band.name, count, bar), " ") + "\n"
		rest = below
	}
	return text
}

func (m *marking) commonestFaults() (lines []string) {
	counts := map[string]int{}
	for _, r := range m.rows {
		switch {
		case !r.hasScore():
		case r.result.Unbuilt:
			counts["does not compile"]++
		default:
			for _, c := range r.result.Report.With(check.Failed) {
				counts[fmt.Sprintf("%s (%s)", c.Name, c.Title)]++
			}
		}
	}
	order := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, fault := range order[:min(len(order), 5)] {
		lines = append(lines, fmt.Sprintf("%4d  %s", counts[fault], fault))
	}
	return lines
}

// identical gives a line for each set of programs that differ only in spacing.
func (m *marking) identical() (lines []string) {
	sets := map[string][]string{}
	for _, r := range m.rows {
		sets[r.likeness] = append(sets[r.likeness], r.label())
	}
	for likeness, labels := range sets {
		if likeness != "" && len(labels) > 1 {
			lines = append(lines, strings.Join(labels, ", "))
		}
	}
	slices.Sort(lines)
	return lines
}

func (m *marking) changes(previous previousGrades) string {
	if previous.totals == nil {
		return ""
	}
	var lines []string
	for _, r := range m.rows {
		before, now := previous.totals[r], pointsIfKnown(m.total(r))
		if before != now {
			lines = append(lines, fmt.Sprintf("%s: from %s to %s", r.label(), cmp.Or(before, "none"), cmp.Or(now, "none")))
		}
	}
	return cmp.Or(list("Totals that changed since the last run", lines), "\nNo total has changed since the last run.\n")
}

func list(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "\n" + title + ":\n  " + strings.Join(lines, "\n  ") + "\n"
}
