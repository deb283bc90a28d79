package check

import "example.com/guessh/game"

// A trial is a range, and the guesses to open with.
type trial struct {
	min, max int64
	opening  []int64
}

func (c *checker) playTrials(trials ...trial) error {
	for _, t := range trials {
		if _, err := c.oneRound(game.Span{Min: t.min, Max: t.max}, t.opening...); err != nil {
			return err
		}
	}
	return nil
}

// ends lets the other checks go on with a program that cannot take equal ends.
func (c *checker) ends(only, step int64) trial {
	if !c.report.failed(equalEnds) {
		step = 0
	}
	return trial{min: min(only, only+step), max: max(only, only+step)}
}

func playEqualEnds(c *checker) error {
	return c.playTrials(trial{min: 1, max: 1}, trial{min: 42, max: 42})
}

// A guess that starts out as 0 or -1 can equal the secret before anything is typed.
func playZero(c *checker) error {
	return c.playTrials(c.ends(0, 1), trial{0, 9, []int64{0}})
}

// Unsigned numbers go wrong only where a negative one meets a positive one.
func playNegative(c *checker) error {
	return c.playTrials(c.ends(-1, -1), trial{min: -90, max: -10}, trial{-1, 1000, []int64{-1}}, trial{-1000, 1, []int64{1}})
}

func playOutsideRange(c *checker) error {
	return c.playTrials(trial{10, 20, []int64{9, 21, 1, 1000, 9}})
}
