// Package homework is the commands that run other people's programs: check, mark, checker and assignment draft.
// Only the local binary has them.
package homework

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/term"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/homework/mark"
	"example.com/guessh/internal/homework/process"
)

// Commands returns those commands. mark plays all work again if version differs from that of its last run.
func Commands(version string) []cli.Command {
	commands := []cli.Command{checkCommand(), markCommand(version), draftCommand(), serviceCommand()}
	for i := range commands {
		commands[i].Allow = needsTerminals
	}
	return commands
}

func needsTerminals(*cli.Session) error {
	if err := process.Available(); err != nil {
		return exit.BadUsage.Errorf("%v", err)
	}
	return nil
}

// IsWorker reports whether these are the arguments of a process that mark or checker has started.
func IsWorker(args []string) bool {
	return len(args) == 1 && (args[0] == mark.WorkerFlag || args[0] == requestWorkerFlag)
}

// Work is the main function of a process for which IsWorker is true.
func Work(flag string) exit.Outcome {
	ctx, stop := untilSignal()
	defer stop()
	if flag == requestWorkerFlag {
		return exit.From(mark.BeWorker(ctx, os.Stdin, os.Stdout, answerRequest)).Outcome
	}
	return exit.From(mark.Work(ctx, os.Stdin, os.Stdout)).Outcome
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

type worthOption struct {
	Worth *float64 `placeholder:"POINTS" help:"The full marks for the checks; 10 unless the assignment says otherwise"`
}

// marking returns the file's marking, with --worth applied.
func (o worthOption) marking(file *assignment.File) (rubric.Marking, error) {
	marking := file.Marking
	if o.Worth == nil {
		return marking, nil
	}
	marking.Worth = *o.Worth
	if !(marking.Worth >= rubric.LeastWorth && marking.Worth <= 1000) {
		return marking, fmt.Errorf("--worth must be from %v to 1000", rubric.LeastWorth)
	}
	return marking, nil
}

// untilSignal is for commands that start programs. Those are in sessions of their own, so they are ours to end.
func untilSignal() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
}

func gamesAtOnce() int { return min(runtime.NumCPU(), 8) }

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
