package check

import (
	"fmt"

	"example.com/guessh/game"
)

// judgePromise returns the promise with the program's own number in it.
func (t *talk) judgePromise(r response, maximum int64) string {
	want := int64(game.Promise(maximum))
	right := t.wording.fill(t.text.Start, want)
	for _, line := range lines(r.text) {
		if got := t.wording.numbers(line); len(got) == 1 {
			if got[0] != want {
				t.fail(promise, fmt.Sprintf("For a maximum of %d the promise is %d: the smallest k for which 2 to the power k reaches the maximum.", maximum, want)+
					t.typedSoFar()+difference([]string{line}, lines(right)))
			}
			return t.wording.fill(t.text.Start, got[0])
		}
	}
	return right
}

// judgeClose looks back over a round once its secret is known.
func (r *round) judgeClose() {
	truth := game.NewRound(r.Rules, r.span, r.secret)
	for _, e := range r.history {
		if right := truth.Guess(e.guess); right.Reply != e.reply {
			r.fail(closeEdge, fmt.Sprintf("The maximum was %d, so close means %d away or less. The secret was %d, and the guess %d is %d away.",
				r.span.Max, r.span.Max/10, r.secret, e.guess, max(e.guess-r.secret, r.secret-e.guess))+
				r.typedSoFar()+difference([]string{e.line}, lines(right.Text())))
		}
	}
}

func playPromises(c *checker) error {
	return c.playTrials(trial{min: 1, max: 10}, trial{min: 1, max: 64}, trial{min: 1, max: 65}, trial{min: 1, max: 1024})
}

// A tenth of 1000 is whole, and a tenth of 1009 must be rounded down.
func playEdgesOfClose(c *checker) error {
	for _, maximum := range []int64{1000, 1009} {
		hunt := edgeHunt{span: game.Span{Min: 1, Max: maximum}}
		done, err := c.keepTrying(secondsToPickEnds, func() (bool, error) {
			err := c.wholeGame(hunt.play)
			return hunt.below && hunt.above || c.report.failed(closeEdge) || hunt.pinned && c.report.failed(secretVaries), err
		})
		if err != nil {
			return err
		}
		if !done {
			c.report.warn("The secrets gave no chance to try the edge of close on both sides.")
		}
	}
	return nil
}

// An edgeHunt pins the secret down without guessing it, and then guesses on
// each side of the edge of close.
type edgeHunt struct {
	span         game.Span
	parity       int64 // of the guesses; a secret of the other parity cannot be hit
	pinned       bool
	below, above bool // the edges tried so far
}

func (h *edgeHunt) play(t *talk) error {
	r, err := t.begin(h.span)
	for err == nil && !r.won && r.solver.Possible.Width() > 0 {
		possible := r.solver.Possible
		guess := (possible.Min + possible.Max) / 2
		err = r.guess(guess + (guess+h.parity)%2)
	}
	if err != nil {
		return err
	}
	if r.won {
		h.parity = 1 - h.parity // in case the next secret is the same
		return nil
	}
	h.pinned = true
	secret, edge := r.solver.Possible.Min, h.span.Max/10
	var guesses []int64
	if h.span.Contains(secret - edge - 1) {
		h.below, guesses = true, append(guesses, secret-edge-1, secret-edge)
	}
	if h.span.Contains(secret + edge + 1) {
		h.above, guesses = true, append(guesses, secret+edge+1, secret+edge)
	}
	return r.finish(guesses...)
}

// The first round has another maximum, so that anything kept from it shows.
func playSeveralRounds(c *checker) error {
	return c.wholeGame(func(t *talk) error {
		if _, err := t.playRound(game.Span{Min: 1, Max: 20}); err != nil {
			return err
		}
		return c.untilNextSecretIsNew(playAgain, func() (int64, error) {
			if err := t.answer("y", "", c.text.AskMax); err != nil {
				return 0, err
			}
			return t.playRound(usualRange())
		})
	})
}
