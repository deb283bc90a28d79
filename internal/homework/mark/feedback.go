package mark

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/usertext"
)

const feedbackFolder, feedbackZip = "feedback", "feedback.zip"

// writeFeedback writes a file for each piece of work, and zips those that have a total: with --add, only those that are due.
// A file that the teacher has edited stays, and goes into the zip as it is.
func (m *marking) writeFeedback() error {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, r := range m.rows {
		text := []byte(m.feedback(r))
		err := m.folder.write(r.feedbackFile, text)
		if errors.As(err, new(notOurs)) {
			r.add(look{urgency: isOdd, text: "the file of feedback has been edited, so it is left as it is", detail: r.feedbackFile})
			text, err = m.folder.root.ReadFile(r.feedbackFile)
		} else {
			r.FeedbackTotal = pointsIfKnown(m.total(r))
		}
		m.noteFeedback(r, text)
		isWanted := r.IsFeedbackDue || !m.Add || m.Book == nil
		if _, known := m.total(r); known && isWanted && err == nil {
			err = r.addFeedback(archive, text)
		}
		if err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return m.folder.write(feedbackZip, packed.Bytes())
}

// noteFeedback works out whether the feedback is due to be uploaded. An export does not show feedback, so it is due whenever
// its mark is, and from any change until the teacher has exported again.
func (m *marking) noteFeedback(r *row, text []byte) {
	r.Feedback = fingerprint("feedback", text)
	isNew := r.Feedback != r.earlier.Feedback && (m.record.Version > 0 || r.work != nil)
	r.IsFeedbackDue = r.AwaitsUpload || isNew || r.earlier.IsFeedbackDue && (m.Book == nil || m.export == m.record.Export)
}

// addFeedback adds the text to the zip, under a name that the learning system takes. If there is no such name, it tells the
// teacher.
func (r *row) addFeedback(archive *zip.Writer, text []byte) error {
	const name = "feedback.txt"
	switch {
	case r.FeedbackPrefix != "" && r.ShowsText():
		return addToZip(archive, r.FeedbackPrefix+name, text)
	case r.FeedbackPrefix != "" && r.ShowsZip():
		file, err := archive.Create(r.FeedbackPrefix + "feedback.zip")
		if err != nil {
			return err
		}
		inner := zip.NewWriter(file)
		return errors.Join(addToZip(inner, name, text), inner.Close())
	case r.Claim.System != gradebook.Other:
		text := "your system cannot take this feedback from " + feedbackZip + ", so hand it over yourself"
		r.add(look{urgency: isOdd, text: text})
	}
	return addToZip(archive, path.Base(r.feedbackFile), text)
}

func addToZip(archive *zip.Writer, name string, content []byte) error {
	file, err := archive.Create(name)
	if err == nil {
		_, err = file.Write(content)
	}
	return err
}

func (m *marking) feedback(r *row) string {
	heading := cmp.Or(strings.Join(r.ownerLabels(), "; "), r.label())
	text := heading + "\n" + m.Job.Assignment.Title + "\n\n"
	if r.advice() != "" {
		text += r.result.Report.Opening() + "\n"
	}
	_, hasScore := r.score()
	switch awaited := m.awaited(r); {
	case !hasScore:
		text += "This has no mark yet, because " + r.result.NoScoreReason + ".\n"
	case r.held != "":
		text += "This has no mark yet, because your teacher has yet to look at it.\n"
	case r.overruled && r.inGradebook != "":
		text += "Your teacher has entered " + shown(r.inGradebook) + " in the gradebook, and that is what counts.\n"
	case r.overruled:
		text += "Your teacher has the last word, so see the gradebook for your mark.\n"
	case len(awaited) > 0:
		text += "This has no mark yet, because the points for " + strings.Join(awaited, ", ") + " are still to come.\n"
	default:
		text += m.scoreLines(r)
	}
	if r.ruling.comment != "" && r.held == "" {
		text += "\n" + r.commentLines()
	}
	if r.result.Chosen != "" {
		text += "\nYour work has several programs. The one that was marked is " + r.result.Chosen + ".\n"
	}
	if _, isOverruled := r.instead(); isOverruled && r.hasScore() {
		text += "\nThis is what the checks found. Their costs were not taken off your mark.\n"
	}
	if r.result.Report != nil {
		text += "\n" + r.result.Report.Findings()
	}
	for _, remark := range r.result.Remarks {
		text += "Left out: " + remark + ".\n"
	}
	return text
}

// advice is what to mend first. There is none where the teacher has overruled the checks.
func (r *row) advice() string {
	if _, isOverruled := r.instead(); isOverruled || !r.hasScore() {
		return ""
	}
	return r.result.Report.MendFirst
}

// maximumFor is full marks as the student will see them.
func (m *marking) maximumFor(r *row) float64 {
	if len(r.owners) > 0 {
		return m.filler.Maximum
	}
	return m.outOf()
}

func (m *marking) scoreLine(r *row) string {
	mark, _ := m.markWith(r, r.ruling.points)
	return "Score: " + outOf(mark, m.maximumFor(r))
}

// scoreLines gives the mark as the gradebook has it, and then how it came about, if that is more than the checks.
func (m *marking) scoreLines(r *row) string {
	total, _ := m.total(r)
	text, maximum := m.scoreLine(r)+"\n", m.maximumFor(r)
	if maximum == m.outOf() && len(r.ruling.points) == 0 {
		return text
	}
	score, _ := r.score()
	if _, given := r.instead(); given {
		text += "  from your teacher, in place of the checks: " + outOf(score, m.checksOutOf()) + "\n"
	} else {
		text += "  checks: " + outOf(score, m.checksOutOf()) + "\n"
	}
	for _, criterion := range m.ByHand {
		text += "  " + criterion.Name + ": " + outOf(r.ruling.points[criterion.Name], criterion.Points) + "\n"
	}
	if adjust, given := r.ruling.points[assignment.AdjustColumn]; given {
		text += fmt.Sprintf("  adjusted by your teacher: %+g\n", adjust)
	}
	if maximum != m.outOf() {
		text += "  in all: " + outOf(total, m.outOf()) + ", scaled to " + rubric.Points(maximum) + "\n"
	}
	return text
}

func outOf(points, most float64) string { return rubric.Points(points) + " of " + rubric.Points(most) }

func (r *row) commentLines() (text string) {
	for line := range strings.SplitSeq(r.ruling.comment, "\n") {
		text += usertext.Escape(strings.Join(strings.Fields(line), " ")) + "\n"
	}
	return text
}

// comment is the short feedback for a gradebook's cell. It has none of the student's text.
func (m *marking) comment(r *row) string {
	text := m.scoreLines(r)
	if r.ruling.comment != "" {
		text += r.commentLines()
	}
	if advice := r.advice(); advice != "" {
		text += advice + "\n"
	}
	if r.advice() != "" && !r.result.Unbuilt {
		for _, c := range r.result.Report.With(check.Failed) {
			text += fmt.Sprintf("Failed %s: %s.\n", c.Name, c.Title)
		}
		if skipped := r.checksWith(check.Skipped); len(skipped) > 0 {
			text += "That kept these from being tried: " + strings.Join(skipped, ", ") + ".\n"
		}
	}
	return strings.TrimSuffix(text, "\n")
}
