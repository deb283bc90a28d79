package mark

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/usertext"
)

// A Preparer gives a job, which has its scratch folder by then, its recipe.
type Preparer func(*Job, *build.Planner) error

// Check does one job from start to end in this process. The report is whole
// even if the program could not be tried, since a script may be waiting for it.
func (j Job) Check(ctx context.Context, prepare Preparer, progress check.Progress) *check.Report {
	result, err := j.checkInScratch(ctx, prepare, progress)
	switch {
	case errors.Is(err, build.ErrNotInstalled):
		return check.Unchecked(j.CheckConfig(), check.OfMachine, err.Error())
	case err != nil:
		return check.Unchecked(j.CheckConfig(), check.OfWork, usertext.Escape(err.Error()))
	case result.IsOfMachine:
		return check.Unchecked(j.CheckConfig(), check.OfMachine, result.NoScoreReason)
	case result.NoScoreReason != "":
		return check.Unchecked(j.CheckConfig(), check.OfWork, result.NoScoreReason)
	case result.Chosen != "":
		warning := "There are several programs here. This report is on " + result.Chosen + "."
		result.Report.Warnings = append(result.Report.Warnings, warning)
	}
	return result.Report
}

func (j Job) checkInScratch(ctx context.Context, prepare Preparer, progress check.Progress) (Result, error) {
	scratch, remove, err := NewScratch()
	if err != nil {
		return Result{}, err
	}
	defer remove()
	j.Scratch = filepath.Join(scratch, "work")
	if err := os.Mkdir(j.Scratch, 0o700); err != nil {
		return Result{}, err
	}
	planner := &build.Planner{}
	if err := prepare(&j, planner); err != nil {
		return Result{}, err
	}
	result := j.Do(ctx, progress)
	if isOurBuild := j.Recipe.Main != ""; !isOurBuild || !result.NeverStarted() {
		return result, nil
	}
	// As in a class, what is missing or broken here is not the student's fault.
	fault := j.MachineFault(planner, func(sample Job) Result { return sample.Do(ctx, nil) })
	if fault != "" {
		return Result{NoScoreReason: fault, IsOfMachine: true}, nil
	}
	return result, nil
}
