package play

import (
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/usertext"
)

func thinkCommand() cli.Command {
	return cli.Command{
		Name: "think", Summary: "Think of a number, and the computer finds it", Interactive: true,
		Examples: []string{"think", "think --max 1000000 --explain"},
		New:      func() cli.Runner { return &think{} },
	}
}

type think struct {
	Min     int64 `default:"1" placeholder:"N" help:"The smallest number"`
	Max     int64 `default:"100" placeholder:"N" help:"The largest number"`
	Explain bool  `help:"Draw what is still possible after each answer"`
	NoColor bool  `help:"Draw without colour"`
}

func (t *think) Validate() error { return game.Range.Allows(game.Span{Min: t.Min, Max: t.Max}) }

func (t *think) Run(s *cli.Session) error {
	span := game.Span{Min: t.Min, Max: t.Max}
	s.Console.Print(fmt.Sprintf("Think of a number from %d to %d. I need at most %s.\n", t.Min, t.Max, draw.Plural(game.WorstCase(game.Range, span), "guess", "guesses")))
	var line draw.NumberLine
	var turns []game.Turn
	solver := game.NewSolver(game.Range, span)
	for solver.Possible.Width() > 0 {
		turn := game.Turn{Range: span, Count: len(turns) + 1, Guess: solver.Next(), Before: solver.Possible}
		reply, err := askReply(s, turn.Guess)
		if err != nil {
			return Ending(err)
		}
		solver.Learn(turn.Guess, reply)
		turn.Reply, turn.After = reply, solver.Possible
		if turn.After.Min > turn.After.Max {
			s.Console.Print(clash(turns, turn))
			return exit.Error{Outcome: exit.BadInput}
		}
		if turns = append(turns, turn); t.Explain {
			PrintPicture(s, line.Draw(turn, s.Style(t.NoColor)))
		}
	}
	s.Console.Print(fmt.Sprintf("Your number is %d.\n", solver.Possible.Min))
	return nil
}

func askReply(s *cli.Session, guess int64) (game.Reply, error) {
	for {
		word, err := s.Console.Ask(fmt.Sprintf("Is %d too (h)igh, too (l)ow or (c)orrect? ", guess))
		if strings.EqualFold(word, "too") {
			word, err = s.Console.Ask("")
		}
		if err != nil {
			return 0, err
		}
		switch usertext.NameKey(word) {
		case "h", "high":
			return game.TooHigh, nil
		case "l", "low":
			return game.TooLow, nil
		case "c", "correct":
			return game.Correct, nil
		case "quit", "exit":
			return 0, game.ErrQuit
		}
		s.Console.DropLine()
		s.Console.Print(fmt.Sprintf("Type h if %[1]d is above your number, l if it is below, c if it is your number, or quit.\n", guess))
	}
}

// clash names the last answer, and the earlier one or the end of the range that leaves it no room.
func clash(earlier []game.Turn, last game.Turn) string {
	said := func(turn game.Turn) string { return fmt.Sprintf("%d is %s", turn.Guess, draw.ReplyWords(turn.Reply)) }
	for _, turn := range slices.Backward(earlier) {
		if turn.Reply != last.Reply {
			return fmt.Sprintf("No number fits: you said that %s, and that %s.\n", said(turn), said(last))
		}
	}
	return fmt.Sprintf("No number fits: you said that %s, but the numbers go from %d to %d.\n", said(last), last.Range.Min, last.Range.Max)
}
