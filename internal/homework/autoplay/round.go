package autoplay

import (
	"math"

	"example.com/guessh/game"
)

// A Round is one secret, as far as the program's replies have shown it.
type Round struct {
	game.Settings
	Start      *Exchange // that asked for the first guess
	Guesses    []*Guess
	ByComputer bool
	// Refusals are the responses in which the program refused a guess that it should have answered.
	Refusals []*Exchange

	Outcome   Outcome
	SaidLost  bool // the last response had a line that could tell of the loss
	WasMisled bool // the computer got replies that fit no secret in the range
	// Likely is where to look first. It helps with a program that repeats its secret.
	Likely game.Span
	// InNewSecond is set if a program that seeds from the clock saw another second than in the round before.
	InNewSecond bool

	game         *Game
	known        game.Span      // by the replies whose side is known
	wasGuessed   map[int64]bool // of the range's numbers
	noSecretFits bool
	prompt       normalized // at which the program waits for an answer to its guess
	isSettled    bool
}

// An Outcome is how a round ended.
type Outcome int

const (
	Unfinished Outcome = iota
	Won
	Lost
	WonAndLost   // a faulty program may say both
	EndedSomehow // its last words could mean either
	Contradicted // we gave the program answers that fit no number
)

// Won reports whether the program said that the round was won.
func (r *Round) Won() bool { return r.Outcome == Won || r.Outcome == WonAndLost }

// Lost reports whether the program ended the round as lost.
func (r *Round) Lost() bool { return r.Outcome == Lost || r.Outcome == WonAndLost }

// A Guess is one counted guess.
type Guess struct {
	Number int64
	Side   Side      // as far as the reply can be believed
	Said   Side      // by the reply's words, if they are the assignment's or plain
	Line   game.Line // the assignment's reply that the program printed, if it did
	Reply  string    // as printed
	// LinesBefore is where a guess of the computer's stands, in a response that holds its whole round.
	LinesBefore int
	// EndedRound is set unless the program went on to ask for another guess.
	EndedRound bool
	// SaidNothing is set if all that came back was the prompt.
	SaidNothing bool
	// IsAlsoCalledWrong is set for a right guess whose response has a hint as well.
	IsAlsoCalledWrong bool
	// Before is what the earlier replies had left.
	Before game.Span
	// Forced is set for the last guess of a lost round, if the hints leave no other number for the secret.
	Forced   bool
	Exchange *Exchange

	normalized normalized
	replyAt    int // where the reply is in Exchange.Expected
}

// WasPossible reports whether the earlier replies had left the number.
func (g *Guess) WasPossible() bool { return g.Before.Contains(g.Number) }

// Words is the reply without its numbers, names and spacing.
func (g *Guess) Words() string { return string(g.normalized) }

// reserveReply keeps a place among the expected lines. settle fills it, since only the whole round may show which reply was
// due.
func (g *Game) reserveReply() { g.expect("") }

func (g *Game) newRound(s game.Settings) *Round {
	r := &Round{Settings: s, Likely: s.Range, InNewSecond: g.inNewSecond}
	r.game, r.Start, r.known, r.wasGuessed = g, g.last(), s.Range, map[int64]bool{}
	if last := g.player.lastSecret.Load(); last != nil && g.player.Counts() {
		r.Likely = game.Span{Min: *last, Max: *last}
	}
	g.inNewSecond = false
	g.Rounds = append(g.Rounds, r)
	return r
}

func (r *Round) Over() bool { return r.Outcome != Unfinished }

// EndsWith reports whether a guess is the last of a round that is over.
func (r *Round) EndsWith(guess *Guess) bool { return r.Over() && guess == r.Guesses[len(r.Guesses)-1] }

// Left is how many tries the assignment still allows.
func (r *Round) Left() int {
	if r.Tries == 0 {
		return math.MaxInt
	}
	return r.Tries - len(r.Guesses)
}

// UsualSecret is one that halving takes a few guesses to find.
func (r *Round) UsualSecret() int64 { return r.Range.Min + int64(r.Range.Width()/3) }

// settle runs once a round has ended or been left. It fills in the reply that was due for each guess, and learns the program's
// hints.
func (r *Round) settle() {
	if r.isSettled {
		return
	}
	r.isSettled = true
	a, secret, tolerated := r.game.a, r.Possible(), r.tolerated()
	if _, known := r.Secret(); !known && secret.Width() == 0 {
		secret = game.Span{Min: max(tolerated.Min, secret.Min-1), Max: min(tolerated.Max, secret.Max+1)}
	}
	isSecretSure := r.Won() && !r.game.player.habits.SecretMayMove
	for i, guess := range r.Guesses {
		e := guess.Exchange
		isAnEnd := guess.Number == r.Range.Min || guess.Number == r.Range.Max
		if !guess.EndedRound && !r.noSecretFits && (r.Won() || isAnEnd) {
			r.game.player.wording.noteWrong(guess.normalized, guess.Side)
		}
		if i == len(r.Guesses)-1 && r.Outcome == Lost && a.NoHintOnLastTry {
			guess.noteSecret(secret, tolerated) // the reply's place stays empty
			continue
		}
		isUnknown := guess.Line == "" && (r.noSecretFits || guess.SaidNothing || guess.Side == UnknownSide && !r.Lost())
		if guess.replyAt >= len(e.Expected) || r.Outcome == EndedSomehow && guess.EndedRound || isUnknown {
			e.Expected = nil
			continue
		}
		line := guess.Line
		if guess.Side == OnTarget {
			line = a.ReplyLine(game.Correct, i+1)
		} else if line == "" {
			line = a.ReplyLine(r.likelyReply(guess), i+1)
			isSideKnown := guess.Side == Below || guess.Side == Above || isSecretSure || !a.GivesDirection()
			e.Expected[guess.replyAt].IsSideUnknown = !isSideKnown
			e.Expected[guess.replyAt].Uncertain = !isSideKnown || a.Close > 0 && secret.Width() > 0
		}
		e.Expected[guess.replyAt].Line = line
		if r.game.lostCount && showsTotals(a.Text[line]) {
			e.Expected[guess.replyAt].Uncertain = true
		}
		guess.noteSecret(secret, tolerated)
	}
	r.game.secret, r.game.tolerated = secret, tolerated
}

// noteSecret gives the secret to the lines that are expected from the reply on.
func (g *Guess) noteSecret(secret, tolerated game.Span) {
	for i := g.replyAt; i < len(g.Exchange.Expected); i++ {
		g.Exchange.Expected[i].Secret, g.Exchange.Expected[i].Tolerated = secret, tolerated
	}
}

// tolerated is the numbers that a round's last line may name as the secret. It includes a right last try that was called wrong,
// a wrong guess that was called right, and a secret outside the range, since those faults have checks of their own.
func (r *Round) tolerated() game.Span {
	if r.Won() && r.game.player.habits.SecretMayMove {
		return r.Range
	}
	if !r.Lost() {
		return r.Possible()
	}
	span, last := r.Claimed(), r.Guesses[len(r.Guesses)-1]
	if !r.game.a.GivesDirection() { // only the line of the loss can show a secret just outside the range
		span = r.Possible()
		if span.Width() > 0 && r.Range.Min > math.MinInt64 && r.Range.Max < math.MaxInt64 {
			span = game.Span{Min: r.Range.Min - 1, Max: r.Range.Max + 1}
		}
	}
	if last.WasPossible() {
		span = game.Span{Min: min(span.Min, last.Number), Max: max(span.Max, last.Number)}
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
