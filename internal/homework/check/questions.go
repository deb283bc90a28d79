package check

import (
	"fmt"
	"maps"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// fitQuestions is for a program that does not take guesses where the assignment does. It tries passing over each
// question too many, and doing without each one too few, and keeps the first way in which a round can begin.
func (s *session) fitQuestions() error {
	first, fits, err := s.tryOpening(s.player)
	if fits || err != nil {
		return err
	}
	if hangs(first) || first.Problem != nil && first.Problem.Kind == autoplay.Stopped && len(first.UnexpectedPrompts()) == 0 {
		s.record(first)
		s.results.unplayable = true
		return nil
	}
	if fits, err := s.passOverExtraQuestion(first); fits || err != nil {
		return err
	}
	return s.doWithoutQuestion(first)
}

// hangs is too slow to see twice.
func hangs(g *autoplay.Game) bool {
	return g.Problem != nil && g.Problem.Exchange.State == process.Silent
}

func (s *session) tryOpening(player *autoplay.Player) (g *autoplay.Game, fits bool, err error) {
	g, err = player.Play(autoplay.AnyTime, func(g *autoplay.Game) error {
		_, err := g.Round(autoplay.Nearest(g.Assignment(), usualRange))
		return err
	})
	return g, err == nil && g.Problem == nil && player.TakesGuessesInPlace(), err
}

func (s *session) passOverExtraQuestion(first *autoplay.Game) (fits bool, err error) {
	for _, e := range first.UnexpectedPrompts() {
		for _, answer := range []string{"", "y", "1"} {
			player := autoplay.New(s.a, s.machine, s.timeout)
			player.PassOver(e, answer)
			g, fits, err := s.tryOpening(player)
			if err != nil || hangs(g) {
				return false, err
			}
			if fits {
				s.player = player
				const problem = "The program waits for an answer to a question that the assignment does not have. Take it out."
				s.results.add(failure(rubric.Prompts, problem+describe(first, e)))
				return true, nil
			}
		}
	}
	return false, nil
}

// doWithoutQuestion needs some other prompt to be the assignment's own. Otherwise it may well be another one.
func (s *session) doWithoutQuestion(first *autoplay.Game) error {
	for _, question := range slices.Concat(s.a.Opening(), s.a.Questions()) {
		if question != game.AskName && question.About() == "" || first.Shows(question) {
			continue
		}
		without := *s.a
		without.Text = maps.Clone(s.a.Text)
		delete(without.Text, question)
		player := autoplay.New(&without, s.machine, s.timeout)
		g, fits, err := s.tryOpening(player)
		if err != nil {
			return err
		}
		if fits && len(g.UnexpectedPrompts()) < len(g.Exchanges) {
			s.failWhatNeeds(question, &without)
			s.a, s.player = &without, player
			return nil
		}
	}
	return nil
}

func (s *session) failWhatNeeds(question game.Line, without *game.Assignment) {
	about := question.About()
	if question == game.AskName {
		about = "the player's name"
	}
	problem := fmt.Sprintf("The program never asks for %s.", about)
	for _, name := range rubric.Names() {
		isLost := rubric.Applies(s.a, name) && !rubric.Applies(without, name)
		if isLost || name == rubric.Prompts || name == rubric.Text || name == rubric.PlayerName && question == game.AskName {
			s.results.add(failure(name, problem))
		}
	}
}
