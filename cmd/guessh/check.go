package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"time"

	"golang.org/x/term"

	"example.com/guessh/internal/check"
	"example.com/guessh/internal/command"
	"example.com/guessh/internal/exit"
	"example.com/guessh/internal/program"
)

func checkCommand() command.Command {
	return command.Command{
		Name:     "check",
		Summary:  "Mark a program against the rules by playing it",
		Usage:    " RULES [OPTIONS] -- PROGRAM [ARGS...]",
		Examples: []string{"check range -- ./guess", "check hints --format json -- python3 guess.py", "check range -- ssh guess.example.com"},
		New:      func() command.Runner { return &checkOptions{} },
	}
}

type checkOptions struct {
	Rules   string        `arg:"" help:"A built-in game, or an assignment file"`
	Program []string      `arg:"" help:"The program and its arguments, after --"`
	Format  check.Format  `default:"text" enum:"text,json,junit,gradescope" placeholder:"FORMAT" help:"text, json, junit or gradescope"`
	Strict  bool          `help:"Count trailing spaces and blank lines too"`
	Timeout timeoutOption `embed:""`
}

type timeoutOption struct {
	Timeout time.Duration `default:"5s" placeholder:"TIME" help:"How long the program may stay silent"`
}

func (o timeoutOption) check() error {
	if o.Timeout <= 0 || o.Timeout > time.Hour {
		return errors.New("--timeout must be more than 0s, up to 1h")
	}
	return nil
}

func (o *checkOptions) Validate() error { return o.Timeout.check() }

// untilSignal is for commands that start programs. Those are in sessions of their own, so they are ours to end.
func untilSignal() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func gamesAtOnce() int { return min(runtime.NumCPU(), 8) }

func (o *checkOptions) Run(s *command.Session) error {
	file, err := s.Assignment(o.Rules)
	if err != nil {
		return err
	}
	ctx, stop := untilSignal()
	defer stop()
	status := statusLine(os.Stderr)
	config := check.Config{
		Assignment: file.Assignment, Marking: file.Marking, Machine: program.New(ctx, program.Command{Args: o.Program}),
		Program: strings.Join(o.Program, " "), Timeout: o.Timeout.Timeout, Parallel: gamesAtOnce(),
		Progress: func(step, steps int, name check.Name) { status(fmt.Sprintf("Playing %d of %d: %s", step, steps, name)) },
	}
	if o.Strict {
		config.Marking.Spacing = check.ExactSpacing
	}
	report := check.Run(config)
	status("")
	text, err := report.In(o.Format)
	s.Console.Print(text)
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return exit.Error{Outcome: exit.Interrupt}
	case report.Error != "":
		return exit.BadUsage.Errorf("%s%s", report.Error, pathHint(o.Program[0]))
	case !report.Passed:
		return exit.Error{Outcome: exit.Fault}
	}
	return nil
}

// statusLine returns a function that rewrites one line of a terminal, and does nothing elsewhere.
func statusLine(out *os.File) func(string) {
	if !term.IsTerminal(int(out.Fd())) {
		return func(string) {}
	}
	return func(text string) { _, _ = fmt.Fprintf(out, "\r%-39s\r", text) }
}

func pathHint(program string) string {
	if _, err := os.Stat(program); err != nil {
		return ""
	}
	if _, err := exec.LookPath(program); err == nil {
		return ""
	}
	return "; write ./PROGRAM for a compiled program in this folder, or python3 FILE for a script"
}
