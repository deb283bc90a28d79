package homework

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/mark"
	"example.com/guessh/internal/homework/sandbox"
	"example.com/guessh/internal/homework/submission"
	"example.com/guessh/internal/usertext"
)

func checkCommand() cli.Command {
	return cli.Command{
		Name:    "check",
		For:     cli.Marking,
		Summary: "Mark a program against the rules by playing it",
		Usage:   " RULES [OPTIONS] -- PROGRAM [ARGS...]",
		Examples: []string{
			"check range -- ./guess",
			"check hints --format json -- python3 guess.py",
			"check range -- ssh guess.example.com",
		},
		New: func() cli.Runner { return &checkOptions{} },
	}
}

type checkOptions struct {
	Rules     string        `arg:"" help:"A built-in game, or an assignment file"`
	Program   []string      `arg:"" help:"The program and its arguments, after --"`
	Format    check.Format  `default:"text" enum:"text,json,junit,gradescope" placeholder:"FORMAT" help:"text, json, junit or gradescope"`
	Strict    bool          `help:"Count trailing spaces and blank lines too"`
	Worth     worthOption   `embed:""`
	Timeout   timeoutOption `embed:""`
	Source    bool          `help:"PROGRAM is a source file or a folder: build it as mark does"`
	Sandbox   bool          `xor:"sandbox" help:"Confine the program as mark does, or give no score"`
	NoSandbox bool          `xor:"sandbox" help:"With --source, run the code with all your own rights"`
}

func (o *checkOptions) Validate() error {
	if o.Source && len(o.Program) > 1 {
		return errors.New("--source takes one file or folder")
	}
	return o.Timeout.check()
}

func (o *checkOptions) Run(s *cli.Session) error {
	file, err := s.Assignment(o.Rules)
	if err != nil {
		o.explainToScript(s, err)
		return err
	}
	marking, err := o.Worth.marking(file)
	if err != nil {
		return exit.BadUsage.Errorf("%v", err)
	}
	if o.Strict {
		marking.Spacing = rubric.ExactSpacing
	}
	if o.Source && !o.NoSandbox && sandbox.Available() == nil {
		o.Sandbox = true
	} else if o.Source && !o.NoSandbox && !o.Sandbox {
		s.Console.Note("guessh: this machine has no sandbox, so the code runs with all your own rights")
	}
	job := mark.Job{
		Assignment: file.Assignment, Marking: marking, Timeout: o.Timeout.Timeout, Parallel: gamesAtOnce(),
		Program: strings.Join(o.Program, " "), Sandbox: o.Sandbox,
	}
	ctx, stop := untilSignal()
	defer stop()
	status := statusLine(os.Stderr)
	report := job.Check(ctx, o.prepare, func(step, steps int, name rubric.Name) {
		status(fmt.Sprintf("Playing %d of %d: %s", step, steps, name))
	})
	status("")
	text, err := report.In(o.Format)
	if report.TimedOut {
		s.Console.Note("If the program is only slow, raise --timeout.")
	}
	if report.OtherAssignment {
		s.Console.Note("To make an assignment file that describes this program: guessh assignment draft -- PROGRAM")
	}
	s.Console.Print(text)
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return exit.Error{Outcome: exit.Interrupt}
	case report.Error != "" && (o.Source || report.Cause != check.OfWork):
		return exit.BadUsage.Errorf("%s", report.Error)
	case report.Error != "":
		return exit.BadUsage.Errorf("%s%s", report.Error, pathHint(o.Program[0]))
	case !report.Passed:
		return exit.Error{Outcome: exit.Fault}
	}
	return nil
}

// explainToScript is for an assignment that cannot be read. Gradescope and its like show only what is in the report.
func (o *checkOptions) explainToScript(s *cli.Session, cause error) {
	if o.Format == "text" {
		return
	}
	config := check.Config{Assignment: &game.Assignment{Name: usertext.Escape(o.Rules)}, Program: strings.Join(o.Program, " ")}
	text, _ := check.Unchecked(config, check.OfMachine, "the assignment cannot be read: "+cause.Error()).In(o.Format)
	s.Console.Print(text)
}

// prepare says how to build the source, or else how to run the command as it is.
func (o *checkOptions) prepare(job *mark.Job, planner *build.Planner) error {
	if o.Source {
		work, err := submission.One(o.Program[0])
		if err == nil {
			_, err = job.Prepare(work, planner)
		}
		job.Private = teachersPaths(o.Program[0], o.Rules)
		return err
	}
	job.Recipe.Run = slices.Clone(o.Program)
	if o.Sandbox {
		o.openSandbox(job, planner)
	}
	return nil
}

// openSandbox lets the program read what its command names, and runs the real interpreter in place of a version manager's.
func (o *checkOptions) openSandbox(job *mark.Job, planner *build.Planner) {
	job.Recipe.Tools = planner.ToolsFor(o.Program[:1])
	job.Private = slices.DeleteFunc(teachersPaths(), func(path string) bool {
		return slices.ContainsFunc(o.Program, func(word string) bool { whole, _ := filepath.Abs(word); return whole == path })
	})
	job.Recipe.Tools.Readable = append(job.Recipe.Tools.Readable, o.Program...)
	if path := job.Recipe.Tools.Path; len(path) > 0 {
		if real, err := exec.LookPath(filepath.Join(path[0], filepath.Base(o.Program[0]))); err == nil {
			job.Recipe.Run[0] = real
		}
	}
}
