package play

import (
	"example.com/guessh/game"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/skill"
)

// Teaching is the options that show the search.
type Teaching struct {
	Explain bool `help:"Draw what is still possible after each wrong guess"`
	Review  bool `help:"Score each guess at the end of a round"`
	NoColor bool `help:"Draw without colour"`
}

// Fits refuses to draw a search where there is none.
func (t Teaching) Fits(a *game.Assignment) error {
	if (t.Explain || t.Review) && !a.GivesDirection() {
		return exit.BadUsage.Errorf("%s gives no direction, so nothing can be halved, and there is no search to explain or review", a.Name)
	}
	return nil
}

// pictures draws what Teaching asks for.
type pictures struct {
	Teaching
	session *cli.Session
	game    *game.Game
	line    draw.NumberLine
	review  skill.Review // of the latest round
}

// pictures returns nil if nothing is to be drawn.
func (t Teaching) pictures(s *cli.Session, g *game.Game) *pictures {
	if !t.Explain && !t.Review {
		return nil
	}
	return &pictures{Teaching: t, session: s, game: g}
}

func (t *pictures) hear(turn game.Turn) {
	if turn.Count == 1 {
		t.review = skill.Review{}
	}
	if t.Explain {
		PrintPicture(t.session, t.line.Draw(turn, t.session.Style(t.NoColor)))
	}
	t.review.Add(turn)
	if turn.EndsRound() {
		t.endRound()
	}
}

func (t *pictures) endRound() {
	if t.Review && t.review.Count > 0 {
		PrintPicture(t.session, draw.Review(&t.review, t.game.Adversary, t.session.Style(t.NoColor)))
	}
}

// PrintPicture begins on a line of its own, even after a reply that is also the prompt.
func PrintPicture(s *cli.Session, picture string) {
	if picture != "" {
		s.Console.EndLine()
		s.Console.Print(picture)
	}
}
