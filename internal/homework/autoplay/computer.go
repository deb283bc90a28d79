package autoplay

import (
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// Watch has the computer play a round from a menu. The round has EndedSomehow if its guesses could not be picked out.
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
		return r, g.problem(NoComputerGuess, "")
	case !sure && (e.State == process.Waiting || e.State == process.Exited) && len(guesses) > 0:
		r.Outcome, e.Expected = EndedSomehow, nil
		g.lostCount = true
		return r, nil
	}
	for i, guess := range guesses {
		r.readComputerGuess(guess, i == len(guesses)-1)
		r.WasMisled = r.WasMisled || r.noSecretFits
	}
	if r.WasMisled {
		e.Expected = nil
		if e.State != process.Waiting || !r.Won() {
			return r, g.problem(Contradiction, "")
		}
		// The round is whole, so play can go on.
		last := guesses[len(guesses)-1].Number
		r.known = game.Span{Min: last, Max: last}
		r.noSecretFits, r.isSettled = false, true
		g.secret, g.tolerated = r.known, r.known
		return r, nil
	}
	if e.State != process.Waiting && (e.State != process.Exited || !r.Over()) {
		e.Expected = nil
		return r, g.problem(Stopped, "")
	}
	if r.Lost() && r.Tries > 0 {
		g.expect(game.SayLost)
	}
	g.endRound()
	r.settle()
	if r.Lost() && guesses[len(guesses)-1].Side == UnknownSide && !g.player.wording.hasLine(e, game.SayLost) {
		e.Expected, g.lostCount = nil, true // the last try may have won, in words that are new
	}
	return r, nil
}

func (r *Round) readComputerGuess(guess *Guess, isLast bool) {
	g, w := r.game, r.game.player.wording
	g.values.Guess, g.values.Secret = guess.Number, guess.Number
	g.expect(game.ComputerGuess)
	g.values.Count++
	guess.normalized, guess.replyAt = normalize(guess.Reply), len(guess.Exchange.Expected)
	part := &Exchange{Output: process.Output{Text: guess.Reply}, normalized: guess.normalized}
	guess.Line, _ = g.replyIn(part)
	w.read(guess)
	if guess.Side == UnknownSide {
		guess.Side = w.sideOfOpening(guess.normalized, nil)
	}
	if state := guess.Exchange.State; isLast && (state == process.Waiting || state == process.Exited) {
		r.Outcome, r.SaidLost = Lost, true
		if guess.Side != Below && guess.Side != Above && !r.tellsOfLoss(guess) {
			r.Outcome = Won
			guess.Side = OnTarget
		}
	}
	r.add(guess)
	if r.Over() {
		r.addToTotals()
	}
	g.reserveReply()
}

// tellsOfLoss reports whether the response to the computer's last guess has words that only a lost round has.
func (r *Round) tellsOfLoss(guess *Guess) bool {
	w := r.game.player.wording
	isWin := guess.Side == OnTarget || w.outcomeLike(r.Level, guess.normalized) == Won
	return r.Left() <= 1 && !isWin
}

// A guessLine is how the program names one of the computer's guesses.
type guessLine struct {
	normalized normalized
	position   int // which of its numbers is the guess
}

// computerGuesses cuts a round's text into guesses. The text between one guess and the next is its reply.
func (g *Game) computerGuesses(text string) (guesses []*Guess, sure bool) {
	lines := slices.Collect(strings.Lines(text))
	model, isExpected := g.expectedGuessLine(lines)
	sure = isExpected
	if !isExpected {
		model, sure = g.learnGuessLine(lines)
	}
	var previous normalized
	for i, line := range lines {
		k, numbers := normalize(line), Numbers(line)
		fitsModel := k == model.normalized || k.startsWith(model.normalized) || !isExpected && k.beginsLike(model.normalized)
		isGuess := len(numbers) > model.position && fitsModel
		if isGuess && len(guesses) > 0 && k != previous && numbers[model.position] == guesses[len(guesses)-1].Number {
			isGuess = false // a reply that repeats the guess, such as "50 is too low."
		}
		if isGuess {
			guess := &Guess{EndedRound: true, Number: numbers[model.position], Exchange: g.last(), LinesBefore: i}
			guesses = append(guesses, guess)
			previous = k
		}
		if isGuess && k != model.normalized || !isGuess && len(guesses) > 0 { // the reply may share the guess's line
			guesses[len(guesses)-1].Reply += line
		}
	}
	return guesses, sure
}

func (g *Game) expectedGuessLine(lines []string) (model guessLine, isPrinted bool) {
	const marker = 987654321
	values := game.Values{Guess: marker}
	for expected := range strings.Lines(values.Fill(g.a.Text[game.ComputerGuess])) {
		model = (guessLine{normalize(expected), slices.Index(Numbers(expected), marker)})
		if model.position >= 0 {
			return model, slices.ContainsFunc(lines, func(line string) bool {
				return strings.HasPrefix(string(normalize(line)), string(model.normalized))
			})
		}
	}
	return guessLine{}, false
}

// learnGuessLine takes the commonest line with a number for the one that names a guess. Of its numbers, the guess is the one
// that changes most from the first line to the second. It takes three such lines to be sure.
func (g *Game) learnGuessLine(lines []string) (model guessLine, sure bool) {
	numbers := map[normalized][][]int64{}
	for _, line := range lines {
		if k, found := normalize(line), Numbers(line); len(found) > 0 && !g.player.wording.isExpectedLine(k) {
			numbers[k] = append(numbers[k], found)
			if len(numbers[k]) > len(numbers[model.normalized]) {
				model.normalized = k
			}
		}
	}
	rows, widest := numbers[model.normalized], uint64(0)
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
		sure = w.guessLine != nil
		if sure {
			model = *w.guessLine
		}
	})
	return model, sure
}
