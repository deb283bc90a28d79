package check

import (
	"errors"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// This file has the trials of rounds that are played to their limit.

// longestLimit is the most tries that are used up on purpose, and pastTheLimit how many more a program is given to end the round.
const longestLimit, pastTheLimit = 1000, 24

// loseOnPurpose makes wrong guesses until the round ends, or until it plainly has no limit.
func loseOnPurpose(r *autoplay.Round) error {
	if r.Tries > longestLimit {
		return nil
	}
	return r.Lose(pastTheLimit)
}

// playToLose tries to lose a round, and tries again if a lucky guess wins it.
func (s *series) playToLose(setUp game.Settings) error {
	const attempts = 20
	attempt := int64(0)
	return s.keepTrying(attempts, func(when autoplay.When) (isDone bool, err error) {
		attempt++
		_, err = s.playRound(when, setUp, func(r *autoplay.Round) (err error) {
			if attempt > 1 && !s.a.ComputerGuesses { // the secret may always be the usual first guess
				err = r.Aim(r.Range.Min + attempt%int64(min(r.Range.Width(), attempts)+1))
			}
			if err == nil {
				err = loseOnPurpose(r)
			}
			isDone = !r.Won() || r.Range.Width() == 0 || s.a.ComputerGuesses
			return err
		})
		return isDone, err
	})
}

// shortened asks for five tries, if the player may choose them.
func shortened(a *game.Assignment, setUp game.Settings) game.Settings {
	setUp.Tries = 5
	return a.Allowed(setUp)
}

// A narrower tries to learn the secret without hitting it.
// After a hit it changes between odd and even, in case the secret repeats.
type narrower struct{ odd bool }

func (n *narrower) narrow(r *autoplay.Round, spare int) error {
	err := r.NarrowWithoutWinning(n.odd, spare)
	n.odd = n.odd != r.Won()
	return err
}

func playToTheLimit(s *series) error {
	small := s.setUp(game.Span{Min: 1, Max: 4})
	if s.a.Has(game.AskTries) {
		small.Tries = 4
	}
	if small.Tries == 0 || small.Tries > longestLimit {
		return nil
	}
	for _, setUp := range s.otherLimits() {
		if err := s.playToLose(setUp); err != nil {
			return err
		}
	}
	err := s.winEarlyAndLate(small)
	stopped, isStop := errors.AsType[stop](err)
	isOpen := err == nil && !s.hasSeen(lastTryWin) && !s.hasFailed(rubric.Tries)
	usual := s.usualSetUp()
	if s.player.Counts() {
		usual = shortened(s.level, usual)
	}
	if usual != small && (isOpen || isStop && isOfSecret(stopped.Problem)) { // it ignores so small a range, or refuses its ends
		return s.winEarlyAndLate(usual)
	}
	return err
}

// winEarlyAndLate wins early first, since only that can show how a program words a win.
func (s *series) winEarlyAndLate(setUp game.Settings) error {
	likely := setUp.Range
	err := s.keepTrying(roundsToBeSure(setUp), func(when autoplay.When) (bool, error) {
		knowsUsualWin := s.hasSeen(laterWin) || setUp.Tries == 2 || s.keepsItsSecret // a first guess may have a line of its own
		if s.hasSeen(earlyWin) && knowsUsualWin || !allowsSeveralGuesses(s.level) {
			return true, nil
		}
		round, err := s.playRound(when, setUp, func(r *autoplay.Round) error {
			if s.keepsItsSecret && !s.player.Counts() { // halving may need every try for that secret
				r.Likely = likely
			}
			return nil
		})
		if err != nil {
			return false, err
		}
		likely = commonPart(round.Possible(), likely)
		return s.hasFailed(rubric.Tries), nil
	})
	if err != nil {
		return err
	}
	return s.winOnLastTry(setUp)
}

// otherLimits lists set-ups with different limits, where the player chooses the tries, or a range that decides them.
func (s *series) otherLimits() []game.Settings {
	switch {
	case s.a.Has(game.AskTries):
		three := s.usualSetUp()
		three.Tries = 3
		return []game.Settings{three}
	case s.level.TriesByHalving && !s.a.HasFixedRange():
		return []game.Settings{s.setUp(game.Span{Min: 1, Max: 15}), s.setUp(game.Span{Min: 1, Max: 16})}
	default:
		return nil
	}
}

// winOnLastTry wastes all guesses but one, until that one wins, or until chance no longer explains that it never does.
func (s *series) winOnLastTry(setUp game.Settings) error {
	var n narrower
	likely, winsDue, rounds := setUp.Range, 0.0, 0
	return s.keepTrying(2*roundsToBeSure(setUp), func(when autoplay.When) (bool, error) {
		r, err := s.playRound(when, setUp, func(r *autoplay.Round) error {
			if s.keepsItsSecret && likely.Width() > 0 && !s.player.Counts() {
				r.Likely = likely
			}
			if err := n.narrow(r, 1); err != nil {
				return err
			}
			err := r.WasteAllButOne()
			if !s.player.Counts() {
				r.Likely = likely
			}
			return err
		})
		if err != nil {
			return false, err
		}
		likely, rounds = commonPart(r.Possible(), likely), rounds+1
		if last := lastGuess(r); r.Outcome == autoplay.Lost && r.Left() == 0 {
			winsDue += winsToExpect(r.Range, last)
		} else if r.Outcome == autoplay.EndedSomehow {
			winsDue = 0                                 // the round may have been a win
			if err := s.playToLose(setUp); err != nil { // to learn more of the words for a loss
				return false, err
			}
		}
		isOverdue := winsDue > tooManyForChance && !s.hasSeen(lastTryWin) && !s.keepsItsSecret
		if isOverdue {
			never := failure{fault: neverWinsLast, place: placeOfGuess(s.lastRecord().Game, lastGuess(r))}
			never.values.Rounds = rounds
			s.lastRecord().fail(never)
		}
		isTooRare := rounds > 200 && winsDue < float64(rounds)/(2*largestCounted)
		return s.hasSeen(lastTryWin) || s.hasFailed(rubric.Tries) || isTooRare, nil
	})
}

// isInside reports whether the secret is likely to be among numbers. A few numbers at an end of span do not count, since a
// faulty program's secret may lie beyond that end.
func isInside(numbers, span game.Span) bool {
	return span.Width() < 2 || numbers.Min > span.Min && numbers.Max < span.Max || numbers.Width() >= span.Width()/4+1
}

// playKnownLoss narrows the secret down and then loses, so that a wrong secret in the losing line shows.
func playKnownLoss(s *series) error {
	const enough = 3
	var n narrower
	losses := 0
	return s.keepTrying(40, func(when autoplay.When) (bool, error) {
		r, err := s.playRound(when, s.usualSetUp(), func(r *autoplay.Round) error {
			if err := n.narrow(r, 1); err != nil {
				return err
			}
			return loseOnPurpose(r)
		})
		if err == nil && r.Lost() && isInside(r.Possible(), r.Range) {
			losses++
		}
		return losses >= enough, err
	})
}
