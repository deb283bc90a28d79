package autoplay

import (
	"slices"

	"example.com/guessh/game"
)

// This file is for assignments whose only reply to a wrong guess is that it is wrong.

// longestCount is the most numbers to ask for, where they must be tried one by one.
const longestCount = 20

// shortEnoughToCount cuts a span down, keeping the end that is nearer zero.
func shortEnoughToCount(span game.Span) game.Span {
	switch {
	case span.Width() < longestCount:
	case -span.Min > span.Max:
		span.Min = span.Max - longestCount + 1
	default:
		span.Max = span.Min + longestCount - 1
	}
	return span
}

// believeLoss takes the secret from the line that tells of a loss, which is all there is to go by.
// It must be one that no guess hit, and fit every number that the line should have.
func (r *Round) believeLoss(e *Exchange) {
	g, shown := r.game, Numbers(e.Text)
	var fitting []int64
	for _, n := range shown {
		for _, secret := range []int64{n, g.values.Guess - n, g.values.Guess + n} {
			if r.known.Contains(secret) && !r.wasGuessed(secret) && r.lossFits(secret, shown) {
				fitting = append(fitting, secret)
			}
		}
	}
	if len(fitting) > 0 {
		r.known = game.Span{Min: slices.Min(fitting), Max: slices.Max(fitting)}
	}
}

func (r *Round) lossFits(secret int64, shown []int64) bool {
	values, text := r.game.values, r.game.a.Text[game.SayLost]
	values.Secret = secret
	for _, wanted := range Numbers(values.Fill(text)) {
		i := slices.Index(shown, wanted)
		if i < 0 {
			return false
		}
		shown = shown[i+1:]
	}
	return showsSecret(text)
}

func showsSecret(text string) bool {
	return slices.ContainsFunc(game.PlaceholdersIn(text), func(name string) bool {
		return name == "secret" || name == "distance"
	})
}
