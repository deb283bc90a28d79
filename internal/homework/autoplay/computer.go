package autoplay

import (
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// Watch has the computer play a round from a menu. The round is Unclear if its guesses could not be picked out.
func (g *Game) Watch(s game.Settings) (*Round, error) {
	const mostGuesses = 200
	if err := g.setUp(s, game.WatchRound); err != nil {
		return nil, err
	}
	e, r := g.last(), g.newRound(s)
	r.ByComputer = true
	guesses, sure := g.computerGuesses(e.Text)
	guesses = guesses[:min(len(guesses), mostGuesses)]
	switch {
	case len(guesses) == 0 && e.State == process.Waiting:
		return r, g.problem(NoComputerGuess, game.ComputerGuess)
	case !sure && (e.State == process.Waiting || e.State == process.Exited) && len(guesses) > 0:
		r.Unclear, e.Due = true, nil
		return r, nil
	}
	for i, guess := range guesses {
		r.readComputerGuess(guess, i == len(guesses)-1)
		r.Contradicts = r.Contradicts || r.confused
	}
	if r.Contradicts {
		if e.Due = nil; e.State != process.Waiting || !r.Won {
			return r, g.problem(Contradiction)
		}
		// The round is whole, so play can go on.
		r.confused, r.isSettled, r.known = false, true, game.Span{Min: guesses[len(guesses)-1].Number, Max: guesses[len(guesses)-1].Number}
		g.secret, g.tolerated = r.known, r.known
		return r, nil
	}
	if e.State != process.Waiting && (e.State != process.Exited || !r.Over()) {
		e.Due = nil
		return r, g.problem(Stopped, game.ComputerGuess)
	}
	if r.Lost && r.Tries > 0 {
		g.due(game.SayLost)
	}
	g.endRound()
	r.settle()
	return r, nil
}

func (r *Round) readComputerGuess(guess *Guess, isLast bool) {
	g, w := r.game, r.game.player.wording
	g.values.Guess, g.values.Secret = guess.Number, guess.Number
	g.due(game.ComputerGuess)
	g.values.Count++
	guess.key, guess.due = keyOf(guess.Reply), len(guess.Exchange.Due)
	guess.Own = w.ownReply(guess.Reply, guess.key, &g.values)
	if guess.Side = w.side(guess.Own, guess.key); guess.Side == UnknownSide {
		guess.Side, _ = w.sideOfOpening(guess.key, nil)
	}
	if isLast && guess.Exchange.State != process.Flooding {
		r.Lost = guess.Side == Below || guess.Side == Above || r.tellsOfLoss(guess.Exchange)
		if r.Won, r.SaidLost = !r.Lost, true; r.Won {
			guess.Side = OnTarget
		}
	}
	g.due("")
	r.add(guess)
}

// A guessLine is how the program names one of the computer's guesses.
type guessLine struct {
	key      key
	position int // which of its numbers is the guess
}

// computerGuesses cuts a round into guesses, each with the text up to the next as its reply.
func (g *Game) computerGuesses(text string) (guesses []*Guess, sure bool) {
	lines := slices.Collect(strings.Lines(text))
	model, isOwn := g.ownGuessLine(lines)
	if sure = isOwn; !isOwn {
		model, sure = g.learnGuessLine(lines)
	}
	var previous key
	for _, line := range lines {
		k, numbers := keyOf(line), Numbers(line)
		isGuess := len(numbers) > model.position && (k == model.key || model.key != "" && strings.HasPrefix(string(k), string(model.key)) || !isOwn && k.beginsLike(model.key))
		if isGuess && len(guesses) > 0 && k != previous && numbers[model.position] == guesses[len(guesses)-1].Number {
			isGuess = false // a reply that repeats it
		}
		if isGuess {
			guesses, previous = append(guesses, &Guess{Number: numbers[model.position], Exchange: g.last()}), k
		}
		if isGuess && k != model.key || !isGuess && len(guesses) > 0 { // the reply may share the guess's line
			guesses[len(guesses)-1].Reply += line
		}
	}
	return guesses, sure
}

func (g *Game) ownGuessLine(lines []string) (model guessLine, isPrinted bool) {
	const marker = 987654321
	values := game.Values{Guess: marker}
	for own := range strings.Lines(values.Fill(g.a.Text[game.ComputerGuess])) {
		if model = (guessLine{keyOf(own), slices.Index(Numbers(own), marker)}); model.position >= 0 {
			return model, slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(string(keyOf(line)), string(model.key)) })
		}
	}
	return guessLine{}, false
}

// learnGuessLine takes the commonest line with a number, and of its numbers the one that jumps about most.
// It takes a round of three guesses to be sure.
func (g *Game) learnGuessLine(lines []string) (model guessLine, sure bool) {
	numbers := map[key][][]int64{}
	for _, line := range lines {
		if k, found := keyOf(line), Numbers(line); len(found) > 0 {
			if numbers[k] = append(numbers[k], found); len(numbers[k]) > len(numbers[model.key]) {
				model.key = k
			}
		}
	}
	rows, widest := numbers[model.key], uint64(0)
	for i := 0; len(rows) > 1 && i < min(len(rows[0]), len(rows[1])); i++ {
		if jump := (game.Span{Min: rows[0][i], Max: rows[1][i]}).Width(); jump > widest {
			model.position, widest = i, jump
		}
	}
	w := g.player.wording
	w.update(func() {
		if w.guessLine == nil && len(rows) >= 3 && widest > 1 {
			w.guessLine = &model
		}
		if sure = w.guessLine != nil; sure {
			model = *w.guessLine
		}
	})
	return model, sure
}
