package game

import "strconv"

// Watch shows the computer playing one round over span, calling pause, if it is not nil,
// between guesses. A game with menus, such as [Classic], shows only the computer's round.
// Any other is shown whole, with the computer's answers typed in.
// If the replies give no direction, the computer counts upward. A round that would be very long ends in [CutShort].
func (g Game) Watch(span Span, pause func() error) error {
	f := g.newFlow()
	if err := f.assignment.Allows(span); err != nil {
		return err
	}
	plan := Plan{Name: "Computer", Settings: f.assignment.Usual(), Next: Leave}
	plan.Range, plan.Tries = span, f.assignment.TriesFor(span)
	if !f.assignment.GivesDirection() && f.Strategy != Blind {
		f.Strategy = Linear
	}
	f.typist = &computer{flow: f, plan: plan, pause: pause}
	if !f.assignment.Has(FirstMenu) {
		return f.play()
	}
	f.values = Values{Name: plan.Name, Range: plan.Range, Tries: plan.Tries, Level: plan.Level}
	f.next = WatchRound
	round, err := f.startRound()
	if err != nil {
		return err
	}
	return f.playRound(round)
}

// A computer types its answers where a person would.
type computer struct {
	flow  *flow
	plan  Plan
	pause func() error
}

func (c *computer) answer(question Line, prompt string, round *Round) (answer string, err error) {
	f := c.flow
	if round == nil || question == AskReply {
		if question == AskReply {
			answer = f.assignment.ReplyWords().For(round.judge(f.values.Guess))
		} else {
			answer = question.step().give(f.assignment, c.plan)
		}
		f.Console.Print(prompt + answer + "\n")
		return answer, nil
	}
	if err := f.Strategy.cutShort(round); err != nil {
		return "", err
	}
	f.Console.Print(prompt)
	if err := c.pauseBetweenGuesses(round); err != nil {
		return "", err
	}
	answer = strconv.FormatInt(f.pick(round), 10)
	f.Console.Print(answer + "\n")
	return answer, nil
}

func (c *computer) awaitGuess(round *Round) error {
	if err := c.flow.Strategy.cutShort(round); err != nil {
		return err
	}
	return c.pauseBetweenGuesses(round)
}

func (c *computer) pauseBetweenGuesses(round *Round) error {
	if round.Count == 0 || c.pause == nil {
		return nil
	}
	return c.pause()
}
