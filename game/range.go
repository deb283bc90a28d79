package game

func (g Game) playRange() error {
	text := g.Rules.Dialogue()
	g.Console.Print(text.Welcome)
	smallest, err := g.askNumber(text.AskMin)
	if err != nil {
		return err
	}
	largest, err := g.askAtLeast(text.AskMax, smallest)
	if err != nil {
		return err
	}
	return g.playNewRound(Span{Min: smallest, Max: largest}, text.Start)
}
