package mark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/homework/sandbox"
	"example.com/guessh/internal/homework/submission"
	"example.com/guessh/internal/usertext"
)

// A Job is one program to build and check. It is all that a worker process is told.
type Job struct {
	Assignment *game.Assignment
	Marking    rubric.Marking
	Timeout    time.Duration
	Parallel   int

	Program string // for the report
	Recipe  build.Recipe
	Scratch string
	Sandbox bool
	Private []string
}

// A Result is a mark, or why there is none.
type Result struct {
	Report *check.Report
	// NoScoreReason is set if the fault may be ours. There is then no score.
	NoScoreReason string
	Unbuilt       bool     // it does not compile
	Remarks       []string // for the teacher
}

// buildPatience is how many times --timeout a build may take.
const buildPatience = 12

// Do builds and checks the program in this process, which must do nothing else meanwhile.
func (j Job) Do(ctx context.Context, progress func(step, steps int, name rubric.Name)) Result {
	command, err := j.command()
	if err != nil {
		return Result{NoScoreReason: "it could not be confined: " + err.Error()}
	}
	var before []string
	if len(j.Recipe.Run) == 0 {
		before = executablesIn(j.Scratch)
	}
	message, err := j.build(ctx, command, j.Recipe.Steps)
	if message != "" && j.Recipe.Fallback != nil {
		if second, secondErr := j.build(ctx, command, j.Recipe.Fallback); second == "" && secondErr == nil {
			message = ""
		}
	}
	if err != nil {
		return Result{NoScoreReason: err.Error()}
	} else if message != "" {
		return j.unbuilt(message)
	}
	command.Args = j.Recipe.Run
	if len(command.Args) == 0 {
		made := slices.DeleteFunc(executablesIn(j.Scratch), func(path string) bool { return slices.Contains(before, path) })
		command.Args = made
		if len(made) != 1 {
			return Result{NoScoreReason: fmt.Sprintf("the build made %d executables; say what to start with --run", len(made))}
		}
	}
	report := check.Run(check.Config{
		Assignment: j.Assignment, Marking: j.Marking, Machine: process.New(ctx, command),
		Program: j.Program, Timeout: j.Timeout, Parallel: j.Parallel, Progress: progress,
	})
	return Result{Report: report, NoScoreReason: noScoreReason(report)}
}

func (j Job) command() (command process.Command, err error) {
	command = process.Command{Dir: j.Recipe.Dir, Env: append(os.Environ(), j.Recipe.Env...)}
	if j.Sandbox {
		command.Env = append(sandbox.Environment(j.Scratch, j.Recipe.Tools.Path...), j.Recipe.Env...)
		policy := sandbox.Policy{Scratch: j.Scratch, Readable: j.Recipe.Tools.Readable, Private: j.Private}
		command.Confine, err = sandbox.New(policy)
	}
	return command, err
}

// build returns the compiler's message if it refuses the program, and an error if it could not finish.
func (j Job) build(ctx context.Context, command process.Command, steps [][]string) (message string, err error) {
	for _, command.Args = range steps {
		output, err := runToEnd(process.New(ctx, command), buildPatience*j.Timeout)
		switch said := strings.ReplaceAll(output.Text+output.Stderr, j.Scratch, ""); {
		case err != nil:
			return "", fmt.Errorf("the build could not be started: %w", err)
		case output.State == process.Exited && output.Exit.Clean():
		case output.State == process.Exited && output.Exit.Signal == "",
			output.State == process.Flooding && len(said) > process.MaxOutput:
			return cmp.Or(strings.TrimSpace(said), "The build "+output.Exit.String()+"."), nil
		case output.State == process.Exited:
			return "", errors.New("the build " + output.Exit.String())
		default:
			return "", fmt.Errorf("the build did not end within %v", buildPatience*j.Timeout)
		}
	}
	return "", nil
}

func runToEnd(machine process.Machine, patience time.Duration) (all process.Output, err error) {
	run, err := machine.Start(process.Clock{})
	if err != nil {
		return all, err
	}
	defer run.Stop()
	for range 1 + patience/time.Second { // make and its like seem to wait for input, a second at a time
		output, err := run.Type("", process.Wait{Patience: patience})
		all.Text, all.Stderr, all.State, all.Exit = all.Text+output.Text, all.Stderr+output.Stderr, output.State, output.Exit
		if err != nil || output.State != process.Waiting || !output.Assumed {
			return all, err
		}
	}
	return all, nil
}

func (j Job) unbuilt(message string) Result {
	const mostLines = 30
	if missing := build.MissingHere(message); missing != "" {
		return Result{NoScoreReason: "it needs something that is not here: " + usertext.Escape(usertext.Cut(missing, 160))}
	}
	shown := "The program does not compile."
	for _, line := range strings.SplitN(message, "\n", mostLines+1)[:min(strings.Count(message, "\n")+1, mostLines)] {
		shown += "\n" + usertext.Escape(usertext.Cut(strings.ReplaceAll(line, "\t", " "), 200))
	}
	report := check.NewReport(j.Assignment, j.Marking, j.Program)
	report.FailToBuild(shown)
	return Result{Report: report, Unbuilt: true}
}

func noScoreReason(report *check.Report) string {
	switch {
	case report.Error != "":
		return "it could not be run: " + report.Error
	case report.OtherAssignment:
		return "it looks like a program for another assignment"
	}
	for _, c := range report.With(check.Failed) {
		for line := range strings.Lines(c.Detail) {
			remark, isRemark := strings.CutPrefix(line, "stderr:")
			if isRemark && report.Score == 0 && build.MissingHere(remark) != "" {
				return "it needs something that is not here: " + strings.TrimSpace(remark)
			}
		}
	}
	return ""
}

func executablesIn(folder string) (paths []string) {
	_ = filepath.WalkDir(folder, func(path string, item fs.DirEntry, _ error) error {
		if item != nil && item.IsDir() && slices.Contains([]string{"target", "CMakeFiles"}, item.Name()) {
			return fs.SkipDir
		}
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && info.Mode()&0o100 != 0 {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// Prepare unpacks a submission into the job's scratch folder, and works out its recipe.
// An error is a doubt. What was unpacked is returned all the same.
func (j *Job) Prepare(work *submission.Submission, planner *build.Planner) (submission.Unpacked, error) {
	files, out := j.filesFolder(), filepath.Join(j.Scratch, "out")
	if err := errors.Join(os.Mkdir(files, 0o700), os.Mkdir(out, 0o700)); err != nil {
		return submission.Unpacked{}, err
	}
	unpacked, err := work.Unpack(files)
	if err == nil {
		unpacked.Files, err = build.RevealSources(files, unpacked.Files)
	}
	if err == nil {
		j.Recipe, err = planner.Plan(files, out, unpacked.Files)
	}
	if err != nil && len(unpacked.Skipped) > 0 {
		err = fmt.Errorf("%w; %s", err, strings.Join(unpacked.Skipped, "; "))
	}
	return unpacked, err
}

func (j Job) filesFolder() string { return filepath.Join(j.Scratch, "files") }
