package mark

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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
)

// A Job is one program to build and check. It is all that a worker process is told.
type Job struct {
	Assignment *game.Assignment // nil for a recipe's sample, which is only run
	Marking    rubric.Marking
	Timeout    time.Duration
	Parallel   int

	Program string // for the report
	Recipe  build.Recipe
	// Others are further main programs in the same work. The one that plays the game is marked.
	Others  []build.Recipe
	Scratch string
	Sandbox bool
	Private []string
	// NewestLandlock lets tests try the sandbox of an older kernel.
	NewestLandlock int
}

// A Result is a mark, or why there is none.
type Result struct {
	Report *check.Report `json:"report,omitempty"`
	// NoScoreReason is set if the program could not be tried. IsOfMachine says that no program could have been.
	NoScoreReason string   `json:"no_score_reason,omitempty"`
	IsOfMachine   bool     `json:"of_machine,omitempty"`
	Unbuilt       bool     `json:"unbuilt,omitempty"` // it does not compile
	Remarks       []string `json:"remarks,omitempty"` // for the teacher
	// Chosen is the main program that was marked, if there were several.
	Chosen string `json:"chosen,omitempty"`
}

// whyNoScore is "" if there is one.
func (r Result) whyNoScore() string {
	if r.NoScoreReason != "" {
		return r.NoScoreReason
	}
	return r.Report.Error
}

// Prepare unpacks a submission into the job's scratch folder, and works out its recipe.
// An error is a reason for no score. What was unpacked is returned all the same.
func (j *Job) Prepare(work *submission.Submission, planner *build.Planner) (submission.Unpacked, error) {
	files, out := j.filesFolder(), filepath.Join(j.Scratch, "out")
	if err := errors.Join(os.Mkdir(files, 0o700), os.Mkdir(out, 0o700)); err != nil {
		return submission.Unpacked{}, err
	}
	unpacked, err := work.Unpack(files)
	if err == nil {
		unpacked.Files, err = build.RevealSources(files, unpacked.Files)
	}
	var recipes []build.Recipe
	if err == nil {
		recipes, err = planner.Plan(files, out, unpacked.Files)
	}
	if err == nil {
		j.Recipe, j.Others = recipes[0], recipes[1:]
	} else if len(unpacked.Files) == 0 && unpacked.Built != "" {
		err = fmt.Errorf("%s is compiled already; send the source, not the program built from it", shown(unpacked.Built))
	}
	if err != nil && len(unpacked.Skipped) > 0 {
		err = fmt.Errorf("%w; %s", err, strings.Join(unpacked.Skipped, "; "))
	}
	return unpacked, err
}

func (j Job) filesFolder() string { return filepath.Join(j.Scratch, "files") }

// Do builds and checks the program in this process, which must do nothing else meanwhile.
func (j Job) Do(ctx context.Context, progress check.Progress) Result {
	if j.Sandbox {
		var stop context.CancelFunc
		ctx, stop = sandbox.LimitSpace(ctx, j.Scratch)
		defer stop()
	}
	result := j.doEachProgram(ctx, progress)
	if errors.Is(context.Cause(ctx), sandbox.ErrFillsDisk) {
		return Result{NoScoreReason: sandbox.ErrFillsDisk.Error()}
	}
	return result
}

func (j Job) doEachProgram(ctx context.Context, progress check.Progress) Result {
	if len(j.Others) == 0 {
		return j.doRecipe(ctx, progress)
	}
	var results []Result
	for _, j.Recipe = range append([]build.Recipe{j.Recipe}, j.Others...) {
		result := j.doRecipe(ctx, progress)
		result.Chosen = j.Recipe.Main
		results = append(results, result)
	}
	return chooseProgram(results)
}

// chooseProgram picks the result of the main program that plays the game. results has the longest program's first.
func chooseProgram(results []Result) Result {
	playing := slices.DeleteFunc(slices.Clone(results), func(r Result) bool {
		return r.whyNoScore() != "" || len(r.Report.With(check.Passed)) == 0
	})
	if len(playing) == 0 { // one that could not be tried may be the game
		return results[max(0, slices.IndexFunc(results, func(r Result) bool { return r.whyNoScore() != "" }))]
	}
	var names []string
	for _, r := range playing {
		names = append(names, r.Chosen)
	}
	sameScore := func(a, b check.Check) bool { return a.Score == b.Score }
	losesOtherChecks := func(r Result) bool { return !slices.EqualFunc(r.Report.Checks, playing[0].Report.Checks, sameScore) }
	if slices.ContainsFunc(playing, losesOtherChecks) {
		return Result{NoScoreReason: "several of its programs play the game, and score differently: " + strings.Join(names, ", ")}
	}
	return playing[0]
}

func (j Job) doRecipe(ctx context.Context, progress check.Progress) Result {
	command, err := j.command()
	if err != nil {
		return Result{NoScoreReason: "it could not be confined: " + err.Error(), IsOfMachine: true}
	}
	command.Args, err = j.build(ctx, command)
	refusal, isRefused := errors.AsType[compilerMessage](err)
	switch {
	case isRefused && j.Assignment != nil:
		return j.unbuilt(string(refusal))
	case err != nil:
		return Result{NoScoreReason: firstComplaint(err.Error())}
	case j.Assignment == nil:
		return Result{NoScoreReason: j.runSample(ctx, command)}
	}
	config := j.CheckConfig()
	config.Machine, config.Progress = process.New(ctx, command), progress
	report := check.Run(config)
	if reason := j.noScoreReason(report); reason != "" {
		return Result{NoScoreReason: reason}
	}
	return Result{Report: report}
}

// CheckConfig says what the job checks, but not how the program is run.
func (j Job) CheckConfig() check.Config {
	return check.Config{
		Assignment: j.Assignment, Marking: j.Marking, Program: j.Program, Folder: j.Recipe.Dir,
		Compiler: j.Recipe.Tools.Version, Timeout: j.Timeout, Parallel: j.Parallel,
	}
}

func (j Job) command() (command process.Command, err error) {
	command = process.Command{Dir: j.Recipe.Dir, Env: append(os.Environ(), j.Recipe.Env...)}
	if j.Sandbox {
		command.Env = append(sandbox.Environment(j.Scratch, j.Recipe.Tools.Path...), j.Recipe.Env...)
		command.Confine, err = sandbox.New(sandbox.Policy{
			Scratch: j.Scratch, Readable: j.Recipe.Tools.Readable, Private: j.Private, NewestLandlock: j.NewestLandlock,
		})
	}
	return command, err
}

// noteOnOurFlags is what an older GCC adds to any error, about a flag that is meant for newer ones.
var noteOnOurFlags = regexp.MustCompile(`(\nAt top level:)?\ncc1: note: unrecognized command-line option.*`)

func (j Job) unbuilt(message string) Result {
	if missing := build.MissingHere(message); missing != "" {
		return Result{NoScoreReason: needsMissing(missing)}
	}
	return Result{Report: check.Unbuilt(j.CheckConfig(), noteOnOurFlags.ReplaceAllString(message, "")), Unbuilt: true}
}

var keyboardLibrary = regexp.MustCompile(`/dev/tty|find (module|package) '(prompt|readline)-sync`)

func (j Job) noScoreReason(report *check.Report) string {
	missing := build.MissingHere(check.WithoutFolder(report.LastWords, j.Recipe.Dir))
	switch {
	case report.Cause == check.OfWork:
		return "it could not be run: " + report.Error
	case report.DiesAtOnce && strings.Contains(strings.ToLower(report.LastWords), "no space left on device"):
		return sandbox.ErrFillsDisk.Error()
	case keyboardLibrary.MatchString(report.LastWords):
		return "it reads the keyboard directly, where guessh cannot type; in Node, use node:readline"
	case report.DiesAtOnce && missing != "":
		return needsMissing(missing)
	}
	return ""
}

func needsMissing(message string) string {
	return "it needs something that is not here (" + firstComplaint(message) + "); if that is a file of its own, send all its files in a zip"
}
