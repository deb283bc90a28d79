package game

func (g Game) playHints() error {
	text := g.Rules.Dialogue()
	for {
		if err := g.playHintsRound(text); err != nil {
			return err
		}
		again, err := g.askChoice(text.Again, "yes", "no")
		if err != nil {
			return unlessInputEnded(err)
		}
		if again == "no" {
			g.Console.Print(text.Goodbye)
			return nil
		}
	}
}

func (g Game) playHintsRound(text *Dialogue) error {
	maximum, err := g.askAtLeast(text.AskMax, 1)
	if err != nil {
		return err
	}
	promise := fill(text.Start, "{count}", int64(Promise(maximum)))
	return g.playNewRound(Span{Min: 1, Max: maximum}, promise)
}
