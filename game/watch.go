package game

import "fmt"

const computerName = "Computer"

// Watch shows the computer playing one round over span, calling pause between
// guesses. With menus, as in [Classic], that is a computer round without them.
// Otherwise it is the whole game, with the computer's answers typed in.
// A round that would be very long ends in [CutShort].
func (g Game) Watch(span Span, pause func() error) error {
	f := g.newFlow()
	if err := f.assignment.Allows(span); err != nil {
		return err
	}
	setUp := Values{Name: computerName, Range: span, Tries: f.assignment.TriesFor(span)}
	if !f.assignment.Has(FirstMenu) {
		f.player = &computer{flow: f, setUp: setUp, pause: pause}
		return f.play()
	}
	f.values = setUp
	round, err := f.startRound()
	if err != nil {
		return err
	}
	return f.playRound(round, func(round *Round) (int64, error) {
		if err := f.Strategy.cutShort(round); err != nil {
			return 0, err
		}
		if err := pauseBetweenGuesses(round, pause); err != nil {
			return 0, err
		}
		return f.announceGuess(round)
	})
}

func pauseBetweenGuesses(round *Round, pause func() error) error {
	if round == nil || round.Count == 0 {
		return nil
	}
	return pause()
}

// A computer types its answers where a person would.
type computer struct {
	flow  *flow
	setUp Values
	pause func() error
}

func (c *computer) answer(question Line, prompt string, round *Round) (string, error) {
	if round != nil {
		if err := c.flow.Strategy.cutShort(round); err != nil {
			return "", err
		}
	}
	c.flow.Console.Print(prompt)
	if err := pauseBetweenGuesses(round, c.pause); err != nil {
		return "", err
	}
	var answer string
	switch question {
	case AskName:
		answer = c.setUp.Name
	case AskMin:
		answer = fmt.Sprint(c.setUp.Range.Min)
	case AskMax:
		answer = fmt.Sprint(c.setUp.Range.Max)
	case AskTries:
		answer = fmt.Sprint(c.setUp.Tries)
	case AskAgain:
		_, answer = c.flow.assignment.Answers()
	default:
		answer = fmt.Sprint(c.flow.pick(round))
	}
	c.flow.Console.Print(answer + "\n")
	return answer, nil
}
