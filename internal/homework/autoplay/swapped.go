package autoplay

import (
	"fmt"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// contradiction ends a round that no secret fits. First it tries both ends, since that tells swapped replies from other faults.
func (r *Round) contradiction() error {
	problem := r.game.problem(Contradiction, "")
	if last := r.Guesses[len(r.Guesses)-1]; r.game.player.neverWins && last.wasPossible() {
		r.Outcome, r.noSecretFits = Unwinnable, false
		r.known = game.Span{Min: last.Number, Max: last.Number}
		problem.EndsRound = true
		return problem
	}
	r.noSecretFits = true
	for _, end := range []int64{r.Range.Min, r.Range.Max} {
		if err := r.tryEnd(end); err != nil {
			return err
		}
	}
	if w := r.game.player.wording; r.heard(r.Range.Min, Above) && r.heard(r.Range.Max, Below) || r.wonAgainstEveryReply() {
		w.update(func() { w.swapped = true })
	}
	return problem
}

// tryEnd guesses an end of the range, unless that has been guessed already.
func (r *Round) tryEnd(end int64) error {
	g, w := r.game, r.game.player.wording
	goesOn := g.last().State == process.Waiting && !r.Over() && r.Left() > 0 && r.Guesses[len(r.Guesses)-1].Side != OnTarget
	if !goesOn || r.heard(end, Above) || r.heard(end, Below) {
		return nil
	}
	e, err := g.Say(fmt.Sprint(end))
	if err != nil {
		return err
	}
	expected := w.expectedReplyIn(e.normalized)
	if side := w.side(expected, e.normalized); side != UnknownSide {
		guess := &Guess{Number: end, EndedRound: true, Side: side, Line: expected, Reply: e.Text, Exchange: e}
		r.Guesses = append(r.Guesses, guess)
	}
	return nil
}

// heard reports whether a number got the assignment's own reply for a side.
func (r *Round) heard(number int64, side Side) bool {
	return slices.ContainsFunc(r.Guesses, func(guess *Guess) bool { return guess.Number == number && SideOf(guess.Line) == side })
}

// wonAgainstEveryReply reports whether the round was won although every reply pointed away from the secret.
// That is how swapped replies look when the secret is an end of the range.
func (r *Round) wonAgainstEveryReply() bool {
	earlier, last := r.Guesses[:len(r.Guesses)-1], r.Guesses[len(r.Guesses)-1]
	return last.Side == OnTarget && len(earlier) > 0 && !slices.ContainsFunc(earlier, func(guess *Guess) bool {
		return guess.Number == last.Number || SideOf(guess.Line) != sideFrom(last.Number, guess.Number).opposite()
	})
}

// RanOutBetween returns the nearest guesses that were called too low and too high, if every number between was called wrong too.
func (r *Round) RanOutBetween() (low, high *Guess) {
	for _, guess := range r.Guesses {
		switch {
		case !guess.wasPossible():
		case guess.Side == Below && (low == nil || guess.Number > low.Number):
			low = guess
		case guess.Side == Above && (high == nil || guess.Number < high.Number):
			high = guess
		}
	}
	last := r.Guesses[len(r.Guesses)-1]
	ranOut := r.noSecretFits || r.Outcome == Lost && last.Forced
	if !ranOut || low == nil || high == nil || low.Number >= high.Number || high.Number-low.Number > 2 {
		return nil, nil
	}
	return low, high
}
