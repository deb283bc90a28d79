package main

import (
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/exit"
)

type localTerminal struct{}

func (localTerminal) Size() (columns, rows int) {
	columns, rows, _ = term.GetSize(int(os.Stdout.Fd())) // zero, on failure, means unknown
	return columns, rows
}

// takeTerminal puts a terminal in raw mode, as ssh would, so that one line
// editor serves both. It returns the function that undoes it, and also calls
// that if a signal ends the game.
func takeTerminal(config *console.Config) (restore func()) {
	restore = func() {}
	if keyboard := int(os.Stdin.Fd()); term.IsTerminal(int(os.Stdout.Fd())) {
		if before, err := term.MakeRaw(keyboard); err == nil {
			config.Terminal = localTerminal{}
			restore = func() { _ = term.Restore(keyboard, before) }
		}
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		status := exit.Unfinished
		if <-signals == os.Interrupt {
			status = exit.Interrupted
		}
		restore()
		os.Exit(int(status))
	}()
	return restore
}
