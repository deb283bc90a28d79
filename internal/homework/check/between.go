package check

import (
	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
)

// findQuestionBetweenGuesses is for a program that takes a second guess only after a yes to a question such as "Try again?".
// Only hints can tell that question from the offer of a new round. If the assignment has such an offer, it is taken for that.
func (s *session) findQuestionBetweenGuesses(o *opening, habits autoplay.Habits) error {
	if o.a.ComputerGuesses || o.a.Tries == 1 || o.a.Has(game.AskAgain) || !o.a.GivesDirection() {
		return nil
	}
	if loops, err := o.survey.Loops(); loops || err != nil {
		return err
	}
	g, question := o.survey.QuestionAfterHint()
	if question == nil {
		return nil
	}
	for _, yes := range []string{"y", "yes", "Y", "Yes"} {
		habits.BetweenGuesses = map[string]string{question.Prompt(): yes}
		survey, err := s.surveyWith(o.a, habits)
		if err != nil {
			return err
		}
		loops, err := survey.Loops()
		if err != nil {
			return err
		}
		if !loops {
			continue
		}
		isOneRound, err := survey.KeepsItsSecret()
		if isOneRound {
			o.survey, o.between = survey, new(promptIn(g, question))
		}
		return err
	}
	return nil
}
