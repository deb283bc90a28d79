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

// findLimit repeats a guess at an end of the range until the round ends. A lucky
// guess ends it at once, so it takes the longest of three rounds.
func (x *explorer) findLimit() error {
	if x.a.Has(game.AskTries) {
		return nil
	}
	setUp, limit := x.randomSetUp(), 0
	for _, guess := range []int64{setUp.Range.Min, setUp.Range.Max, setUp.Range.Min} {
		length, err := x.lengthOfRound(setUp, guess)
		if err != nil || length > longestLimit {
			return err
		}
		limit = max(limit, length)
		if limit > 1 {
			break
		}
	}
	if limit < 3 {
		return x.giveUp(tooFewGuesses, x.lastGame)
	}
	// What was learned with no limit in mind may be wrong.
	x.a.Tries = limit
	x.player = autoplay.New(x.a, x.config.Machine, x.config.Timeout)
	return nil
}

// lengthOfRound asks, wherever the reply changes, whether a no would end the game there.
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
