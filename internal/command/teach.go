package command

import (
	"example.com/guessh/game"
	"example.com/guessh/internal/draw"
)

// Teaching is the options that show the search.
type Teaching struct {
	Explain bool `help:"Draw what is still possible after each wrong guess"`
	Review  bool `help:"Score each guess at the end of a round"`
	NoColor bool `help:"Draw without colour"`
}

// listener returns the function that hears each guess of a game.
func (t Teaching) listener(s *Session) func(game.Turn) {
	var line draw.NumberLine
	var review game.Review
	return func(turn game.Turn) {
		s.Guesses++
		if t.Explain {
			s.Console.Print(line.Draw(turn, s.Style(t.NoColor)))
		}
		if t.Review {
			if review.Add(turn); turn.Reply == game.Correct {
				s.Console.Print(draw.Review(&review, s.Style(t.NoColor)))
				review = game.Review{}
			}
		}
	}
}

// Style is what the player's screen can show at this moment.
func (s *Session) Style(noColor bool) draw.Style {
	columns, rows := s.Console.Size()
	return draw.Style{Terminal: s.Console.HasTerminal(), Columns: columns, Rows: rows, Color: s.Console.HasColor() && !noColor}
}
