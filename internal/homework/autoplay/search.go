package autoplay

import (
	"cmp"
	"math"
	"slices"

	"example.com/guessh/game"
)

// add records a guess. A reply in unknown words gets its side once all possible secrets agree on one, since the same words must
// mean the same each time.
func (r *Round) add(guess *Guess) {
	i := slices.IndexFunc(r.Guesses, func(earlier *Guess) bool { return earlier.normalized == guess.normalized })
	if i >= 0 && guess.Side == UnknownSide && !guess.EndedRound {
		guess.Side = r.Guesses[i].Side
	}
	r.Guesses = append(r.Guesses, guess)
	if r.Range.Contains(guess.Number) {
		r.wasGuessed[guess.Number] = true
	}
	switch habits := r.game.player.habits; {
	case habits.Hints == UselessHints && guess.Side != OnTarget:
		return
	case habits.SecretMayMove && guess.Side == OnTarget: // so a win need not fit anything
		r.known = game.Span{Min: guess.Number, Max: guess.Number}
		return
	}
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

// Claimed is the numbers that fit the replies, whatever the range.
func (r *Round) Claimed() game.Span {
	span := game.Span{Min: math.MinInt64, Max: math.MaxInt64}
	for _, guess := range r.Guesses {
		span = guess.Narrow(span)
	}
	return span
}

func sideFrom(secret, guess int64) Side {
	if guess < secret {
		return Below
	}
	return Above
}

var replyFor = [...]game.Reply{Below: game.TooLow, Above: game.TooHigh, OnTarget: game.Correct, Missed: game.Wrong}

// Narrow returns the part of span that fits the reply to the guess.
func (g *Guess) Narrow(span game.Span) game.Span {
	solver := game.Solver{Possible: span}
	if g.Side != UnknownSide {
		solver.Learn(g.Number, replyFor[g.Side])
	}
	return solver.Possible
}

// unread lists the wrong guesses whose side is not known. The last try of a lost round is not
// among them, since a faulty program may call it wrong when it is right.
func (r *Round) unread() (guesses []*Guess) {
	if r.game.player.Counts() {
		return nil
	}
	for i, guess := range r.Guesses {
		if guess.Side == UnknownSide && !r.WasMisled && (i < len(r.Guesses)-1 || !r.Over()) {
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

// Secret returns the secret, if a win has told it or the hints leave only one number. "Too low" for 99 of 100 is not enough,
// since a faulty program may have picked 101.
func (r *Round) Secret() (secret int64, known bool) {
	possible := r.Possible()
	if possible.Min != possible.Max || r.noSecretFits {
		return possible.Min, false
	}
	isToldOnBothSides := r.Won() || r.ByComputer || !r.game.a.GivesDirection() || r.Claimed() == possible
	return possible.Min, isToldOnBothSides
}

// Next halves what is left. While a hint's words are unknown it guesses an end instead, since the smallest number cannot be too
// high.
func (r *Round) Next() int64 {
	spans, w := r.candidates(), r.game.player.wording
	switch {
	case len(spans) == 0:
		return r.Range.Min
	case r.game.player.Counts() && r.Likely.Width() == 0 && r.Range.Contains(r.Likely.Min) && !r.wasGuessed[r.Likely.Min]:
		return r.Likely.Min
	case r.game.player.Counts():
		return r.nextInTurn()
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

// wrong returns a number of the range that is known to be wrong, except as a round's first guess. It takes an untried one next
// to those still possible, since a secret that moves is likeliest to show there.
func (r *Round) wrong() int64 {
	if len(r.Guesses) == 0 && r.game.player.Counts() {
		return r.nextInTurn()
	} else if len(r.Guesses) == 0 {
		return r.Next()
	}
	possible := r.Possible()
	for step := range int64(len(r.Guesses)) + 1 {
		for _, n := range []int64{possible.Min - 1 - step, possible.Max + 1 + step} {
			if r.Range.Contains(n) && !r.wasGuessed[n] {
				return n
			}
		}
	}
	return r.Guesses[0].Number
}

// Miss makes a guess that is known to be wrong, unless it is the first.
func (r *Round) Miss() error { return r.Aim(r.wrong()) }

// WasteAllButOne guesses wrong until one try is left.
func (r *Round) WasteAllButOne() error { return r.Lose(-1) }

// NarrowWithoutWinning narrows the secret down to one number, if it can while keeping spare tries.
// It guesses only odd or only even numbers, so a secret of the other kind is never hit.
func (r *Round) NarrowWithoutWinning(odd bool, spare int) (err error) {
	for err == nil && !r.Over() && r.Possible().Width() > 0 && r.Left() > spare {
		if r.game.player.Counts() {
			return nil // nothing narrows it
		}
		guess := r.Next()
		if (guess%2 != 0) != odd && guess < r.Possible().Max && guess > r.Range.Min && len(r.unread()) == 0 {
			guess++
		} else if (guess%2 != 0) != odd && r.Possible().Width() == 1 {
			guess = r.Possible().Min + r.Possible().Max - guess
		}
		err = r.Guess(guess)
	}
	return err
}

// TellsOfSecret reports whether the round says anything about its secret. One with no hints does so only by finding it.
func (r *Round) TellsOfSecret() bool { return !r.game.player.Counts() || r.Possible().Width() == 0 }

// Differs reports whether two rounds are known to have had different secrets.
func (r *Round) Differs(other *Round) bool {
	a, b := r.Possible(), other.Possible()
	if a.Min > a.Max || b.Min > b.Max {
		return false
	}
	missesWinOf := func(r, won *Round) bool {
		return won.Won() && slices.ContainsFunc(r.Guesses, func(guess *Guess) bool {
			return guess.Number == won.Possible().Min && guess.Side.IsWrong()
		})
	}
	return a.Max < b.Min || b.Max < a.Min || missesWinOf(r, other) || missesWinOf(other, r)
}

// ChanceOfAgreeing is how likely a fair draw was to look as much like the other round's as this one does.
func (r *Round) ChanceOfAgreeing(other *Round) float64 {
	a, b := r.Possible(), other.Possible()
	both := game.Span{Min: min(a.Min, b.Min), Max: max(a.Max, b.Max)}
	chance := min(1, (float64(both.Width())+1)/(float64(r.Range.Width())+1))
	if claimed := r.Claimed(); !r.game.player.Counts() && (claimed.Min < r.Range.Min || claimed.Max > r.Range.Max) {
		return max(chance, 0.5) // the hints all point one way, as they do for any secret beyond that end
	}
	return chance
}
