package play

import (
	"context"
	"strings"
	"testing"
	"unicode"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/exit"
)

func FuzzCommandLine(f *testing.F) {
	for _, line := range []string{
		"watch range --min -5 --explain --review", "hints --secret=1,2 -h",
		"help \x1b[2J", "range --seed", "-- --", `classic "`,
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		args, err := cli.Split(line)
		if err != nil {
			return
		}
		ctx, cancel := context.WithCancelCause(t.Context())
		cancel(exit.Error{Outcome: exit.Disconnected}) // so that --delay does not wait
		var screen strings.Builder
		session := &cli.Session{
			Default: assignment.BuiltIn(game.Range),
			Console: console.New(ctx, console.Config{In: strings.NewReader("1 9 5"), Out: &screen, Err: &screen}),
		}
		outcome := Commands().Run(session, args)
		if outcome == exit.Fault || strings.ContainsFunc(screen.String(), func(r rune) bool {
			return r != '\n' && !unicode.IsPrint(r)
		}) {
			t.Fatalf("%s after %q", outcome, screen.String())
		}
	})
}
