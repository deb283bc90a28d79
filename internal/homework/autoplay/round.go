package autoplay

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// A Round is one secret, as far as the program's replies have shown it.
type Round struct {
	game.Settings
	Guesses    []*Guess
	ByComputer bool

	Outcome   Outcome
	SaidLost  bool // the last response had a line that could tell of the loss
	WasMisled bool // the computer got replies that fit no secret in the range
	// Likely is where to look first. It helps with a program that repeats its secret.
	Likely game.Span
	// InNewSecond is set if a program that seeds from the clock saw another second than in the round before.
	InNewSecond bool

	game         *Game
	known        game.Span // by the replies whose side is known
	noSecretFits bool
	prompt       normalized // at which the program waits for an answer to its guess
	isSettled    bool
}

// An Outcome is how a round ended.
type Outcome int

// The outcomes.
const (
	Unfinished Outcome = iota
	Won
	Lost
	WonAndLost   // a faulty program may say both
	EndedSomehow // its last words could mean either
	Contradicted // we gave the program answers that fit no number
	Unwinnable   // no number is left, in a program that never calls a guess right
)

// Won reports whether the program said that the round was won.
func (r *Round) Won() bool { return r.Outcome == Won || r.Outcome == WonAndLost }

// Lost reports whether the program ended the round as lost.
func (r *Round) Lost() bool { return r.Outcome == Lost || r.Outcome == WonAndLost }

// A Guess is one counted guess.
type Guess struct {
	Number int64
	Side   Side
	Line   game.Line // the assignment's reply that the program printed, if it did
	Reply  string    // as printed
	// LinesBefore is where a guess of the computer's stands, in a response that holds its whole round.
	LinesBefore int
	// EndedRound is set unless the program went on to ask for another guess.
	EndedRound bool
	// SaidNothing is set if all that came back was the prompt.
	SaidNothing bool
	// Before is what the earlier replies had left.
	Before game.Span
	// Forced is set if the replies left no other number.
	Forced   bool
	Exchange *Exchange

	normalized normalized
	replyAt    int // where the reply is in Exchange.Expected
}

func (g *Guess) wasPossible() bool { return g.Before.Contains(g.Number) }

// Words is the same for replies that differ only in numbers, names and spacing.
func (g *Guess) Words() string { return string(g.normalized) }

// reserveReply keeps a place for the reply that was expected, which settle names once the round has shown it.
func (g *Game) reserveReply() { g.expect("") }

func (g *Game) newRound(s game.Settings) *Round {
	r := &Round{Settings: s, Likely: s.Range, game: g, known: s.Range, InNewSecond: g.inNewSecond}
	g.inNewSecond = false
	g.Rounds = append(g.Rounds, r)
	return r
}

// Over reports whether the round has ended.
func (r *Round) Over() bool { return r.Outcome != Unfinished }

// Left is how many tries the assignment still allows.
func (r *Round) Left() int {
	if r.Tries == 0 {
		return math.MaxInt
	}
	return r.Tries - len(r.Guesses)
}

// UsualSecret is one that halving takes a few guesses to find.
func (r *Round) UsualSecret() int64 { return r.Range.Min + int64(r.Range.Width()/3) }

// Guess types a number that should be answered and counted.
func (r *Round) Guess(number int64) error {
	const longestRound = 2000
	g := r.game
	possible := r.Possible()
	guess, err := r.typeGuess(number, possible)
	if err != nil {
		return err
	}
	over, err := r.isOver(guess)
	if err != nil {
		return err
	}
	var crash *Problem
	if over {
		crash = r.readEnding(guess, possible)
	}
	if crash != nil && !crash.EndsRound {
		return crash
	}
	leavesNone := guess.Side == Above && number == possible.Min && number > r.Range.Min ||
		guess.Side == Below && number == possible.Max && number < r.Range.Max
	if r.Outcome == Lost && (guess.Forced || leavesNone) {
		// The last try was right: the fault is in the limit, not in the replies.
		guess.Side, guess.Forced = UnknownSide, true
	}
	if !g.a.GivesDirection() && guess.Side == UnknownSide && (!over || r.Outcome == Lost && !guess.Forced) {
		guess.Side = Missed
	}
	r.add(guess)
	if r.noSecretFits || len(r.Guesses) > longestRound {
		return r.contradiction()
	}
	if over {
		r.addToTotals()
	}
	g.reserveReply()
	if !over {
		guess.EndedRound = false
		g.player.wording.noteWrong(guess.normalized, UnknownSide)
		return g.awaitGuessPrompt(len(r.Guesses))
	}
	if r.Lost() && !g.a.GivesDirection() {
		r.believeLoss(guess.Exchange)
	}
	if r.Lost() {
		g.expect(game.SayLost)
	}
	g.endRound()
	r.settle()
	if crash != nil {
		return crash
	}
	return nil
}

func (r *Round) addToTotals() {
	r.game.values.AddRound(len(r.Guesses), r.Won())
	r.game.lostCount = r.game.lostCount || r.Outcome != Won && r.Outcome != Lost
}

// typeGuess reads what it can of the response without knowing whether the round goes on.
func (r *Round) typeGuess(number int64, possible game.Span) (*Guess, error) {
	g, w := r.game, r.game.player.wording
	e, err := g.Say(fmt.Sprint(number))
	if err != nil {
		return nil, err
	}
	g.values.Guess, g.values.Secret, g.values.Count = number, number, len(r.Guesses)+1
	guess := &Guess{Number: number, EndedRound: true, Reply: e.Text, Exchange: e, normalized: e.normalized}
	guess.Before, guess.Forced = possible, possible == game.Span{Min: number, Max: number}
	guess.Line = w.expectedReply(e.Text, e.normalized, &g.values)
	guess.Side = w.side(guess.Line, e.normalized)
	guess.SaidNothing = g.a.GivesDirection() && g.isBarePrompt(e)
	switch {
	case e.State != process.Waiting && e.State != process.Exited && guess.Side != OnTarget:
		return nil, g.problem(Stopped, "")
	case strings.TrimSpace(e.Text) == "" && e.State == process.Waiting:
		return nil, g.problem(NoReply, "")
	case guess.Line.Role() == game.Refuses:
		return nil, g.problem(Refused, "")
	}
	return guess, nil
}

// isBarePrompt reports whether a response is the prompt for a guess, and nothing more.
func (g *Game) isBarePrompt(e *Exchange) bool {
	prompt := g.values.Fill(g.a.Text[game.AskGuess])
	hasItsWords := e.normalized == g.player.wording.expected[game.AskGuess] &&
		(e.normalized != "" || WithoutNumbers(e.Text) == WithoutNumbers(prompt))
	return e.State == process.Waiting && hasItsWords && len(strings.Fields(e.Text)) == len(strings.Fields(prompt))
}

// TryInvalid types an answer that should get line, and then the same prompt, without being counted.
func (r *Round) TryInvalid(answer string, line game.Line) error {
	g, w := r.game, r.game.player.wording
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
	reply := w.expectedReply(e.Text, e.normalized, &g.values)
	isKnownReply := w.consult(func() bool {
		_, known := w.sides[e.normalized]
		return known
	})
	isRefusal := g.a.Text[line] != "" && strings.HasPrefix(e.Text, g.values.Fill(g.a.Text[line])) || g.isBarePrompt(e)
	if !isRefusal && (SideOf(reply) != UnknownSide || reply == "" && isKnownReply && e.normalized != "") {
		return g.problem(TookInvalid, line)
	}
	g.expect(line)
	g.values = before
	return g.awaitGuessPrompt(len(r.Guesses))
}

// settle names the reply expected for each guess, now that no more will be known, and keeps what the round taught.
func (r *Round) settle() {
	if r.isSettled {
		return
	}
	r.isSettled = true
	a, secret := r.game.a, r.Possible()
	if r.game.player.neverWins && r.Lost() {
		secret = r.tolerated()
	}
	for i, guess := range r.Guesses {
		e := guess.Exchange
		if !guess.EndedRound && !r.noSecretFits {
			r.game.player.wording.noteWrong(guess.normalized, guess.Side)
		}
		isUnknown := guess.Line == "" && (r.noSecretFits || guess.Side == UnknownSide && !r.Lost())
		if guess.replyAt >= len(e.Expected) || r.Outcome == EndedSomehow && guess.EndedRound || isUnknown {
			e.Expected = nil
			continue
		}
		line := guess.Line
		if guess.Side == OnTarget {
			line = a.ReplyLine(game.Correct, i+1)
		} else if line == "" {
			line = a.ReplyLine(r.likelyReply(guess), i+1)
			e.Expected[guess.replyAt].Uncertain = guess.Side == UnknownSide || a.Close > 0 && secret.Width() > 0
		}
		e.Expected[guess.replyAt].Line = line
		if r.game.lostCount && showsTotals(a.Text[line]) {
			e.Expected[guess.replyAt].Uncertain = true
		}
		for i := guess.replyAt; i < len(e.Expected); i++ {
			e.Expected[i].Secret, e.Expected[i].Tolerated = secret, r.tolerated()
		}
	}
	r.game.secret, r.game.tolerated = secret, r.tolerated()
}

// tolerated allows for faults that a lost round's true secret can expose, and that have their
// own checks: a right last try that was called wrong, and a secret just outside the range.
func (r *Round) tolerated() game.Span {
	span := r.Possible()
	if !r.Lost() || span.Min > span.Max {
		return span
	}
	if last := r.Guesses[len(r.Guesses)-1]; last.wasPossible() && r.game.a.GivesDirection() {
		span = game.Span{Min: min(span.Min, last.Number), Max: max(span.Max, last.Number)}
	}
	neverWins := r.game.player.neverWins // the secret is then unknown, so any of the guesses may have hit it
	if (span.Min == r.Range.Min || neverWins) && span.Min > math.MinInt64 {
		span.Min--
	}
	if (span.Max == r.Range.Max || neverWins) && span.Max < math.MaxInt64 {
		span.Max++
	}
	return span
}

// likelyReply picks the assignment's line with which a reworded reply is compared.
func (r *Round) likelyReply(guess *Guess) game.Reply {
	if secret, known := r.Secret(); known && guess.Number != secret {
		return r.game.a.NewRound(r.Range, secret).Guess(guess.Number).Reply
	}
	if !r.game.a.GivesDirection() {
		return game.Wrong
	}
	if guess.Side == Above {
		return game.TooHigh
	}
	return game.TooLow
}
