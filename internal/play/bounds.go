package play

import (
	"cmp"
	"maps"

	"example.com/guessh/game"
	"example.com/guessh/internal/cli/exit"
)

// Bounds is the options that answer a game's set-up questions in advance.
type Bounds struct {
	Ends  `embed:""`
	Tries *int   `placeholder:"N" help:"The number of tries, if the game asks for it; usually enough for halving"`
	Level string `placeholder:"NAME" help:"The level, if the game has levels; usually its first"`
}

// Ends is the options --min and --max.
type Ends struct {
	Min *int64 `placeholder:"N" help:"The smallest number, if the game asks for it; usually 1"`
	Max *int64 `placeholder:"N" help:"The largest number, if the game asks for it; usually 100"`
}

// over returns the range, taking from usual the ends that are not given.
func (e Ends) over(usual game.Span) game.Span {
	return game.Span{Min: *cmp.Or(e.Min, &usual.Min), Max: *cmp.Or(e.Max, &usual.Max)}
}

// answered returns a without the questions that the ends answer.
func (e Ends) answered(a *game.Assignment) (*game.Assignment, error) {
	if e == (Ends{}) {
		return a, nil
	}
	if len(a.Levels) > 0 {
		return nil, exit.BadUsage.Errorf("--min and --max: in %s each level has its own range", a.Name)
	}
	span, tries, err := Bounds{Ends: e}.Apply(a, a.Range)
	if err != nil {
		return nil, err
	}
	fixed := *a
	fixed.Range, fixed.Tries, fixed.Text = span, tries, maps.Clone(a.Text)
	if e.Min != nil {
		delete(fixed.Text, game.AskMin)
	}
	if e.Max != nil {
		delete(fixed.Text, game.AskMax)
	}
	return &fixed, nil
}

// AtLevel returns a at the level that is given, if one is.
func (b Bounds) AtLevel(a *game.Assignment) (*game.Assignment, error) {
	if b.Level == "" {
		return a, nil
	}
	a, err := a.AtLevel(b.Level)
	if err != nil {
		return nil, exit.BadUsage.Errorf("--level: %v", err)
	}
	return a, nil
}

// Apply returns the range and the limit on tries for a round of a, taking from usual the ends that are not given.
func (b Bounds) Apply(a *game.Assignment, usual game.Span) (span game.Span, tries int, err error) {
	const mostTries = 1_000_000
	span = b.over(usual)
	switch err := a.Allows(span); {
	case err != nil:
		return span, 0, exit.BadUsage.Errorf("--min and --max: %v", err)
	case b.Tries == nil:
		return span, a.TriesFor(span), nil
	case !a.Has(game.AskTries):
		return span, 0, exit.BadUsage.Errorf("--tries: %s does not ask for a number of tries", a.Name)
	case *b.Tries < 1 || *b.Tries > mostTries:
		return span, 0, exit.BadUsage.Errorf("--tries must be from 1 to %d", mostTries)
	}
	return span, *b.Tries, nil
}
