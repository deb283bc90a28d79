package autoplay

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// Guess types a number that should be answered and counted. If the program refuses it, its neighbour takes its place.
func (r *Round) Guess(number int64) error {
	g := r.game
	guess, outcome, err := r.typeGuess(number)
	if err != nil {
		return err
	}
	if guess.Line.Role() == game.Refuses {
		return r.replaceRefused(guess)
	}
	crash, err := r.readOutcome(guess, outcome)
	if err != nil {
		return err
	}
	r.weighClaim(guess)
	r.add(guess)
	if last := g.player.lastSecret.Load(); last != nil && *last == number {
		g.player.lastSecret.Store(nil) // until it wins again
	}
	if r.noSecretFits || r.isExhausted() {
		return g.problem(r.misfit(), "")
	}
	if !r.Over() {
		g.reserveReply()
		return r.goOn(guess)
	}
	r.end(guess)
	if crash != nil {
		return crash
	}
	return nil
}

// typeGuess types a guess, and looks for the assignment's lines in the response. Only an exact response gets an outcome here.
func (r *Round) typeGuess(number int64) (guess *Guess, outcome Outcome, err error) {
	g := r.game
	e, err := g.Say(fmt.Sprint(number))
	if err != nil {
		return nil, Unfinished, err
	}
	g.values.Guess, g.values.Secret, g.values.Count = number, number, len(r.Guesses)+1
	guess = &Guess{Number: number, Before: r.Possible(), Reply: e.Text, Exchange: e, normalized: e.normalized}
	guess.Line, outcome = g.replyIn(e)
	g.player.wording.read(guess)
	isReplyDue := g.a.Text[game.SayTooLow]+g.a.Text[game.SayWrong] != "" && (r.Left() != 1 || !g.a.NoHintOnLastTry)
	guess.SaidNothing = isReplyDue && guess.Line == "" && g.isBarePrompt(e)
	if e.State != process.Waiting && e.State != process.Exited && e.State != process.Flooding && guess.Side != OnTarget {
		return nil, Unfinished, g.problem(Stopped, "")
	}
	return guess, outcome, nil
}

// isBarePrompt reports whether a response is the prompt for a guess, and nothing more.
func (g *Game) isBarePrompt(e *Exchange) bool {
	w, text := g.player.wording, WithoutSpaces(e.Text)
	isOneLine := !strings.Contains(strings.TrimSpace(e.Text), "\n")
	isKnown := isOneLine && w.isBarePrompt(e.Text) || w.endsOppositeHint(e.normalized)
	start := g.Rounds[len(g.Rounds)-1].Start
	isKnown = isKnown || strings.HasSuffix("\n"+WithoutNumbers(start.Text), "\n"+WithoutNumbers(e.Text))
	isExpected := text == WithoutSpaces(g.values.Fill(g.a.Text[game.AskGuess]))
	return e.State == process.Waiting && !e.isExact && (text == "" || isKnown || isExpected)
}

func (r *Round) replaceRefused(refused *Guess) error {
	const mostRefusals = 8
	r.Refusals = append(r.Refusals, refused.Exchange)
	r.game.values.Count, r.wasGuessed[refused.Number] = len(r.Guesses), true
	neighbour := refused.Number + 1
	if refused.Number > r.Range.Min+int64(r.Range.Width()/2) {
		neighbour = refused.Number - 1
	}
	isSecret := refused.Before == game.Span{Min: refused.Number, Max: refused.Number}
	if isSecret || len(r.Refusals) == mostRefusals || refused.Exchange.State != process.Waiting {
		return r.game.problem(SecretRefused, "")
	}
	return r.Guess(neighbour)
}

// readOutcome finds whether the round is over, and how. A crash that came as the round was ending is no error.
func (r *Round) readOutcome(guess *Guess, exact Outcome) (crash *Problem, err error) {
	if guess.Exchange.isExact {
		r.Outcome, r.SaidLost, guess.EndedRound = exact, exact == Lost, exact != Unfinished
		if r.Over() {
			r.game.player.wording.noteOutcome(r, guess.normalized)
		}
		return nil, nil
	}
	guess.EndedRound, err = r.isOver(guess)
	if err != nil || !guess.EndedRound {
		return nil, err
	}
	crash = r.readEnding(guess)
	if crash != nil && !crash.EndsRound {
		return nil, crash
	}
	return crash, nil
}

// weighClaim sets the guess's Side to what can be believed. A hint says nothing where hints are useless, or on a last try that
// may have been right.
func (r *Round) weighClaim(guess *Guess) {
	left := guess.Narrow(guess.Before)
	switch {
	case guess.Side == OnTarget && !r.Won():
		guess.Side = UnknownSide
	case guess.Side == OnTarget, r.Outcome == EndedSomehow:
	case r.game.player.Counts():
		guess.Side = Missed
	case r.Lost() && (r.game.a.Tries != 1 || r.game.a.Has(game.AskTries)) && guess.WasPossible() &&
		(left.Min > left.Max || guess.Before.Width() == 0):
		// The last try may have been right, which is a fault of the limit and not of the hints.
		claimed := r.Claimed()
		guess.Forced = claimed.Width() == 0 || guess.Side == Above && claimed.Min == guess.Number ||
			guess.Side == Below && claimed.Max == guess.Number
		guess.Side = UnknownSide
	}
}

// isExhausted reports whether counting should have won by now. If the secret may move, each number must have had several tries.
func (r *Round) isExhausted() bool {
	const longestRound = 3000
	p, hasTriedAll := r.game.player, uint64(len(r.wasGuessed)) > r.Range.Width()
	switch {
	case r.Over():
		return false
	case len(r.Guesses) > longestRound:
		return true
	case p.habits.Hints == UselessHints:
		isLong := uint64(len(r.Guesses)) > max(longestLoss, 3*r.Range.Width())
		return hasTriedAll && isLong && (r.Tries == 0 || r.Left() < -longestLoss)
	}
	return p.Counts() && hasTriedAll
}

// misfit tells why a round has no secret in its range.
func (r *Round) misfit() ProblemKind {
	claimed := r.Claimed()
	isOutside := claimed.Min <= claimed.Max && (claimed.Max < r.Range.Min || claimed.Min > r.Range.Max)
	switch {
	case !r.noSecretFits && r.game.player.habits.Hints == UselessHints:
		return NoWin
	case !r.noSecretFits || isOutside || !r.game.a.GivesDirection() && !r.Won():
		return StraySecret
	default:
		return Contradiction
	}
}

func (r *Round) goOn(guess *Guess) error {
	w := r.game.player.wording
	w.noteWrong(guess.normalized, UnknownSide)
	if len(guess.normalized.lines()) > 1 && !strings.HasSuffix(guess.Reply, "\n") {
		w.noteGuessPrompt(guess.Exchange)
	}
	return r.game.awaitGuessPrompt(len(r.Guesses))
}

// end adds what is due after a round's last guess. A round that ends too early need not tell of a loss.
func (r *Round) end(guess *Guess) {
	g := r.game
	r.addToTotals()
	g.reserveReply()
	if r.Won() {
		g.player.lastSecret.Store(&guess.Number)
	}
	if r.Lost() && !g.a.GivesDirection() {
		r.believeLoss(guess.Exchange)
	}
	if r.Lost() && (r.Left() <= 0 || r.SaidLost && r.Tries > 0) {
		g.expect(game.SayLost)
	}
	g.endRound()
	r.settle()
}

func (r *Round) addToTotals() {
	r.game.values.AddRound(len(r.Guesses), r.Won())
	r.game.lostCount = r.game.lostCount || r.Outcome != Won && r.Outcome != Lost
}

// TryInvalid types an answer that should get line, and then the same prompt, without being counted.
func (r *Round) TryInvalid(answer string, line game.Line) error {
	g := r.game
	e, err := g.Say(answer)
	if err != nil {
		return err
	}
	before := g.values
	if number, err := strconv.ParseInt(answer, 10, 64); err == nil {
		g.values.Guess = number
	}
	if e.State != process.Waiting {
		return g.problem(Stopped, line)
	}
	due := g.values.Fill(g.a.Text[line]) + before.Fill(g.a.Text[g.a.Prompt(len(r.Guesses))])
	e.isExact = WithoutSpaces(e.Text) == WithoutSpaces(due)
	if !e.isExact && !g.isBarePrompt(e) && g.isReplyToGuess(e) {
		return g.problem(TookInvalid, line)
	}
	g.expect(line)
	g.values = before
	return g.awaitGuessPrompt(len(r.Guesses))
}

func (g *Game) isReplyToGuess(e *Exchange) bool {
	before := g.values
	defer func() { g.values = before }()
	g.values.Count++
	line, _ := g.replyIn(e)
	return SideOf(line) != UnknownSide || line == "" && g.player.wording.isWrong(e.normalized)
}
