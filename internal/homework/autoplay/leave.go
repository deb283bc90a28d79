package autoplay

import (
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// endRound adds what is due after a round's last reply.
func (g *Game) endRound() {
	if !g.a.Has(game.AskAgain) {
		g.expect(game.Goodbye)
		return
	}
	if g.last().State == process.Waiting {
		if _, err := g.awaitQuestion(game.AskAgain, game.FirstMenu); err != nil {
			g.last().Misplaced = game.AskAgain
			g.last().Expected = nil
		}
	}
}

// Leave ends the game after a round, and sees the program out.
func (g *Game) Leave() (err error) {
	e := g.last()
	if g.a.Has(game.AskAgain) && e.State == process.Waiting {
		e, err = g.choose(game.Leave)
		if err != nil {
			return err
		}
		if g.repeatsPrompt() {
			g.Ending = &Ending{Exchange: e, WentOn: true}
			return nil
		}
		g.expect(game.Goodbye)
	}
	if g.player.lingers.Load() {
		return nil
	}
	asksForKey := g.asksForKey(e)
	// A change of terminal mode can discard a key.
	for presses := 0; err == nil && e.State == process.Waiting && presses < 3; presses++ {
		if asksForKey {
			e, err = g.Say("")
		} else if e.Assumed && presses == 0 {
			e, err = g.Press("", g.player.patience)
		}
	}
	if err == nil {
		g.Ending = &Ending{Exchange: e, LeftChildren: e.State == process.Exited && g.run.LeftChildren()}
		g.player.lingers.Store(e.State != process.Exited || g.Ending.LeftChildren)
	}
	return err
}

// repeatsPrompt reports whether the program waits at a prompt that it has used earlier in the game.
func (g *Game) repeatsPrompt() bool {
	e := g.last()
	prompt := e.normalized.lastLine()
	return prompt.isDistinctive() && !strings.Contains(e.Text, AnyKey) && g.waitsAtPromptOfLast(len(g.Exchanges)-1)
}

// asksForKey reports whether the program has said something, in whatever words, about why it waits at the end.
func (g *Game) asksForKey(e *Exchange) bool {
	var due string
	for _, d := range e.Expected {
		due += d.Values.Fill(g.a.Text[d.Line])
	}
	saysMore := len(e.normalized.lines()) > len(normalize(due).lines())
	return g.a.Has(game.FirstMenu) || strings.Contains(e.Text, AnyKey) || saysMore ||
		e.Text != "" && !strings.HasSuffix(e.Text, "\n") && !strings.HasSuffix(due, "\n")
}
