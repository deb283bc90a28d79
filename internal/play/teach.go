package play

import (
	"example.com/guessh/game"
	"example.com/guessh/internal/command"
	"example.com/guessh/internal/draw"
)

// Teaching is the options that show the search.
type Teaching struct {
	Explain bool `help:"Draw what is still possible after each wrong guess"`
	Review  bool `help:"Score each guess at the end of a round"`
	NoColor bool `help:"Draw without colour"`
}

// listener returns the function that draws after each guess, or nil if nothing is drawn.
func (t Teaching) listener(s *command.Session) func(game.Turn) {
	if !t.Explain && !t.Review {
		return nil
	}
	var line draw.NumberLine
	var review game.Review
	return func(turn game.Turn) {
		if t.Explain {
			PrintPicture(s, line.Draw(turn, s.Style(t.NoColor)))
		}
		if t.Review {
			if review.Add(turn); turn.EndsRound() {
				PrintPicture(s, draw.Review(&review, s.Style(t.NoColor)))
				review = game.Review{}
			}
		}
	}
}

// PrintPicture begins on a line of its own, even after a reply that is also the prompt.
func PrintPicture(s *command.Session, picture string) {
	if picture != "" {
		s.Console.EndLine()
		s.Console.Print(picture)
	}
}
