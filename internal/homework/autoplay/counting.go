package autoplay

import (
	"slices"

	"example.com/guessh/game"
)

// This file is for rounds with no hints to follow: the assignment gives none, or the program's are useless.

// longestCount is the most numbers to ask for, where they must be tried one by one.
const longestCount = 20

// NearestToCount is like Nearest, but asks for a range that is short enough to try number by number.
func NearestToCount(a *game.Assignment, span game.Span) game.Settings {
	return a.Nearest(game.Settings{Range: shortEnoughToCount(span), Tries: longestCount + 13, Level: a.Usual().Level})
}

// nextInTurn goes on counting where any earlier round left off, so that every number gets its turn even with few tries.
// It passes over those that this round has tried, while there are others.
func (r *Round) nextInTurn() (number int64) {
	for range len(r.Guesses) + 1 {
		step := r.game.player.counted.Add(1) - 1
		if r.Range.Width() < step {
			numbers := r.Range.Width() + 1
			step = (step + step/numbers) % numbers // each pass starts one further on, so no number is always a last try
		}
		number = r.Range.Min + int64(step)
		if !r.wasGuessed[number] {
			break
		}
	}
	return number
}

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

// believeLoss takes the secret from the losing line, since no hints have told it. A number there is believed only if it was not
// guessed, and if the line's other numbers fit it.
func (r *Round) believeLoss(e *Exchange) {
	shown := Numbers(e.Text)
	fitting := slices.DeleteFunc(secretsMeantBy(shown, r.game.values.Guess), func(secret int64) bool {
		return !r.known.Contains(secret) || r.wasGuessed[secret] || !r.lossFits(secret, shown)
	})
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
	return ShowsSecret(text)
}

// ShowsSecret reports whether a line has {secret} or {distance}.
func ShowsSecret(text string) bool {
	names := game.PlaceholdersIn(text)
	return slices.Contains(names, "secret") || slices.Contains(names, "distance")
}
