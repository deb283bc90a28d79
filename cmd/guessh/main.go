// Command guessh plays guess-the-number, here or as an SSH server.
package main

import (
	"context"
	"os"
	"slices"
	"strings"

	"example.com/guessh/cmd/guessh/internal/dumbterm"
	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/class"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/homework"
	"example.com/guessh/internal/play"
)

func main() {
	dumbterm.Restore()
	os.Exit(int(run(os.Args[1:]).Status()))
}

// tools are the commands that exist only here. The server is never given them.
func tools() []cli.Command {
	return append(homework.Commands(versionName()), serveCommand(), healthCommand(), versionCommand())
}

func run(args []string) exit.Outcome {
	if slices.Equal(args, []string{"--version"}) {
		args = []string{"version"}
	}
	if homework.IsWorker(args) {
		return homework.Work(args[0])
	}
	config := console.Config{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	config.NoColor = os.Getenv("TERM") == "dumb" || os.Getenv("NO_COLOR") != ""
	if !namesTool(args) {
		restore := takeTerminal(&config)
		defer restore()
	}
	session := &cli.Session{
		Console:     console.New(context.Background(), config),
		Assignments: assignment.Catalog{Paths: true},
		Default:     assignment.BuiltIn(game.Range),
	}
	return play.Commands(append(new(class.School).Commands(), tools()...)...).Run(session, args)
}

func namesTool(args []string) bool {
	return slices.ContainsFunc(tools(), func(tool cli.Command) bool {
		words := strings.Fields(tool.Name)
		return len(args) >= len(words) && slices.EqualFunc(words, args[:len(words)], strings.EqualFold)
	})
}
