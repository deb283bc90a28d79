package draft

import (
	"cmp"
	"math"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
)

// farWords is the words of the reply to the guess that was farthest from its secret, which cannot mean "close".
func farWords(replies []sample) string {
	if len(replies) == 0 {
		return ""
	}
	return slices.MaxFunc(replies, func(a, b sample) int { return cmp.Compare(a.share(), b.share()) }).words
}

// share is the guess's distance from the secret as a part of the range, or 0 if that is not known.
func (s sample) share() float64 { return float64(s.distance) / (float64(s.values.Range.Width()) + 1) }

// percentages lists the values of close that fit every reply so far. With 0, no guess is close.
func (o *observations) percentages() (fitting []int) {
	far := map[moment]string{tooLow: farWords(o.samples[tooLow]), tooHigh: farWords(o.samples[tooHigh])}
	for percent := range 100 {
		a := game.Assignment{Close: percent}
		clashes := func(when moment) bool {
			return slices.ContainsFunc(o.samples[when], func(s sample) bool {
				return s.distance > 0 && (s.distance <= a.CloseWithin(s.values.Range)) == (s.words == far[when])
			})
		}
		if !clashes(tooLow) && !clashes(tooHigh) {
			fitting = append(fitting, percent)
		}
	}
	return fitting
}

// findClose learns each secret without guessing it, and then guesses at the distances that would settle the percentage.
func (x *explorer) findClose() error {
	setUp := autoplay.Nearest(x.a, game.Span{Min: 1, Max: 100})
	within := func(percent int) int64 {
		return int64(min((&game.Assignment{Close: percent}).CloseWithin(setUp.Range), math.MaxInt32))
	}
	seesCloseOn := func(when moment, percent int) int {
		return len(slices.DeleteFunc(slices.Clone(x.samples[when]), func(s sample) bool {
			return s.distance == 0 || s.distance > (&game.Assignment{Close: percent}).CloseWithin(s.values.Range)
		}))
	}
	var fitting []int
	settled := func() bool {
		fitting = x.percentages()
		return len(fitting) == 0 || within(fitting[0]) == within(fitting[len(fitting)-1]) &&
			(fitting[0] == 0 || min(seesCloseOn(tooLow, fitting[0]), seesCloseOn(tooHigh, fitting[0])) >= 8)
	}
	err := x.search(4000, settled, func(attempt int) error {
		thisSetUp := setUp
		if within(fitting[0]) == within(fitting[len(fitting)-1]) {
			thisSetUp = x.randomSetUp()
		}
		_, err := x.playRound(x.afresh(attempt), thisSetUp, func(r *autoplay.Round) error {
			err := r.Guess(x.anyIn(r.Range)) // with few tries, halving alone would meet only a few distances
			if err == nil {
				err = r.NarrowWithoutWinning(attempt%2 == 0, 1)
			}
			secret, known := r.Secret()
			edge := within(fitting[(len(fitting)-1)/2])
			for _, offset := range []int64{edge + 1, -edge - 1, 1, -1} {
				if err == nil && known && !r.Over() && r.Left() > 1 && r.Range.Contains(secret+offset) {
					err = r.Guess(secret + offset)
				}
			}
			return err
		})
		return err
	})
	if isSettled := settled(); len(fitting) > 0 && fitting[0] > 0 {
		// Of percentages that play the same, a round one is what the teacher meant.
		x.a.Close = fitting[max(0, slices.IndexFunc(fitting, func(percent int) bool { return percent%5 == 0 }))]
		if !isSettled {
			x.note("close could be anything from %d to %d. Check it.", fitting[0], fitting[len(fitting)-1])
		}
	}
	return err
}
