package game

import "strconv"

// Watch shows the solver playing one round over span, calling pause between
// guesses. Under [Classic] that is a computer round without the menus.
// Otherwise it is the whole game, with the computer's answers typed in.
func (g Game) Watch(span Span, pause func() error) error {
	if err := g.Rules.Allows(span); err != nil {
		return err
	}
	if g.Rules == Classic {
		return g.playComputerRound(pause)
	}
	player := &typist{Console: g.Console, text: g.Rules.Dialogue(), solver: NewSolver(g.Rules, span), pause: pause}
	audience := g.AfterReply
	g.Console = player
	g.AfterReply = func(turn Turn) {
		player.hear(turn)
		if audience != nil {
			audience(turn)
		}
	}
	return g.Play()
}

// A typist is a Console at which the solver answers instead of a person.
type typist struct {
	Console
	text    *Dialogue
	solver  Solver
	pause   func() error
	guessed bool
}

func (t *typist) Ask(prompt string) (string, error) {
	t.Print(prompt)
	if prompt == t.text.AskGuess && t.guessed {
		if err := t.pause(); err != nil {
			return "", err
		}
	}
	answer := t.answer(prompt)
	t.Print(answer + "\n")
	return answer, nil
}

func (t *typist) answer(prompt string) string {
	switch prompt {
	case t.text.AskMin:
		return strconv.FormatInt(t.solver.Possible.Min, 10)
	case t.text.AskMax:
		return strconv.FormatInt(t.solver.Possible.Max, 10)
	case t.text.AskGuess:
		return strconv.FormatInt(t.solver.Next(), 10)
	default:
		return "n"
	}
}

func (t *typist) hear(turn Turn) {
	t.solver.Learn(turn.Guess, turn.Reply)
	t.guessed = true
}
