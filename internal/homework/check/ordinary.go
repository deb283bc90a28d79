package check

import (
	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// playOrdinaryGames plays until it has seen a win and both kinds of wrong guess.
// With a limit it loses first, to learn what losing looks like.
func playOrdinaryGames(s *session) error {
	setUp, attempts := s.usualSetUp(), 6
	if setUp.Tries > 0 {
		if _, err := s.playRound(autoplay.AnyTime, shortened(s.a, setUp), loseOnPurpose); err != nil {
			return err
		}
		attempts = 40
	}
	seen, likely, instantWins := map[autoplay.Side]bool{}, setUp.Range, map[int64]bool{}
	kinds := 3
	if s.results.cannotBeWon || !s.a.GivesDirection() {
		kinds = 2
	}
	for attempt := 0; attempt < attempts && len(seen) < kinds; attempt++ {
		round, err := s.playRound(autoplay.AnyTime, setUp, func(r *autoplay.Round) error {
			r.Likely = likely
			if s.a.GivesDirection() && r.Range.Width() > 10 && (r.Tries == 0 || r.Tries > r.Range.Halvings()+2) {
				return r.Finish(r.Range.Min+1+int64(attempt%8), r.Range.Max-1) // both replies, for almost any secret
			}
			return nil
		})
		if err != nil {
			return err
		}
		for _, guess := range round.Guesses {
			seen[guess.Side] = true
		}
		delete(seen, autoplay.UnknownSide)
		likely = round.Possible()
		if round.Won() && len(round.Guesses) == 1 {
			instantWins[round.Guesses[0].Number] = true
		}
	}
	if len(instantWins) >= 5 && len(seen) == 1 {
		s.results.record([]finding{failure(rubric.Replies, "Whatever the first guess is, the round ends with it.")}, nil, s.trial)
		s.results.unplayable = true
	}
	return nil
}

// loseOnPurpose does nothing in a round that cannot be lost.
func loseOnPurpose(r *autoplay.Round) error {
	const longest = 1000 // a higher limit is not tried
	if r.Tries == 0 || r.Tries > longest {
		return nil
	}
	return r.Lose(2)
}

// shortened asks for few tries, if they are asked.
func shortened(a *game.Assignment, setUp game.Settings) game.Settings {
	setUp.Tries = 5
	return a.Allowed(setUp)
}

// An opener is a range, and the guesses to open with.
type opener struct {
	min, max int64
	opening  []int64
}

func (s *session) playOpeners(openers ...opener) error {
	for _, t := range openers {
		setUp := s.setUp(game.Span{Min: t.min, Max: t.max})
		if _, err := s.playRound(autoplay.AnyTime, setUp, opening(t.opening...)); err != nil {
			return err
		}
	}
	return nil
}

// playAwayFromOne catches min + rand() % max, which is right as long as min is 1.
func playAwayFromOne(s *session) error {
	if !s.a.Has(game.AskMin) {
		return nil
	}
	return s.playOpeners(opener{min: 500, max: 510})
}

// playLargeNumbers catches a secret kept as a float, which prints as 1e+06.
func playLargeNumbers(s *session) error {
	if !s.a.HasFreeRange() {
		return nil
	}
	return s.playOpeners(opener{min: 1_000_000, max: 1_000_001})
}

func playEqualEnds(s *session) error {
	return s.passIfPlayed(s.playOpeners(opener{min: 1, max: 1}, opener{min: 42, max: 42}))
}

// only is a range of one number, or of two for a program that cannot take equal ends.
func (s *session) only(number, step int64) opener {
	if s.results.status(rubric.EqualEnds) == Passed {
		step = 0
	}
	return opener{min: min(number, number+step), max: max(number, number+step)}
}

// A guess that starts out as 0 or -1 can equal the secret before anything is typed.
func playZero(s *session) error {
	return s.passIfPlayed(s.playOpeners(s.only(0, 1), opener{0, 9, []int64{0}}))
}

// Unsigned numbers go wrong only where a negative one meets a positive one.
func playNegative(s *session) error {
	return s.passIfPlayed(s.playOpeners(
		s.only(-1, -1), opener{min: -90, max: -10}, opener{-1, 1000, []int64{-1}}, opener{-1000, 1, []int64{1}},
	))
}

func playPromises(s *session) error {
	if s.a.HasFixedRange() {
		return nil
	}
	return s.playOpeners(opener{min: 1, max: 10}, opener{min: 1, max: 64}, opener{min: 1, max: 65}, opener{min: 1, max: 1024})
}

func playFullName(s *session) error {
	if s.results.status(rubric.PlayerName) == Failed {
		return nil
	}
	for _, loses := range []bool{false, true} {
		_, err := s.play(autoplay.AnyTime, func(g *autoplay.Game) error {
			g.Name = autoplay.FullName
			r, err := g.Round(s.usualSetUp())
			if err == nil && loses && rubric.CanBeLost(s.a) {
				err = loseOnPurpose(r)
			}
			if err == nil {
				err = r.Finish(r.Range.Min) // so that the win is seldom the first guess
			}
			if err != nil {
				return err
			}
			return g.Leave()
		})
		if err != nil {
			return err
		}
	}
	return nil
}
