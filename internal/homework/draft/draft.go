// Package draft writes an assignment file by playing a model solution.
package draft

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/usertext"
)

// Config says what to play, and what cannot be found by playing.
type Config struct {
	Machine  process.Machine
	Timeout  time.Duration
	Parallel int

	Questions []game.Line // the program's opening questions, in order
	Range     game.Span
	Yes, No   string
	Progress  func(step string)
}

// A Draft is a file, and the program's mark against it.
type Draft struct {
	File   string
	Report *check.Report // nil if the file is not yet a valid one
}

// A CannotPlay error is for a program that was not playable as a guessing game with these questions.
type CannotPlay struct {
	Why    string
	Advice string
}

func (c CannotPlay) Error() string { return c.Why }

// Make plays the program, writes down what it saw, and checks the program against that.
func Make(config Config) (Draft, error) {
	seen, err := explore(config)
	if err != nil {
		return Draft{}, err
	}
	w := &writer{observations: seen}
	w.writeLines()
	config.Progress("checking the draft")
	draft := w.verify(config)
	if draft.Report != nil && w.dropRefusalsThatFail(draft.Report) {
		draft = w.verify(config)
	}
	if draft.Report != nil {
		w.noteFaults(draft.Report)
	}
	draft.File = w.file()
	return draft, nil
}

func (w *writer) noteFaults(report *check.Report) {
	if report.Error != "" {
		w.note("The program gets no score against this file, because %s.\n%s", report.Error, report.Unplaced)
	}
	for _, c := range slices.Concat(report.With(check.Failed), report.With(check.Undecided)) {
		w.note("The program's %s check is %s against this file.\n%s", c.Name, c.Status, c.Detail)
		if c.Name == rubric.BothEnds && w.a.HasFixedRange() {
			w.note("If its range is not %d to %d, give it with --min and --max.", w.a.Range.Min, w.a.Range.Max)
		}
	}
	if w.hasRareText || textFault(report) != "" {
		w.note("If the program prints an extra line now and then, add extra_lines = true under [marking].")
	}
}

func (w *writer) verify(config Config) Draft {
	file, err := assignment.Parse("draft.toml", []byte(assignment.Write(w.a)))
	if err != nil {
		_, cause, _ := strings.Cut(err.Error(), ": ")
		w.note("This file needs mending before it can be used: %s.", cause)
		return Draft{File: w.file()}
	}
	mark := func(spacing rubric.Spacing) *check.Report {
		return check.Run(check.Config{
			Assignment: file.Assignment, Marking: rubric.Marking{Spacing: spacing},
			Machine: config.Machine, Timeout: config.Timeout, Parallel: config.Parallel,
		})
	}
	report := mark(rubric.ExactSpacing)
	if difference := textFault(report); difference != "" { // the draft is checked as the teacher's check will do it
		report = mark(rubric.ForgiveEnds)
		if textFault(report) == "" {
			w.note("The program's spacing differs from this file's, which only check --strict counts.\n%s", difference)
		}
	}
	return Draft{File: w.file(), Report: report}
}

func textFault(report *check.Report) string {
	for _, c := range report.With(check.Failed) {
		if c.Name == "text" {
			return c.Detail
		}
	}
	return ""
}

var refusalsOf = map[rubric.Name][]game.Line{
	rubric.BadAnswer: {game.BadAnswer}, rubric.BadSetting: {game.BadSetting},
	rubric.OutsideRange: {game.OutOfRange, game.BelowRange, game.AboveRange},
}

// dropRefusalsThatFail leaves out each refusal whose check fails, as when the program also counts the bad guess.
func (w *writer) dropRefusalsThatFail(report *check.Report) (dropped bool) {
	for _, c := range report.With(check.Failed) {
		for _, line := range refusalsOf[c.Name] {
			if w.a.Has(line) {
				w.note("%s = %s is left out, because the program does more than print it and ask again.\n%s",
					line, assignment.Quote(w.a.Text[line]), c.Detail)
				delete(w.a.Text, line)
				dropped = true
			}
		}
	}
	return dropped
}

func (w *writer) file() string {
	var comments string
	for _, note := range w.notes {
		for line := range strings.Lines(note) {
			comments += "# " + usertext.Escape(strings.TrimSuffix(line, "\n")) + "\n"
		}
		comments += "\n"
	}
	return comments + assignment.Write(w.a) + fmt.Sprintf("\n[marking]\nworth = %d\n", rubric.UsualWorth)
}
