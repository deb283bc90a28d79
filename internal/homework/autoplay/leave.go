package autoplay

import (
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// endRound adds what is due after a round's last reply.
func (g *Game) endRound() {
	if g.asksForGuessAfterWin() { // Leave notes that fault
		g.expect(game.AskGuess)
		return
	}
	saidGoodbye := g.last().State == process.Exited && g.last().normalized.endsWith(g.player.wording.expected[game.Goodbye])
	if g.last().State != process.Waiting && g.player.wording.hasLine(g.last(), game.AskAgain) { // it asks, and does not wait
		g.expect(game.AskAgain)
	}
	if !g.a.Has(game.AskAgain) || saidGoodbye {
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

// Leave ends the game after a round, and waits for the program to exit.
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
	if !g.a.Has(game.AskAgain) && g.repeatsPrompt() {
		g.Ending = &Ending{Exchange: e, WentOn: true}
		return nil
	}
	if g.player.lingers.Load() {
		return nil
	}
	asksForKey := g.asksForKey(e)
	// A change of terminal mode can discard a key. A key that starts a new round is the last, since no guess may be empty.
	for presses := 0; err == nil && e.State == process.Waiting && presses < 3 && (presses == 0 || !g.isBackAtGuess()); presses++ {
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

func (g *Game) asksForGuessAfterWin() bool {
	isWon := len(g.Rounds) > 0 && g.Rounds[len(g.Rounds)-1].Won()
	return isWon && !g.a.Has(game.AskAgain) && g.isBackAtGuess()
}

func (g *Game) isBackAtGuess() bool {
	return g.repeatsPrompt() && g.player.wording.isGuessPrompt(g.last().normalized.lastLine())
}

// repeatsPrompt reports whether the program waits at a prompt that it has used earlier in the game.
func (g *Game) repeatsPrompt() bool {
	e := g.last()
	prompt := e.normalized.lastLine()
	return prompt.isDistinctive() && !strings.Contains(e.Text, AnyKey) && g.waitsAtPromptOfLast(len(g.Exchanges)-1)
}

// asksForKey reports whether the program seems to ask for a key before it exits, in whatever words.
func (g *Game) asksForKey(e *Exchange) bool {
	due := e.ExpectedText(g.a)
	saysMore := len(e.normalized.lines()) > len(normalize(due).lines())
	return g.a.Has(game.FirstMenu) || strings.Contains(e.Text, AnyKey) || saysMore ||
		e.Text != "" && !strings.HasSuffix(e.Text, "\n") && !strings.HasSuffix(due, "\n")
}

// TryChoice answers the offer of another round, and reports whether the program does as it is told.
func (g *Game) TryChoice(next game.Choice) (isTaken bool, err error) {
	e, err := g.choose(next)
	if next == game.Leave {
		return !g.repeatsPrompt(), err
	}
	// A round that keeps the last one's count can be over before its first guess, and then the offer comes again.
	showsRound := slices.ContainsFunc([]game.Line{game.Start, game.SayLost}, func(line game.Line) bool {
		return g.a.Text[line] != "" && g.player.wording.hasLine(e, line)
	})
	return e.State == process.Waiting && (showsRound || !g.AsksAgain()) && !strings.Contains(e.Text, AnyKey), err
}

// AsksAgain reports whether the program waits at the same prompt as before the last answer.
func (g *Game) AsksAgain() bool {
	return len(g.Exchanges) > 1 && g.last().normalized.lastLine().isDistinctive() && g.waitsAtPromptOfLast(1)
}
