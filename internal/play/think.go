package play

import (
	"example.com/guessh/game"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/draw"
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

func (t *think) Validate() error {
	return game.Range.Assignment().Allows(game.Span{Min: t.Min, Max: t.Max})
}

func (t *think) Run(s *cli.Session) error {
	span := game.Span{Min: t.Min, Max: t.Max}
	most := draw.Plural(span.Halvings(), "guess", "guesses")
	a := &game.Assignment{
		Name: "think", Range: span, ComputerGuesses: true, Concludes: true,
		Replies: game.ReplyWords{TooLow: "low", TooHigh: "high", Correct: "correct"},
		Text: game.Text{
			game.Start:      "Think of a number from {min} to {max}. I need at most " + most + ".\n",
			game.AskReply:   "Is {guess} too (h)igh, too (l)ow or (c)orrect? ",
			game.SayCorrect: "Your number is {secret}.\n",
		},
	}
	teaching := Teaching{Explain: t.Explain, NoColor: t.NoColor}
	return ExitError(NewGame(s, a, game.NewSecrets(nil), teaching).Play())
}
