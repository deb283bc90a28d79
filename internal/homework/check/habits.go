package check

import (
	"cmp"
	"maps"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// findHabits looks for a way to play a program that does not take the assignment's answers to the assignment's questions.
// Each difference that it goes along with is a failure, and the checks that follow see past it.
func (s *session) findHabits() error {
	first, fits, err := s.tryOpening(s.player, s.a)
	switch {
	case err != nil:
		return err
	case isHung(first):
		return s.giveUpAfter(first)
	}
	if s.a.Has(game.AskLevel) {
		known := len(s.habits.Spellings)
		if err := s.findSpelling(levelWords(s.a), s.takesLevels); err != nil {
			return err
		}
		fits = fits || len(s.habits.Spellings) > known
	}
	if !fits {
		if err := s.fitQuestions(first); err != nil || s.isUnplayable() {
			return err
		}
	}
	return s.findLaterSpellings()
}

// giveUpAfter is for a program that stops before a round can begin. That game is all that is played.
func (s *session) giveUpAfter(g *autoplay.Game) error {
	s.keep(&record{Game: g, findings: judge(g, s.Marking, s.Timeout), trial: rubric.Runs})
	return nil
}

// isHung reports whether a game ended by timing out. Such a game takes too long to play again.
func isHung(g *autoplay.Game) bool {
	return g.Problem != nil && g.Problem.Exchange.State == process.Silent
}

// tryOpening reports whether a round can begin at a level.
func (s *session) tryOpening(player *autoplay.Player, level *game.Assignment) (g *autoplay.Game, fits bool, err error) {
	g, err = player.Play(autoplay.AnyTime, func(g *autoplay.Game) error {
		_, err := g.Round(autoplay.Nearest(level, usualRange))
		return err
	})
	return g, err == nil && g.Problem == nil && player.TakesGuessesInPlace(), err
}

func (s *session) keepHabit(failures ...failure) {
	s.keep(&record{Game: failures[0].game, findings: findings{failures: failures}})
}

// fitQuestions tries passing over each question too many, and then doing without each one too few.
func (s *session) fitQuestions(first *autoplay.Game) error {
	if first.Problem != nil && first.Problem.Kind == autoplay.Stopped && len(first.UnexpectedPrompts()) == 0 {
		return s.giveUpAfter(first)
	}
	for _, e := range first.UnexpectedPrompts() {
		for _, answer := range []string{"", "y", "1"} {
			habits := autoplay.Habits{ExtraQuestion: e, ExtraAnswer: answer}
			player := s.newPlayer(s.a, habits)
			g, fits, err := s.tryOpening(player, s.a)
			if err != nil || isHung(g) {
				return err
			}
			if fits {
				s.player, s.habits = player, habits
				s.keepHabit(failure{fault: extraQuestion, place: promptIn(first, e)})
				return nil
			}
		}
	}
	return s.doWithoutQuestion(first)
}

// doWithoutQuestion plays as if the assignment lacked one of its questions.
// Some other prompt must be the assignment's own, or else the program may well be for another assignment.
func (s *session) doWithoutQuestion(first *autoplay.Game) error {
	for _, question := range slices.Concat(s.a.Opening(), s.a.Questions()) {
		if question != game.AskName && question.About() == "" || first.Shows(question) {
			continue
		}
		without := *s.a
		without.Text = maps.Clone(s.a.Text)
		delete(without.Text, question)
		player := s.newPlayer(&without, s.habits)
		g, fits, err := s.tryOpening(player, &without)
		if err != nil {
			return err
		}
		if fits && len(g.UnexpectedPrompts()) < len(g.Exchanges) {
			s.failWhatNeeds(question, g)
			s.a, s.player = &without, player
			return nil
		}
	}
	return nil
}

// failWhatNeeds fails the checks that cannot do without a question. The game is one that was played without it.
func (s *session) failWhatNeeds(question game.Line, g *autoplay.Game) {
	asksNothing := func(line game.Line) bool { return line.Role() != game.Asks }
	questions := slices.DeleteFunc(slices.Concat(s.a.Opening(), s.a.Questions()), asksNothing)
	e := g.Exchanges[slices.Index(questions, question)]
	missing := failure{fault: missingQuestion, place: promptIn(g, e), due: e.InPlaceOfLast(question)}
	missing.what = cmp.Or(question.About(), "the player's name")
	missing.isGap, missing.dueText = true, missing.due.Text(s.a)
	failures := []failure{missing}
	for _, name := range rubric.Names() {
		isLost := rubric.Applies(s.a, name) && !rubric.Applies(g.Assignment(), name)
		if isLost || name == rubric.Text || name == rubric.PlayerName && question == game.AskName {
			missing.check, missing.follows = name, rubric.Prompts
			failures = append(failures, missing)
		}
	}
	s.keepHabit(failures...)
}
