package autoplay

import (
	"cmp"
	"slices"

	"example.com/guessh/game"
)

// add takes in a guess. The side of a reply in unknown words follows once every
// possible secret agrees on it, since the same words must mean the same each time.
func (r *Round) add(guess *Guess) {
	i := slices.IndexFunc(r.Guesses, func(earlier *Guess) bool { return earlier.normalized == guess.normalized })
	if i >= 0 && guess.Side == UnknownSide {
		guess.Side = r.Guesses[i].Side
	}
	r.Guesses = append(r.Guesses, guess)
	r.known = guess.Narrow(r.known)
	candidates := r.candidates()
	r.noSecretFits = len(candidates) == 0
	if r.noSecretFits {
		return
	}
	lowest, highest := candidates[0].Min, candidates[len(candidates)-1].Max
	for _, earlier := range r.unread() {
		if side := sideFrom(lowest, earlier.Number); side == sideFrom(highest, earlier.Number) {
			for _, alike := range r.unread() {
				if alike.normalized == earlier.normalized {
					alike.Side = side
					r.known = alike.Narrow(r.known)
				}
			}
		}
	}
}

func sideFrom(secret, guess int64) Side {
	if guess < secret {
		return Below
	}
	return Above
}

// Narrow returns the part of span that fits the reply to the guess.
func (g *Guess) Narrow(span game.Span) game.Span {
	solver := game.Solver{Possible: span}
	if reply, known := map[Side]game.Reply{
		Below: game.TooLow, Above: game.TooHigh, OnTarget: game.Correct, Missed: game.Wrong,
	}[g.Side]; known {
		solver.Learn(g.Number, reply)
	}
	return solver.Possible
}

// unread lists the wrong guesses whose side is not known. The last try of a lost round is not
// among them, since a faulty program may call it wrong when it is right.
func (r *Round) unread() (guesses []*Guess) {
	for i, guess := range r.Guesses {
		if guess.Side == UnknownSide && !r.WasMisled && r.Outcome != Unwinnable && (i < len(r.Guesses)-1 || !r.Over()) {
			guesses = append(guesses, guess)
		}
	}
	return guesses
}

// candidates lists, in order, the stretches of numbers that can hold the secret.
func (r *Round) candidates() (spans []game.Span) {
	rest, unread := r.known, r.unread()
	consider := func(span game.Span) {
		sides := map[normalized]Side{}
		for _, guess := range unread {
			side := sideFrom(span.Min, guess.Number)
			if sides[guess.normalized] == side.opposite() {
				return
			}
			sides[guess.normalized] = side
		}
		if span.Min <= span.Max {
			spans = append(spans, span)
		}
	}
	byNumber := func(a, b *Guess) int { return cmp.Compare(a.Number, b.Number) }
	for _, guess := range slices.SortedFunc(slices.Values(unread), byNumber) {
		if !rest.Contains(guess.Number) {
			continue
		}
		if guess.Number > rest.Min {
			consider(game.Span{Min: rest.Min, Max: guess.Number - 1})
		}
		if guess.Number == rest.Max {
			return spans
		}
		rest.Min = guess.Number + 1
	}
	consider(rest)
	return spans
}

// Possible is the shortest span that holds every secret which fits the replies.
func (r *Round) Possible() game.Span {
	spans := r.candidates()
	if len(spans) == 0 {
		return game.Span{Min: 1, Max: 0}
	}
	return game.Span{Min: spans[0].Min, Max: spans[len(spans)-1].Max}
}

// Secret returns the secret, if the replies leave only one.
func (r *Round) Secret() (secret int64, known bool) {
	possible := r.Possible()
	return possible.Min, possible.Min == possible.Max && !r.noSecretFits && r.Outcome != Unwinnable
}

// Next is a good guess. The ends come first while their replies are unknown: the smallest number cannot be too high.
func (r *Round) Next() int64 {
	spans, w := r.candidates(), r.game.player.wording
	if len(spans) == 0 {
		return r.Range.Min
	}
	if !r.game.a.GivesDirection() {
		if r.known.Contains(r.Likely.Min) && r.Likely.Width() == 0 && !r.wasGuessed(r.Likely.Min) {
			return r.Likely.Min
		}
		return r.known.Min
	}
	heard := func(side Side) bool {
		return slices.ContainsFunc(r.Guesses, func(guess *Guess) bool { return guess.Side == side })
	}
	switch possible := r.Possible(); {
	case possible.Min == r.Range.Min && w.lacks(Below) && !heard(Below):
		return r.Range.Min
	case possible.Max == r.Range.Max && w.lacks(Above) && !heard(Above):
		return r.Range.Max
	}
	widest := slices.MaxFunc(spans, func(a, b game.Span) int { return cmp.Compare(a.Width(), b.Width()) })
	if likely := (game.Span{Min: max(widest.Min, r.Likely.Min), Max: min(widest.Max, r.Likely.Max)}); likely.Min <= likely.Max {
		widest = likely
	}
	return widest.Min + int64(widest.Width()/2)
}

func (r *Round) wasGuessed(n int64) bool {
	return slices.ContainsFunc(r.Guesses, func(guess *Guess) bool { return guess.Number == n })
}

// wrong returns a number in the range that is known to be wrong, and if possible one not yet tried. A first guess may be right.
func (r *Round) wrong() int64 {
	possible := r.Possible()
	for step := range int64(min(r.Range.Width(), uint64(len(r.Guesses))) + 1) {
		for _, n := range []int64{r.Range.Min + step, r.Range.Max - step} {
			if !possible.Contains(n) && !r.wasGuessed(n) {
				return n
			}
		}
	}
	if outside := r.Range.Max + 1; r.Tries == 1 && !r.game.a.GivesDirection() && r.game.a.RefusalOf(outside, r.Range) == "" {
		return outside // the only way to be sure of losing
	}
	if len(r.Guesses) == 0 {
		return r.Next()
	}
	return r.Guesses[len(r.Guesses)-1].Number
}

// WasteAllButOne guesses wrong until one try is left.
func (r *Round) WasteAllButOne() error { return r.Lose(-1) }

// NarrowWithoutWinning narrows the secret down to one number, if it can while keeping spare tries.
// It guesses only odd or only even numbers, so a secret of the other kind is never hit.
func (r *Round) NarrowWithoutWinning(odd bool, spare int) (err error) {
	for err == nil && !r.Over() && r.Possible().Width() > 0 && r.Left() > spare {
		guess := r.Next()
		if !r.game.a.GivesDirection() {
			return nil // nothing narrows it
		}
		if (guess%2 != 0) != odd && guess < r.Possible().Max && guess > r.Range.Min && len(r.unread()) == 0 {
			guess++
		} else if (guess%2 != 0) != odd && r.Possible().Width() == 1 {
			guess = r.Possible().Min + r.Possible().Max - guess
		}
		err = r.Guess(guess)
	}
	return err
}

// Differs reports whether two rounds are known to have had different secrets.
func (r *Round) Differs(other *Round) bool {
	a, b := r.Possible(), other.Possible()
	return a.Min <= a.Max && b.Min <= b.Max && (a.Max < b.Min || b.Max < a.Min)
}

// ChanceOfAgreeing is how likely a fair draw was to look as much like the other round's as this one does.
func (r *Round) ChanceOfAgreeing(other *Round) float64 {
	a, b := r.Possible(), other.Possible()
	both := game.Span{Min: min(a.Min, b.Min), Max: max(a.Max, b.Max)}
	return min(1, (float64(both.Width())+1)/(float64(r.Range.Width())+1))
}
