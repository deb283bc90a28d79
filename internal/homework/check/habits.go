package check

import (
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// findHabits finds out how to play a program whose questions or answers differ from the assignment's. Each difference is a
// failure, and the trials then play the program in its own way.
func (s *session) findHabits() error {
	if len(s.a.Levels) > 0 {
		if err := s.findSpelling(levelWords(s.a), s.takesLevels); err != nil {
			return err
		}
	}
	o, isFound, err := s.findOpening()
	if err != nil {
		return err
	}
	first := o.survey.Game()
	s.a = o.a
	switch {
	case !isFound:
		return s.doubtOpening(first)
	case o.seemsOfOtherAssignment():
		s.doubtIf(new(promptIn(first, first.Exchanges[0])), otherAssignment)
	case first.Problem != nil:
		s.giveUpAfter(s.keepGame(first, trial{name: rubric.Runs}, false))
	default:
		s.failOpening(o)
		return s.learnHints(o.survey)
	}
	return nil
}

// doubtOpening plays the assignment's own opening once more, so that the report can show a crash.
func (s *session) doubtOpening(surveyed *autoplay.Game) error {
	unplaced := surveyed.Exchanges[len(surveyed.Exchanges)-1]
	if unexpected := surveyed.UnexpectedPrompts(); len(unexpected) > 0 {
		unplaced = unexpected[0]
	}
	s.doubtIf(new(promptIn(surveyed, unplaced)), unknownOpening)
	_, err := s.newSeries(trial{name: rubric.Runs}, s.a).playAndJudge(autoplay.AnyTime, false, func(g *autoplay.Game) error {
		r, err := g.Round(autoplay.Nearest(s.a, usualRange))
		if err != nil || s.a.ComputerGuesses {
			return err
		}
		return r.Miss()
	})
	return err
}

func (s *session) learnHints(survey *autoplay.Survey) (err error) {
	s.habits, err = survey.Habits()
	s.player = s.player.Afresh(s.a, s.habits)
	s.hasOneHint = s.habits.Hints == autoplay.UselessHints
	if err != nil || !s.hasOneHint || s.habits.StopsAtFirstGuess {
		return err
	}
	g, e, err := survey.OtherHint()
	if e != nil {
		s.doubtIf(new(replyIn(g, e)), unknownRange)
	}
	return err
}

// findMovingSecret asks what earlier hints have already answered, which a new secret for each guess gets wrong every other time.
// The trials must then find such a secret by counting.
func (s *session) findMovingSecret() error {
	const enough = 20 // guesses, or games
	if s.a.ComputerGuesses || s.player.Counts() || s.habits.StopsAtFirstGuess || !allowsSeveralGuesses(s.a) {
		return nil
	}
	for games, asked := 0, 0; games < enough && asked < enough; games++ {
		g, err := s.player.Play(autoplay.AnyTime, func(g *autoplay.Game) error {
			r, err := g.Round(autoplay.Nearest(s.a, usualRange))
			for err == nil && !r.Over() && len(r.Guesses) <= enough {
				err = r.Miss()
			}
			return err
		})
		if err != nil || isHung(g) {
			return err
		}
		if p := g.Problem; p != nil && p.Kind == autoplay.Contradiction && !p.Round.Won() {
			s.goAlongWithMovingSecret(g)
			return nil
		}
		for _, r := range g.Rounds {
			asked += len(r.Guesses) - 1
		}
	}
	return nil
}

func (s *session) goAlongWithMovingSecret(g *autoplay.Game) {
	s.keepHabit(contradiction(g, g.Problem.Round))
	s.secretMoves = true
	s.habits.Hints, s.habits.SecretMayMove = autoplay.UselessHints, true
	s.player = s.player.Afresh(s.a, s.habits)
}

// isHung reports whether a game ended by timing out. Such a game takes too long to play again.
func isHung(g *autoplay.Game) bool {
	return g.Problem != nil && g.Problem.Exchange.State == process.Silent
}

func (s *session) keepHabit(found failure) {
	found.weight = 1
	s.keep(&record{Game: found.game, findings: findings{failures: []failure{found}}})
}
