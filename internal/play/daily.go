package play

import (
	"fmt"
	"math/rand/v2"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/draw"
)

func dailyCommand() cli.Command {
	return cli.Command{
		Name: "daily", Summary: "Today's puzzle, the same for everybody", Interactive: true, GivesWay: true,
		Examples: []string{"daily"},
		New:      func() cli.Runner { return &daily{now: time.Now()} },
	}
}

type daily struct{ now time.Time }

// puzzleOf depends on the UTC date alone. It must not change, or two servers would set different puzzles.
func puzzleOf(now time.Time) (span game.Span, secret int64) {
	year, month, day := now.UTC().Date()
	numbers := game.NewSecrets(rand.NewPCG(uint64(year), uint64(100*int(month)+day)))
	largest, _ := numbers.Next(game.Span{Min: 100, Max: 1000}) // only a fixed secret can fail
	span = game.Span{Min: 1, Max: largest}
	secret, _ = numbers.Next(span)
	return span, secret
}

func (d *daily) Run(s *cli.Session) error {
	span, secret := puzzleOf(d.now)
	date := d.now.UTC().Format(time.DateOnly)
	hints := game.Hints.Assignment()
	round := hints.NewRound(span, secret)
	s.Console.Print(s.Wrap(fmt.Sprintf("The puzzle for %s is a number from 1 to %d.\n", date, span.Max)))

	g, path := NewGame(s, hints, nil, Teaching{}), ""
	s.Played.Rules = "daily"
	g.BeforeReply = func(turn game.Turn) error {
		const mostMarks = 30
		if turn.Count < mostMarks || turn.EndsRound() {
			path += markOf(turn.Reply)
		}
		return nil
	}
	if err := g.PlayRound(round); err != nil {
		return ExitError(err)
	}
	took, solver := draw.Plural(round.Count, "guess", "guesses"), len(hints.NewRound(span, secret).Halve())
	s.Console.Print("\nTo share (- far, + close, # right):\n\n")
	s.Console.Print(fmt.Sprintf("guessh daily %s\n[%s]\n%s; the solver takes %d\n", date, path, took, solver))
	s.Console.Print(cli.WithTerminal(s.Program()) + " daily\n")
	return nil
}

// markOf has no direction, since higher and lower would spell out the secret to a friend who halves.
func markOf(reply game.Reply) string {
	switch reply {
	case game.Correct:
		return "#"
	case game.CloseLow, game.CloseHigh:
		return "+"
	default:
		return "-"
	}
}
