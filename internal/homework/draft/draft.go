// Package draft writes an assignment file by playing a model solution.
package draft

import (
	"fmt"
	"maps"
	"math"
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

// worth is what a draft gives its checks together.
const worth = 10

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
	if draft.Report == nil {
		return draft, nil
	}
	for _, c := range slices.Concat(draft.Report.With(check.Failed), draft.Report.With(check.Undecided)) {
		w.note("The program's %s check is %s against this file.\n%s", c.Name, c.Status, c.Detail)
	}
	if !draft.Report.Passed {
		w.blameRange(draft.Report)
	}
	draft.File = w.file()
	return draft, nil
}

// blameRange replaces all the notes with one about the range, if the secrets show that the program has another.
func (w *writer) blameRange(report *check.Report) {
	if !w.a.HasFixedRange() || len(w.secrets) == 0 {
		return
	}
	secrets := slices.Sorted(maps.Keys(w.secrets))
	seen := game.Span{Min: secrets[0], Max: secrets[len(secrets)-1]}
	share := (float64(seen.Width()) + 1) / (float64(w.a.Range.Width()) + 1)
	isTooNarrow := len(secrets) > 1 && math.Pow(share, float64(len(secrets))) < 1e-4
	missesAnEnd := slices.ContainsFunc(report.With(check.Failed), func(c check.Check) bool { return c.Name == rubric.BothEnds })
	if isTooNarrow || missesAnEnd {
		w.notes = nil
		w.note("The range seems not to be %d to %d: the secrets that were seen ran from %d to %d.\n"+
			"Give it with --min and --max, and make the draft again.", w.a.Range.Min, w.a.Range.Max, seen.Min, seen.Max)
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
			Assignment: file.Assignment, Marking: rubric.Marking{Spacing: spacing, Worth: worth},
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
	return comments + assignment.Write(w.a) + fmt.Sprintf("\n[marking]\nworth = %d\n", worth)
}
