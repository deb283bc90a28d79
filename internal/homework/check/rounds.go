package check

import (
	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// This file has the trials of plain rounds, and of rounds that are played to their limit.

// longestLimit is the most tries that are used up on purpose.
const longestLimit = 1000

// playOrdinaryGames plays until it has seen every kind of reply. With a limit it loses first, to learn what losing looks like.
func playOrdinaryGames(s *series) error {
	const attempts = 40
	setUp := s.usualSetUp()
	if setUp.Tries > 0 {
		if _, err := s.playRound(autoplay.AnyTime, shortened(s.level, setUp), loseOnPurpose); err != nil {
			return err
		}
	}
	wanted, likely := replySights(s.level), setUp.Range
	if s.player.ExpectsNoWins() {
		wanted = wanted[:len(wanted)-1]
	}
	for attempt := int64(0); attempt == 0 || attempt < attempts && !s.hasSeen(wanted...); attempt++ {
		round, err := s.playRound(autoplay.AnyTime, setUp, func(r *autoplay.Round) error {
			r.Likely = likely
			switch hasRoom := r.Range.Width() > 10 && r.Left() > r.Range.Halvings()+2; {
			case hasRoom && s.a.GivesDirection():
				// These guesses get both kinds of reply, for almost any secret.
				return autoplay.AimingAt(r.Range.Min+1+attempt%8, r.Range.Max-1-attempt%2)(r)
			case attempt > 0 && !s.hasSeen(lowGuess) && !s.hasSeen(wrongGuess): // it may call every guess right
				return r.Aim(r.Range.Min + attempt%int64(min(r.Range.Width(), 7)+1))
			}
			return nil
		})
		if err != nil {
			return err
		}
		likely = round.Possible()
	}
	return nil
}

// loseOnPurpose does nothing in a round that cannot be lost.
func loseOnPurpose(r *autoplay.Round) error {
	if r.Tries == 0 || r.Tries > longestLimit {
		return nil
	}
	return r.Lose(2)
}

// shortened asks for few tries, if they are asked.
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

// playToTheLimit wastes guesses so as to win with the last one, and then loses a round.
func playToTheLimit(s *series) error {
	setUp := s.setUp(game.Span{Min: 1, Max: 4})
	if s.a.Has(game.AskTries) {
		setUp.Tries = 4
	}
	if setUp.Tries == 0 || setUp.Tries > longestLimit {
		return nil
	}
	if err := loseAtOtherLimits(s); err != nil {
		return err
	}
	var n narrower
	likely := setUp.Range
	return s.keepTrying(200, func(when autoplay.When) (bool, error) {
		r, err := s.playRound(when, setUp, func(r *autoplay.Round) error {
			r.Likely = likely
			if s.hasSeen(lastTryWin, lossAtLimit) {
				return nil // only a win with tries to spare is left to see
			}
			if s.hasSeen(lastTryWin) || likely.Width() == 0 && r.Tries > 1 && r.Range.Width() > 0 {
				r.Likely = game.Span{Min: r.Range.Min, Max: r.Range.Min + int64(r.Range.Width()/2)}
			}
			if s.hasSeen(lastTryWin) {
				return loseOnPurpose(r)
			}
			if err := n.narrow(r, 1); err != nil {
				return err
			}
			err := r.WasteAllButOne()
			r.Likely = likely
			return err
		})
		if err == nil {
			likely = r.Possible()
		}
		return s.hasSeen(limitSights(s.level)...) || s.hasFailed(rubric.Tries), err
	})
}

// loseAtOtherLimits is for a limit that the player sets, by asking for it or for a range.
func loseAtOtherLimits(s *series) error {
	var setUps []game.Settings
	if s.a.Has(game.AskTries) {
		setUps = []game.Settings{s.usualSetUp()}
		setUps[0].Tries = 3
	} else if s.level.TriesByHalving && !s.a.HasFixedRange() {
		setUps = []game.Settings{s.setUp(game.Span{Min: 1, Max: 15}), s.setUp(game.Span{Min: 1, Max: 16})}
	}
	for _, setUp := range setUps {
		err := s.keepTrying(10, func(when autoplay.When) (bool, error) {
			r, err := s.playRound(when, setUp, loseOnPurpose)
			return err != nil || len(r.Guesses) > 1, err // a first guess may hit
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// playKnownLoss loses with the secret known as closely as the tries allow, so that a false one shows.
func playKnownLoss(s *series) error {
	var n narrower
	losses := 0
	return s.keepTrying(40, func(when autoplay.When) (bool, error) {
		r, err := s.playRound(when, s.usualSetUp(), func(r *autoplay.Round) error {
			if err := n.narrow(r, 1); err != nil {
				return err
			}
			return loseOnPurpose(r)
		})
		if err == nil && r.Lost() {
			losses++
		}
		return losses >= 3, err
	})
}

// playFullName wins a round and loses one, since either ending may have the name.
func playFullName(s *series) error {
	for _, loses := range []bool{false, rubric.CanBeLost(s.level)} {
		_, err := s.play(autoplay.AnyTime, func(g *autoplay.Game) error {
			g.Name = autoplay.FullName
			_, err := g.WholeRound(s.usualSetUp(), func(r *autoplay.Round) error {
				if loses {
					return loseOnPurpose(r)
				}
				return r.Aim(r.Range.Min) // so that the win is seldom the first guess
			})
			if err != nil {
				return err
			}
			return g.Leave()
		})
		if err != nil {
			return err
		}
	}
	s.takesFullName = s.statusOf(rubric.PlayerName) != Failed
	return nil
}
