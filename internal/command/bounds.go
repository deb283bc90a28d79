package command

import (
	"fmt"

	"example.com/guessh/game"
)

// Bounds is the options that answer a game's set-up questions in advance.
type Bounds struct {
	Min int64 `default:"1" placeholder:"N" help:"The smallest number, under range"`
	Max int64 `default:"100" placeholder:"N" help:"The largest number, under range or hints"`
}

// Span is the range that the options name.
func (b Bounds) Span() game.Span { return game.Span{Min: b.Min, Max: b.Max} }

// Check returns an error if rules cannot be played over that range.
func (b Bounds) Check(rules game.Rules) error {
	if err := rules.Allows(b.Span()); err != nil {
		return fmt.Errorf("--min and --max: %w", err)
	}
	return nil
}
