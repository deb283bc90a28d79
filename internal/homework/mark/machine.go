package mark

import (
	"cmp"
	"context"
	"os"
	"regexp"
	"strings"

	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/homework/submission"
	"example.com/guessh/internal/usertext"
)

// NeverStarted reports whether the program failed in the way that all would on a broken machine.
func (r Result) NeverStarted() bool { return r.Report == nil || r.Unbuilt || r.Report.DiesAtOnce }

// mayBeFromLoad is true of the ways in which a machine short of memory or processes makes a program fail.
func (r Result) mayBeFromLoad() bool {
	return r.NeverStarted() || r.Report.MayBeFromLoad || r.Report.TimedOut
}

// MachineFault has do build and run a tiny correct program in the job's language. If that fails too, it returns the reason to
// give for no score.
func (j Job) MachineFault(planner *build.Planner, do func(Job) Result) string {
	sample := j.Recipe.Sample
	if sample.Name == "" {
		return "" // a teacher's own commands have no sample
	}
	var cause string
	j.Assignment, j.Others = nil, nil
	RemoveScratch(j.Scratch) // the program may have filled the disk
	j.Scratch += "-sample"
	defer RemoveScratch(j.Scratch)
	err := os.Mkdir(j.Scratch, 0o700)
	if err == nil {
		_, err = j.Prepare(submission.FromFiles(sample.Files), planner)
	}
	if err != nil {
		cause = firstComplaint(err.Error())
	} else {
		cause = do(j).NoScoreReason
	}
	if cause == "" {
		return ""
	}
	return "even a tiny correct program in " + sample.Name + " fails on this machine: " + cause
}

// runSample returns what went wrong, or "".
func (j Job) runSample(ctx context.Context, command process.Command) string {
	output, err := runToEnd(process.New(ctx, command), j.Timeout)
	switch {
	case err != nil:
		return firstComplaint(err.Error())
	case output.ExitedCleanly() && output.Text == "ok\n":
		return ""
	case output.State != process.Exited:
		return "it hangs"
	default:
		return cmp.Or(firstComplaint(output.Stderr+output.Text), "it "+output.Exit.String())
	}
}

var complaint = regexp.MustCompile(`(?im)^.*(error|memory|cannot|could not|denied|fail).*$`)

// firstComplaint picks the line of a message that is likeliest to name the cause, and makes it safe to show.
func firstComplaint(message string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	return usertext.Escape(usertext.Cut(strings.TrimSpace(cmp.Or(complaint.FindString(message), first)), 200))
}
