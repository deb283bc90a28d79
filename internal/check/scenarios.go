package check

import (
	"errors"
	"fmt"
	"time"

	"example.com/guessh/game"
)

// How many different seconds of the clock a program gets. docs/marking.md has the arithmetic.
const (
	secondsToVary     = 5
	secondsToPickEnds = 16
)

func usualRange() game.Span { return game.Span{Min: 1, Max: 100} }

// oneRound plays a whole game of one round.
func (c *checker) oneRound(span game.Span, opening ...int64) (secret int64, err error) {
	err = c.wholeGame(func(t *talk) (err error) {
		secret, err = t.playRound(span, opening...)
		return err
	})
	return secret, err
}

// keepTrying calls try until it is satisfied: a few times at once, and then
// once in each of a number of seconds, because a program that seeds from the
// clock repeats itself within one.
func (c *checker) keepTrying(seconds int, try func() (satisfied bool, err error)) (bool, error) {
	const quickTries = 8
	for i, begun := 0, time.Now(); seconds > 0; i++ {
		if i >= quickTries || time.Since(begun) > time.Second {
			seconds--
			// C's time() can lag the true clock by a few milliseconds.
			if err := c.sleep(time.Until(time.Now().Truncate(time.Second).Add(1050 * time.Millisecond))); err != nil {
				return false, err
			}
		}
		if satisfied, err := try(); satisfied || err != nil {
			return satisfied, err
		}
	}
	return false, nil
}

// untilSecretChanges fails check with advice if every call of play finds the same secret.
func (c *checker) untilSecretChanges(check Name, advice string, play func() (int64, error)) error {
	var secret int64
	seen := map[int64]bool{}
	changed, err := c.keepTrying(secondsToVary, func() (_ bool, err error) {
		secret, err = play()
		seen[secret] = true
		return len(seen) > 1, err
	})
	if err == nil && !changed {
		return fault{check, fmt.Sprintf("For %d seconds the secret was always %d. %s", secondsToVary, secret, advice)}
	}
	return err
}

// untilNextSecretIsNew is for rounds within one run.
func (c *checker) untilNextSecretIsNew(check Name, play func() (int64, error)) error {
	if c.report.failed(secretVaries) {
		_, err := play()
		return err
	}
	return c.untilSecretChanges(check, "Pick a new one for each round.", play)
}

// The opening guesses get both kinds of reply for almost any secret.
func playOrdinaryGame(c *checker) error {
	_, err := c.oneRound(usualRange(), 2, 99)
	return err
}

func playUntilSecretChanges(c *checker) error {
	return c.untilSecretChanges(secretVaries, "Pick it at random, and seed the generator when the program starts.",
		func() (int64, error) { return c.oneRound(usualRange()) })
}

func playSmallRange(c *checker) error {
	const leastGames = 8 // more chances to see a secret that is outside the range
	span, games, seen, begun := game.Span{Min: 1, Max: 2}, 0, map[int64]bool{}, time.Now()
	_, err := c.keepTrying(secondsToPickEnds, func() (bool, error) {
		secret, err := c.oneRound(span)
		games, seen[secret] = games+1, true
		return len(seen) == 2 && (games >= leastGames || time.Since(begun) > time.Second), err
	})
	if err != nil {
		return err
	}
	return missingEnd(span, seen, fmt.Sprintf("%d games over %d seconds", games, secondsToPickEnds))
}

func missingEnd(span game.Span, seen map[int64]bool, effort string) error {
	for _, end := range []int64{span.Max, span.Min} {
		if !seen[end] {
			return fault{bothEnds, fmt.Sprintf("In %s with the range %d to %d, the secret was never %d. "+
				"A range holds largest - smallest + 1 numbers.", effort, span.Min, span.Max, end)}
		}
	}
	return nil
}

// tryBadInput only warns, since the assignments do not ask for any of this.
func tryBadInput(c *checker) error {
	try := func(keys, warning string, coped func(response) bool) {
		_ = c.visit(func(t *talk) error { // the checks have reported anything else that goes wrong
			if _, err := t.begin(usualRange()); err != nil {
				return err
			}
			t.process.send(keys)
			if r, err := t.listen("", min(c.Timeout, strangeWait)); errors.As(err, new(fault)) || err == nil && !coped(r) {
				c.report.warn(warning)
			}
			return nil
		})
	}
	try("\x04", "When its input ends (Ctrl-D), the program does not stop.", func(r response) bool { return r.exited })
	try("abc\n", "When a word is typed for a guess, the program does not simply ask again.", func(r response) bool { return !r.exited && !r.stalled })
	return nil
}
