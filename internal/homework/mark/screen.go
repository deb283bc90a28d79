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
	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/usertext"
)

// screen says what needs the teacher, and then what to upload. It repeats no remark that the last run has made.
func (m *marking) screen(leftovers string, f filling) string {
	text := m.counts()
	if played := m.count(func(r *row) bool { return !r.reused }); 2*played > len(m.rows) {
		text += m.spread() + list("Commonest faults", m.commonestFaults())
	}
	text += m.leftOut() + m.holds() + m.needs()
	if fingerprint("leftovers", []byte(leftovers)) != m.record.Leftovers {
		text += leftovers
	}
	return text + m.changes(f) + m.nextSteps(f)
}

func (m *marking) leftOut() string {
	var removed, leftOut []string
	for _, r := range slices.Concat(m.rows, m.removed) {
		if r.isToRemove {
			removed = append(removed, r.label())
		} else if r.leftOutBecause != "" {
			leftOut = append(leftOut, r.label()+": "+r.leftOutBecause)
		}
	}
	return list("Taken out of the class", removed) + list("In this download, but not used", leftOut)
}

func (m *marking) holds() (text string) {
	for _, r := range m.rows {
		if r.held != "" {
			text += "  " + strings.TrimLeft(wrapped("    ", r.label()+": "+usertext.Escape(r.held)), " ")
		}
	}
	if text == "" {
		return ""
	}
	return "\nHeld, and so with no mark and no feedback to upload:\n" + text +
		fmt.Sprintf("In %s, empty the cell under %q to accept, or fill in \"instead\".\n", byHandFile, m.ownTitle(heldColumn))
}

func (m *marking) needs() string {
	const most = 40
	lines, known := needsALook(m.rows)
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("and %d more, in %s", len(lines)-most, pageFile))
	}
	text := list("Needs a look", lines)
	if known > 0 {
		text += fmt.Sprintf("\nFrom earlier runs, %s still lists %s.\n", pageFile, draw.Plural(known, "student", "students"))
	}
	return text
}

// leftovers lists the people, files and lines that no work accounts for.
func (m *marking) leftovers(byHand *byHand, f filling) string {
	var strays []string
	for _, path := range m.Download.Strays {
		strays = append(strays, usertext.Escape(usertext.Cut(path, 80)))
	}
	title := "In the gradebook with no work, and left as they were"
	if f.mayHaveWork {
		title = "Left as they were; the work above may be theirs, or their group's"
	}
	return list(title, f.withoutWork) + list("Files that are nobody's", strays) + list("Not used in "+byHandFile, byHand.unused)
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
	return text + ".\n"
}

func (m *marking) nextSteps(f filling) string {
	path := func(name string) string { return filepath.Join(m.Out, name) }
	text := fmt.Sprintf("\nThe marks are in %s, and the feedback in %s.\n", path(gradesFile), path(feedbackFolder))
	text += fmt.Sprintf("To read each program beside its report, open %s.\n", path(pageFile))
	if waiting := m.count(func(r *row) bool { return len(m.awaited(r)) > 0 }); waiting > 0 {
		text += fmt.Sprintf("Waiting for your points by hand, and so with no mark yet: %d.\n", waiting)
	}
	text += fmt.Sprintf("To have your say, edit %s and run this again.\n", path(byHandFile))
	if m.Book == nil {
		return text
	}
	text += m.filler.Notes() + m.Book.EncodingNote()
	if f.leftOut > 0 {
		text += wrapped("", fmt.Sprintf("This export lacks %s of earlier runs, which %s leaves out. To put them in, "+
			"run this with no download.", draw.Plural(f.leftOut, "mark", "marks"), uploadFile))
	}
	if len(f.changes) == 0 {
		return text + "There is nothing to upload.\n"
	}
	text += fmt.Sprintf("Upload %s, which has only those changes: %s.\n", path(uploadFile),
		draw.Plural(len(f.changes), "row", "rows"))
	if m.Book.System() != gradebook.Other { // Moodle skips marks that are older than the feedback
		text += fmt.Sprintf("After that, and not before, upload %s.\n", path(feedbackZip))
	}
	return text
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
	const fewest = 3
	if len(scores) < fewest {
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
				if c.Follows == "" {
					counts[fmt.Sprintf("%s (%s)", c.Name, c.Title)]++
				}
			}
		}
	}
	order := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, fault := range order[:min(len(order), 5)] {
		lines = append(lines, fmt.Sprintf("%4d  %s", counts[fault], fault))
	}
	return lines
}

// changes lists every mark that the upload would change or, with no gradebook, every total that differs from the last run's.
func (m *marking) changes(f filling) string {
	if m.Book != nil {
		return list(fmt.Sprintf("The upload changes %q, which is out of %s", m.filler.Title,
			rubric.Points(m.filler.Maximum)), f.changes)
	}
	if m.count(func(r *row) bool { return r.earlier.Digest != "" }) == 0 {
		return ""
	}
	var lines []string
	for _, r := range m.rows {
		if before, now := r.earlier.Total, pointsIfKnown(m.total(r)); before != now {
			lines = append(lines, fmt.Sprintf("%s: from %s to %s", r.label(), cmp.Or(before, "none"), cmp.Or(now, "none")))
		}
	}
	return cmp.Or(list("Totals that changed since the last run", lines), "No total has changed since the last run.\n")
}

func list(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "\n" + title + ":\n  " + strings.Join(lines, "\n  ") + "\n"
}

// wrapped fits a sentence into 80 columns.
func wrapped(margin, text string) string { return draw.Paragraph(margin, text, 79) + "\n" }
