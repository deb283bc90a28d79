package check

import (
	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// keepTrying calls try until it is satisfied. A program that needs a new second for
// a new secret gets a few tries at once, which try may put to use, and then only so many seconds.
func (s *session) keepTrying(attempts int, try func(autoplay.When) (satisfied bool, err error)) (bool, error) {
	const atOnce, mostSeconds = 4, 12
	if s.player.Seeding() == autoplay.EachSecond {
		attempts = min(attempts, atOnce+mostSeconds)
		if s.results.status(rubric.SecretVaries) == Failed {
			attempts = atOnce
		}
	}
	for attempt := range attempts {
		when := autoplay.Afresh
		if attempt < atOnce {
			when = autoplay.AnyTime
		}
		if satisfied, err := try(when); satisfied || err != nil {
			return satisfied, err
		}
	}
	return false, nil
}

// A narrower tries to learn the secret without hitting it.
// After a hit it changes between odd and even, in case the secret repeats.
type narrower struct{ odd bool }

func (p *narrower) narrow(r *autoplay.Round, spare int) error {
	err := r.NarrowWithoutWinning(p.odd, spare)
	p.odd = p.odd != r.Won()
	return err
}

// playToTheLimit loses a round, and then wastes guesses so as to win with the last one.
func playToTheLimit(s *session) error {
	setUp := s.setUp(game.Span{Min: 1, Max: 4})
	if s.a.Has(game.AskTries) {
		setUp.Tries = 4
		short := s.usualSetUp()
		short.Tries = 3
		if _, err := s.playRound(autoplay.AnyTime, short, loseOnPurpose); err != nil {
			return err
		}
	}
	if setUp.Tries > 1000 {
		s.decide(Undecided, "A limit of more than 1,000 tries is not tried.")
		return nil
	}
	var p narrower
	var sawLoss, sawLastWin bool
	likely := setUp.Range
	_, err := s.keepTrying(200, func(when autoplay.When) (bool, error) {
		r, err := s.playRound(when, setUp, func(r *autoplay.Round) error {
			r.Likely = likely
			if sawLastWin || likely.Width() == 0 && r.Tries > 1 && r.Range.Width() > 0 {
				r.Likely = game.Span{Min: r.Range.Min, Max: r.Range.Min + int64(r.Range.Width()/2)}
			}
			if sawLastWin {
				return loseOnPurpose(r)
			}
			if err := p.narrow(r, 1); err != nil {
				return err
			}
			err := r.WasteAllButOne()
			r.Likely = likely
			return err
		})
		if err == nil {
			sawLoss, sawLastWin, likely = sawLoss || r.Lost(), sawLastWin || r.Won() && r.Left() == 0, r.Possible()
		}
		return sawLoss && sawLastWin || s.results.status(rubric.Tries) == Failed, err
	})
	if err == nil && (!sawLoss || !sawLastWin) {
		s.decide(Undecided, "No game gave a chance to both lose a round and win one on the last try.")
	}
	return s.passIfPlayed(err)
}

// playKnownLoss loses with the secret known as closely as the tries allow, so that a false one shows.
func playKnownLoss(s *session) error {
	var p narrower
	losses := 0
	_, err := s.keepTrying(40, func(when autoplay.When) (bool, error) {
		r, err := s.playRound(when, s.usualSetUp(), func(r *autoplay.Round) error {
			if err := p.narrow(r, 1); err != nil {
				return err
			}
			return loseOnPurpose(r)
		})
		if err == nil && r.Lost() {
			losses++
		}
		return losses >= 3, err
	})
	return err
}
