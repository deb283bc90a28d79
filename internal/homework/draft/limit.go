package draft

import (
	"fmt"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// longestLimit is the most tries that are looked for.
const longestLimit = 200

// findGuessing makes sure that the guessing begins after the questions that the teacher named.
func (x *explorer) findGuessing() error {
	survey, err := x.player.Survey(x.randomSetUp())
	switch {
	case err != nil:
		return err
	case survey.Game().Problem != nil:
		return x.cannotPlay(survey.Game())
	case !survey.Fits():
		return x.giveUp(tooFewGuesses, survey.Game())
	}
	return nil
}

// findLimit repeats a guess at an end of the range until the round ends. A run in which that
// guess is the secret gives a false length, so a length counts only once two rounds agree on it.
func (x *explorer) findLimit() error {
	if x.a.Has(game.AskTries) {
		return nil
	}
	setUp, seen := x.randomSetUp(), map[int]bool{}
	for _, guess := range slices.Repeat([]int64{setUp.Range.Min, setUp.Range.Max}, 3) {
		length, err := x.lengthOfRound(setUp, guess)
		switch {
		case err != nil:
			return err
		case length < 3 || !seen[length]:
			seen[length] = true
		case length > longestLimit:
			return nil
		default:
			// What was learned with no limit in mind may be wrong.
			x.a.Tries = length
			x.player = x.player.Afresh(x.a, autoplay.Habits{})
			return nil
		}
	}
	return x.giveUp(tooFewGuesses, x.lastGame)
}

// lengthOfRound repeats one guess, and counts the guesses until the round ends. Wherever the response changes, it tries in
// another game whether a no ends the program there.
func (x *explorer) lengthOfRound(setUp game.Settings, guess int64) (int, error) {
	_, no := x.a.Answers()
	responses, err := x.typeAll(setUp, slices.Repeat([]string{fmt.Sprint(guess)}, longestLimit+1))
	if err != nil {
		return 0, err
	}
	for i, e := range responses {
		changes := i > 0 && !e.ReadsLike(responses[i-1]) || i == 0 && len(responses) > 1 && !e.ReadsLike(responses[1])
		if e.State != process.Waiting {
			return i + 1, nil
		} else if !changes {
			continue
		}
		ending, err := x.typeAll(setUp, append(slices.Repeat([]string{fmt.Sprint(guess)}, i+1), no))
		if err != nil {
			return 0, err
		}
		if last := ending[len(ending)-1]; len(ending) == i+2 && last.State == process.Exited && last.Exit.Clean() {
			return i + 1, nil
		}
	}
	return len(responses), nil
}

// typeAll types answers from a round's first prompt, for as long as the program takes them.
func (x *explorer) typeAll(setUp game.Settings, answers []string) (responses []*autoplay.Exchange, err error) {
	g, err := x.player.Play(autoplay.AnyTime, func(g *autoplay.Game) error {
		responses = nil
		_, err := g.Round(setUp)
		for i := 0; i < len(answers) && err == nil && (i == 0 || responses[i-1].State == process.Waiting); i++ {
			var e *autoplay.Exchange
			e, err = g.Say(answers[i])
			responses = append(responses, e)
		}
		return err
	})
	x.lastGame = g
	if err == nil && g.Problem != nil {
		err = x.cannotPlay(g)
	}
	return responses, err
}
