package check

import (
	"errors"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// This file has the trials of plain rounds.

// playOrdinaryGames plays until it has seen every kind of reply. It loses first, to learn when and how the program ends a round.
func playOrdinaryGames(s *series) error {
	setUp := s.usualSetUp()
	err := s.playToLose(shortened(s.level, setUp))
	if err != nil && !errors.As(err, new(stop)) {
		return err
	}
	likely, wins, guesses := setUp.Range, 0.0, 0
	for attempt := 0; attempt == 0 || !s.hasSeen(replySights(s.level)...) && s.isWorthAnother(attempt, wins, guesses); attempt++ {
		round, err := s.playRound(autoplay.AnyTime, setUp, func(r *autoplay.Round) error {
			if !s.player.Counts() {
				r.Likely = likely
			}
			// A secret that repeats may escape the same guesses each time.
			if attempt > 8 && !s.hasSeen(win) && !s.player.Counts() {
				return r.Aim(likely.Min + int64(uint64(attempt)%(min(likely.Width(), largestSampled)+1)))
			}
			return autoplay.AimingAt(s.guessesForBothHints(r, attempt)...)(r)
		})
		if err != nil {
			return err
		}
		likely = commonPart(round.Possible(), likely)
		wins, guesses = wins+winsToExpect(round.Range, surelyRead(round)...), guesses+len(round.Guesses)
	}
	s.isNeverWon = !s.seen.has(win) && (wins >= tooManyForChance || s.habits.Hints == autoplay.UselessHints)
	return nil
}

// surelyRead leaves out a last guess that may have been a win.
func surelyRead(r *autoplay.Round) []*autoplay.Guess {
	if r.Outcome == autoplay.EndedSomehow {
		return r.Guesses[:len(r.Guesses)-1]
	}
	return r.Guesses
}

// isWorthAnother is false once chance no longer explains the lack of a win, or where wins are too rare to wait for.
func (s *series) isWorthAnother(rounds int, winsDue float64, guesses int) bool {
	const fewestRounds, mostGuesses = 40, 20_000
	isRare := winsDue < float64(rounds)/(largestCounted+1)
	if s.hasSeen(win) {
		winsDue /= 4 // only some wins come after both kinds of reply
	}
	return winsDue < tooManyForChance && guesses < mostGuesses && (rounds < fewestRounds || !isRare)
}

// winsToExpect adds up each guess's chance of being right, by what the replies before it had left.
func winsToExpect(span game.Span, guesses ...*autoplay.Guess) (wins float64) {
	for _, guess := range guesses {
		if guess.WasPossible() && isInside(guess.Before, span) {
			wins += 1 / (float64(guess.Before.Width()) + 1)
		}
	}
	return wins
}

// commonPart returns the numbers that are in both spans, or a if there are none. Over several rounds it narrows down a secret
// that repeats.
func commonPart(a, b game.Span) game.Span {
	if both := (game.Span{Min: max(a.Min, b.Min), Max: min(a.Max, b.Max)}); both.Min <= both.Max {
		return both
	}
	return a
}

// guessesForBothHints are a low guess and a high one. If the tries are too few for both, rounds take one each in turn.
func (s *series) guessesForBothHints(r *autoplay.Round, attempt int) []int64 {
	inset := min(int64(r.Range.Width()/10), 1+int64(attempt%2))
	both := []int64{r.Range.Min + inset, r.Range.Max - inset}
	switch {
	case !s.a.GivesDirection() || s.hasSeen(lowGuess, highGuess) && attempt > 0:
		return nil
	case r.Left() > r.Range.Halvings()+2 || s.player.Counts() && r.Left() > 2:
		return both
	case attempt == 0:
		return nil
	default:
		return both[attempt%2:][:1]
	}
}

// playBackAndForth guesses low, high and lower still, and then the reverse.
// A program with one loop for each hint calls the third guess right, and halving would never show that to be false.
func playBackAndForth(s *series) error {
	const attempts = 12
	setUp := s.usualSetUp()
	if s.player.Counts() || setUp.Range.Width() < 6 || setUp.Tries == 1 || setUp.Tries == 2 {
		return nil
	}
	low, high := setUp.Range.Min+2, setUp.Range.Max-2
	for _, guesses := range [][]int64{{low, high, low - 1}, {high, low, high + 1}} {
		err := s.keepTrying(attempts, func(when autoplay.When) (bool, error) {
			r, err := s.playRound(when, setUp, autoplay.AimingAt(guesses...))
			return err != nil || r.Possible().Min > low && r.Possible().Max < high, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// playEveryWrongNumber guesses each number that has never been called wrong, once the hints have ruled it out.
// It finds a number that wins whatever the secret is.
func playEveryWrongNumber(s *series) error {
	const attempts = 30
	setUp := s.usualSetUp()
	if s.player.Counts() || s.keepsItsSecret || setUp.Range.Width() > largestCounted || setUp.Tries == 1 {
		return nil
	}
	untried := secretsToHold(setUp.Range)
	tickOff := func(r *autoplay.Round) {
		for _, guess := range r.Guesses {
			untried = slices.DeleteFunc(untried, func(n int64) bool { return n == guess.Number && !guess.EndedRound })
		}
	}
	for _, r := range roundsOf(s.records) {
		tickOff(r)
	}
	return s.keepTrying(attempts, func(when autoplay.When) (bool, error) {
		_, err := s.playRound(when, setUp, func(r *autoplay.Round) (err error) {
			for ; err == nil && !r.Over() && len(untried) > 0; tickOff(r) {
				err = r.Guess(ruledOutOrNext(r, untried))
			}
			return err
		})
		return len(untried) == 0 || s.hasFailed(rubric.Replies), err
	})
}

// ruledOutOrNext returns one of the numbers that the round's hints have ruled out, or else a guess that may rule one out.
func ruledOutOrNext(r *autoplay.Round, numbers []int64) int64 {
	possible := r.Possible()
	if i := slices.IndexFunc(numbers, func(n int64) bool { return !possible.Contains(n) }); i >= 0 {
		return numbers[i]
	}
	if next := r.Next(); !slices.Contains(numbers, next) || possible.Width() == 0 {
		return next
	}
	return possible.Max
}

// playFullName wins a round and loses one, since either ending may have the name.
func playFullName(s *series) error {
	s.takesFullName = true
	setUp := s.usualSetUp()
	err := s.keepTrying(roundsToBeSure(setUp), func(when autoplay.When) (bool, error) {
		r, err := s.playRound(when, setUp, autoplay.AimingAt(setUp.Range.Min)) // so that the win is seldom the first guess
		return err != nil || r.Won() || !s.hasSeen(win), err
	})
	if err == nil && rubric.CanBeLost(s.level) {
		err = s.playToLose(setUp)
	}
	s.takesFullName = s.statusOf(rubric.PlayerName) != Failed
	return err
}
