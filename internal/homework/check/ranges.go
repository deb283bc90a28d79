package check

import (
	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// This file has the trials that ask for unusual ranges.

// An opener is a range, and the guesses to open with.
type opener struct {
	min, max int64
	opening  []int64
}

func (s *series) playOpeners(openers ...opener) error {
	for _, o := range openers {
		setUp := s.setUp(game.Span{Min: o.min, Max: o.max})
		if _, err := s.playRound(autoplay.AnyTime, setUp, autoplay.AimingAt(o.opening...)); err != nil {
			return err
		}
	}
	return nil
}

// playAwayFromOne catches min + rand() % max, which is right as long as min is 1.
func playAwayFromOne(s *series) error {
	if !s.a.Has(game.AskMin) {
		return nil
	}
	return s.playOpeners(opener{min: 500, max: 510})
}

// playLargeNumbers catches a secret kept as a float, which prints as 1e+06.
func playLargeNumbers(s *series) error {
	if !s.a.HasFreeRange() {
		return nil
	}
	return s.playOpeners(opener{min: 1_000_000, max: 1_000_001})
}

func playEqualEnds(s *series) error {
	return s.playOpeners(opener{min: 1, max: 1}, opener{min: 42, max: 42})
}

// narrowest is a range of just number. For a program that fails on equal ends, it reaches one step further.
func (s *series) narrowest(number, step int64) opener {
	if s.statusOf(rubric.EqualEnds) == Passed {
		step = 0
	}
	return opener{min: min(number, number+step), max: max(number, number+step), opening: []int64{number}}
}

// playZero catches a guess that starts out as 0, and so can equal the secret before anything is typed.
func playZero(s *series) error {
	if err := s.playOpeners(opener{0, 9, []int64{0}}); err != nil {
		return err
	}
	narrowest := s.narrowest(0, 1)
	return s.keepTrying(20, func(when autoplay.When) (bool, error) {
		_, err := s.playRound(when, s.setUp(game.Span{Min: narrowest.min, Max: narrowest.max}), autoplay.AimingAt(0))
		return s.hasSeen(zeroSecret), err
	})
}

// playNegative has negative numbers meet positive ones, since only there do unsigned numbers go wrong.
func playNegative(s *series) error {
	return s.playOpeners(
		s.narrowest(-1, -1),
		opener{min: -90, max: -10},
		opener{min: -1, max: 1000, opening: []int64{-1}},
		opener{min: -1000, max: 1, opening: []int64{1}},
	)
}

func playPromises(s *series) error {
	if s.a.HasFixedRange() {
		return nil
	}
	return s.playOpeners(opener{min: 1, max: 10}, opener{min: 1, max: 16}, opener{min: 1, max: 17}, opener{min: 1, max: 1024})
}
