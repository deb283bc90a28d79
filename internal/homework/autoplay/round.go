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

	Won, Lost bool // a faulty program may say both
	SaidLost  bool // the last response had a line that could tell of the loss
	Unclear   bool // it is over, but not known how
	// Contradicts is set for a round of the computer's whose replies fit no secret in the range.
	Contradicts bool
	// Likely is where to look first. It helps with a program that repeats its secret.
	Likely game.Span

	game      *Game
	known     game.Span // by the replies whose side is known
	confused  bool
	isSettled bool
}

// A Guess is one counted guess.
type Guess struct {
	Number int64
	Side   Side
	Own    game.Line // the assignment's reply that the program printed, if it did
	Reply  string    // as printed
	// Words is the same for replies that differ only in their numbers. It is empty if the guess ended the round.
	Words string
	// Forced is set if the replies left no other number.
	Forced   bool
	Exchange *Exchange

	wasPossible bool
	key         key
	due         int // where the reply is in Exchange.Due
}

func (g *Game) newRound(s game.Settings) *Round {
	r := &Round{Settings: s, Likely: s.Range, game: g, known: s.Range}
	g.Rounds = append(g.Rounds, r)
	return r
}

// Over reports whether the round has ended.
func (r *Round) Over() bool { return r.Won || r.Lost || r.Unclear }

// Left is how many tries the assignment still allows.
func (r *Round) Left() int {
	if r.Tries == 0 {
		return math.MaxInt
	}
	return r.Tries - len(r.Guesses)
}

// Finish makes the opening guesses, and then halves until the round is over.
func (r *Round) Finish(opening ...int64) (err error) {
	for err == nil && !r.Over() {
		guess := r.Next()
		if len(opening) > 0 {
			guess, opening = opening[0], opening[1:]
		}
		err = r.Guess(guess)
	}
	return err
}

// Guess types a number that should be answered and counted.
func (r *Round) Guess(number int64) error {
	const longestRound = 2000
	g, w := r.game, r.game.player.wording
	possible := r.Possible()
	e, err := g.Say(fmt.Sprint(number))
	if err != nil {
		return err
	}
	g.values.Guess, g.values.Secret, g.values.Count = number, number, len(r.Guesses)+1
	guess := &Guess{Number: number, Reply: e.Text, Exchange: e, Forced: possible == game.Span{Min: number, Max: number}, key: e.key}
	guess.Own = w.ownReply(e.Text, e.key, &g.values)
	guess.Side = w.side(guess.Own, e.key)
	switch {
	case e.State != process.Waiting && e.State != process.Exited && guess.Side != OnTarget:
		return g.problem(Stopped, game.SayTooLow, game.AskGuess)
	case strings.TrimSpace(e.Text) == "" && e.State == process.Waiting:
		return g.problem(NoReply, game.SayTooLow, game.AskGuess)
	case guess.Own == game.OutOfRange:
		return g.problem(Refused)
	}
	over, err := r.isOver(guess)
	if err == nil && over {
		err = r.readEnding(guess, possible)
	}
	if err != nil {
		return err
	}
	leavesNone := guess.Side == Above && number == possible.Min && number > r.Range.Min || guess.Side == Below && number == possible.Max && number < r.Range.Max
	if r.Lost && !r.Won && (guess.Forced || leavesNone) { // the last try was right: the fault is in the limit, not in the replies
		guess.Side, guess.Forced = UnknownSide, true
	}
	guess.wasPossible = possible.Contains(number)
	if r.add(guess); r.confused || len(r.Guesses) > longestRound {
		return r.contradiction()
	}
	if g.due(""); !over { // settle names the reply
		guess.Words = string(e.key)
		w.noteWrong(e.key, UnknownSide)
		return g.expectGuess(len(r.Guesses))
	}
	if r.Lost {
		g.due(game.SayLost)
	}
	g.endRound()
	r.settle()
	return nil
}

// Refusable types an answer that should get line, and then the same prompt, without being counted.
// It reports whether the program took it for a guess instead.
func (r *Round) Refusable(answer string, line game.Line) (tookIt bool, err error) {
	g, w := r.game, r.game.player.wording
	e, err := g.Say(answer)
	if err != nil {
		return false, err
	} else if e.State != process.Waiting {
		return false, g.problem(Stopped, line)
	}
	before := g.values
	if number, err := strconv.ParseInt(answer, 10, 64); err == nil {
		g.values.Guess = number
	}
	own := w.ownReply(e.Text, e.key, &g.values)
	isReply := w.consult(func() bool { _, known := w.sides[e.key]; return known })
	isOwnRefusal := g.a.Text[line] != "" && strings.HasPrefix(e.Text, g.values.Fill(g.a.Text[line]))
	if !isOwnRefusal && (SideOf(own) != UnknownSide || own == "" && isReply && e.key != "") {
		return true, nil
	}
	g.due(line)
	g.values = before
	return false, g.expectGuess(len(r.Guesses))
}

// settle names the reply that was due to each guess, now that no more will be known, and keeps what the round taught.
func (r *Round) settle() {
	if r.isSettled {
		return
	}
	r.isSettled = true
	a, secret := r.game.a, r.Possible()
	for i, guess := range r.Guesses {
		e := guess.Exchange
		if guess.Words != "" && !r.confused {
			r.game.player.wording.noteWrong(guess.key, guess.Side)
		}
		if guess.due >= len(e.Due) || r.Unclear && guess.Words == "" || guess.Own == "" && (r.confused || guess.Side == UnknownSide && !r.Lost) {
			e.Due = nil
			continue
		}
		line := guess.Own
		if guess.Side == OnTarget {
			line = a.ReplyLine(game.Correct, i+1)
		} else if line == "" {
			line = a.ReplyLine(r.likelyReply(guess), i+1)
			e.Due[guess.due].Uncertain = guess.Side == UnknownSide || a.Close > 0 && secret.Width() > 0
		}
		e.Due[guess.due].Line = line
		for i := guess.due; i < len(e.Due); i++ {
			e.Due[i].Secret, e.Due[i].Tolerated = secret, r.tolerated()
		}
	}
	r.game.secret, r.game.tolerated = secret, r.tolerated()
}

// tolerated allows for faults that a lost round's true secret can expose, and that have their
// own checks: a right last try that was called wrong, and a secret just outside the range.
func (r *Round) tolerated() game.Span {
	span := r.Possible()
	if !r.Lost || span.Min > span.Max {
		return span
	}
	if last := r.Guesses[len(r.Guesses)-1]; last.wasPossible {
		span = game.Span{Min: min(span.Min, last.Number), Max: max(span.Max, last.Number)}
	}
	if span.Min == r.Range.Min && span.Min > math.MinInt64 {
		span.Min--
	}
	if span.Max == r.Range.Max && span.Max < math.MaxInt64 {
		span.Max++
	}
	return span
}

// likelyReply picks the line to hold a reworded reply against.
func (r *Round) likelyReply(guess *Guess) game.Reply {
	if secret, known := r.Secret(); known && guess.Number != secret {
		return r.game.a.NewRound(r.Range, secret).Guess(guess.Number).Reply
	}
	if guess.Side == Above {
		return game.TooHigh
	}
	return game.TooLow
}
