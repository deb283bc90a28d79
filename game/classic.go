package game

import "errors"

func (g Game) playClassic() error {
	text := g.Rules.Dialogue()
	choice, err := g.askMenu(text.FirstMenu)
	if err != nil {
		return err
	}
	for choice != "quit" {
		if err := g.playClassicRound(choice); err != nil {
			return err
		}
		if choice, err = g.askMenu(text.Again); err != nil {
			return unlessInputEnded(err)
		}
	}
	g.Console.Print(text.Goodbye)
	g.Console.WaitForKey()
	return nil
}

// askMenu takes "quit" as the menu's own choice, which has a goodbye.
func (g Game) askMenu(menu string) (string, error) {
	choice, err := g.askChoice(menu, "play", "computer", "quit")
	if errors.Is(err, ErrQuit) {
		return "quit", nil
	}
	return choice, err
}

func (g Game) playClassicRound(choice string) error {
	if choice == "play" {
		return g.playNewRound(classicSpan(), "")
	}
	return g.playComputerRound(func() error { return nil })
}

func (g Game) playComputerRound(pause func() error) error {
	round, err := g.newRound(classicSpan())
	if err != nil {
		return err
	}
	for {
		guess := round.Known.Next()
		g.Console.Print(fill(g.Rules.Dialogue().ComputerGuess, "{guess}", guess))
		turn := round.Guess(guess)
		if err := g.reply(turn); err != nil || turn.Reply == Correct {
			return err
		}
		if err := pause(); err != nil {
			return err
		}
	}
}
