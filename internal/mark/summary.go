package mark

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/guessh/internal/check"
	"example.com/guessh/internal/draw"
	"example.com/guessh/internal/safetext"
)

func (m *marking) summary() string {
	var scores []float64
	var looks []string
	reused, waiting, faults := 0, 0, map[string]int{}
	for i := range m.rows {
		r := &m.rows[i]
		if !r.done {
			waiting++
		} else if r.reused {
			reused++
		}
		if r.hasScore() {
			scores = append(scores, r.score)
		}
		if reasons := m.reasonsToLook(r); len(reasons) > 0 {
			looks = append(looks, r.label()+": "+strings.Join(reasons, "; "))
		}
		failed := m.checksWith(r, check.Failed)
		if r.unbuilt && r.hasScore() {
			failed = []string{"does not compile"}
		}
		for _, name := range failed {
			faults[name]++
		}
	}
	text := fmt.Sprintf("Marked %d of %s", len(scores), draw.Plural(len(m.rows), "submission", "submissions"))
	if reused > 0 {
		text += fmt.Sprintf(" (%d unchanged, and not run again)", reused)
	}
	text += fmt.Sprintf(".\nThe marks are in %s, and the feedback in %s.\n", filepath.Join(m.Out, gradesFile), filepath.Join(m.Out, "feedback"))
	if waiting > 0 {
		text += fmt.Sprintf("Stopped with %d to go. The same command goes on from here.\n", waiting)
	}
	return text + spread(scores, m.outOf()) + m.commonest(faults) + list("Needs a look", looks) + list("Files that are nobody's", escapeAll(m.Download.Strays))
}

func (m *marking) reasonsToLook(r *row) []string {
	if r.doubt != "" {
		return []string{"no score, because " + r.doubt}
	}
	if undecided := m.checksWith(r, check.Undecided); len(undecided) > 0 {
		return append(slices.Clip(r.remarks), "given the points for "+strings.Join(undecided, ", ")+", which could not be decided")
	}
	return r.remarks
}

func spread(scores []float64, outOf float64) string {
	if len(scores) == 0 {
		return ""
	}
	slices.Sort(scores)
	bands := []struct {
		name  string
		least float64
	}{{"full marks", 1}, {"80% or more", 0.8}, {"60% or more", 0.6}, {"40% or more", 0.4}, {"20% or more", 0.2}, {"under 20%", 0}}
	median := (scores[(len(scores)-1)/2] + scores[len(scores)/2]) / 2
	text := fmt.Sprintf("\nScores, out of %s: lowest %s, median %s, highest %s\n", check.Points(outOf), check.Points(scores[0]), check.Points(median), check.Points(scores[len(scores)-1]))
	rest := len(scores)
	for _, band := range bands {
		below, _ := slices.BinarySearch(scores, band.least*outOf-1e-6)
		count := rest - below
		text += strings.TrimRight(fmt.Sprintf("  %-11s %4d  %s", band.name, count, strings.Repeat("#", (count*40+len(scores)-1)/len(scores))), " ") + "\n"
		rest = below
	}
	return text
}

func (m *marking) commonest(faults map[string]int) string {
	order := slices.SortedFunc(maps.Keys(faults), func(a, b string) int { return cmp.Or(faults[b]-faults[a], strings.Compare(a, b)) })
	var lines []string
	for _, name := range order[:min(len(order), 5)] {
		line := fmt.Sprintf("%4d  %s", faults[name], name)
		if i := slices.IndexFunc(m.rubric, func(item check.Item) bool { return string(item.Name) == name }); i >= 0 {
			line += " (" + m.rubric[i].Title + ")"
		}
		lines = append(lines, line)
	}
	return list("Commonest faults", lines)
}

func list(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "\n" + title + ":\n  " + strings.Join(lines, "\n  ") + "\n"
}

func escapeAll(paths []string) (escaped []string) {
	for _, path := range paths {
		escaped = append(escaped, safetext.Escape(safetext.Cut(path, 80)))
	}
	return escaped
}
