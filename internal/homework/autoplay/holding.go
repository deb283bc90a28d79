package autoplay

import (
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// This file plays the other seat, for an assignment in which the program guesses.

// A Judge answers the program's guess. possible is what its earlier answers have left.
type Judge func(guess int64, possible game.Span) game.Reply

// Holding is the judge that tells the truth about a secret.
func Holding(secret int64) Judge {
	return func(guess int64, _ game.Span) game.Reply {
		switch {
		case guess < secret:
			return game.TooLow
		case guess > secret:
			return game.TooHigh
		default:
			return game.Correct
		}
	}
}

// Always is the judge that gives one reply, true or not.
func Always(reply game.Reply) Judge { return func(int64, game.Span) game.Reply { return reply } }

// resisting is the judge that makes a search as long as it can be. On the last try it denies even the only number left, if the
// assignment has a line for a loss or a contradiction.
func (r *Round) resisting(guess int64, possible game.Span) game.Reply {
	mayLie := r.Left() == 1 && (r.game.a.Has(game.SayLost) || r.game.a.Has(game.Contradiction))
	switch {
	case possible.Width() == 0 && guess == possible.Min && !mayLie:
		return game.Correct
	case guess <= possible.Min+int64(possible.Width()/2):
		return game.TooLow
	default:
		return game.TooHigh
	}
}

// longestSearch is how many guesses a program gets before it is taken never to end.
const longestSearch = 150

// Answer has a judge answer the program's guesses until the round is over.
func (r *Round) Answer(judge Judge) (err error) {
	for err == nil && !r.Over() {
		err = r.AnswerOnce(judge)
	}
	return err
}

// AnswerOnce answers the guess that the program is waiting on.
func (r *Round) AnswerOnce(judge Judge) error {
	g := r.game
	guess := &Guess{Number: g.values.Guess, Before: r.known}
	reply := judge(guess.Number, r.known)
	e, err := g.answer(game.AskReply, g.a.ReplyWords().For(reply))
	if err != nil {
		return err
	}
	guess.Side, guess.Exchange = sideOf(reply), e
	r.Guesses = append(r.Guesses, guess)
	r.known = guess.Narrow(r.known)
	g.values.Count++
	if r.known.Min <= r.known.Max {
		g.values.Possible = r.known
	}
	switch {
	case reply == game.Correct:
		g.values.Secret, g.secret, g.tolerated = guess.Number, r.known, r.known
		return r.endWith(Won, g.a.ReplyLine(reply, len(r.Guesses)))
	case r.known.Min > r.known.Max && g.a.Has(game.Contradiction):
		return r.endWith(Contradicted, game.Contradiction)
	case r.Left() == 0:
		return r.endWith(Lost, game.SayLost)
	}
	return r.awaitNextGuess()
}

// endWith expects the round's last line. A program that guesses on instead leaves the round unfinished.
func (r *Round) endWith(outcome Outcome, line game.Line) error {
	g, e := r.game, r.game.last()
	isAtAgain := e.normalized.endsWith(g.player.wording.expected[game.AskAgain])
	_, namesGuess := g.shownGuess()
	guessesOn := e.normalized.lastLine().isDistinctive() && e.normalized.lastLine() == r.prompt && namesGuess
	switch {
	case e.State == process.Waiting && guessesOn && !isAtAgain:
		return g.problem(GuessesOn, line)
	case e.State != process.Waiting && e.State != process.Exited, e.hasCrashed():
		return g.problem(Stopped, line)
	}
	r.Outcome = outcome
	r.SaidLost = g.player.wording.mayHaveSaid(line, e)
	g.values.AddRound(len(r.Guesses), outcome == Won)
	g.expect(line)
	g.endRound()
	return nil
}

func (r *Round) awaitNextGuess() error {
	g, e := r.game, r.game.last()
	hasEnded := e.ExitedCleanly() || e.normalized.endsWith(g.player.wording.expected[game.AskAgain]) &&
		e.normalized.lastLine() != r.prompt
	if hasEnded && r.known.Width() == 0 && slices.Contains(Numbers(e.Text), r.known.Min) {
		r.Outcome = EndedSomehow // it names the last number without asking
		g.lostCount = true
		g.endRound()
		e.Expected = nil
		return nil
	}
	last := r.Guesses[len(r.Guesses)-1].Number
	isStuck := len(r.Guesses) > 2 && r.Guesses[len(r.Guesses)-2].Number == last && r.Guesses[len(r.Guesses)-3].Number == last
	if hasEnded || isStuck || len(r.Guesses) == longestSearch {
		problem := g.problem(NeverFinds, "")
		problem.EndsRound = true
		return problem
	}
	return r.readGuess()
}

// readGuess takes in the guess that the last response names.
func (r *Round) readGuess() error {
	g := r.game
	if g.last().State != process.Waiting {
		return g.problem(Stopped, "")
	}
	guess, found := g.shownGuess()
	if !found {
		return g.problem(NoComputerGuess, "")
	}
	g.values.Guess, r.prompt = guess, g.last().normalized.lastLine()
	g.expect(game.ComputerGuess)
	g.expect(game.AskReply)
	return nil
}

// TryInvalidReply types a word that should get bad_answer, and then the same guess.
func (r *Round) TryInvalidReply(word string) error {
	g, before := r.game, r.game.values.Guess
	e, err := g.Say(word)
	if err != nil {
		return err
	}
	if guess, found := g.shownGuess(); e.State != process.Waiting ||
		found && guess != before && e.normalized.lastLine() == r.prompt {
		return g.problem(TookInvalid, game.BadAnswer)
	}
	g.expect(game.BadAnswer)
	g.expect(game.ComputerGuess)
	g.expect(game.AskReply)
	return nil
}

// shownGuess picks the guess from a response's numbers, counting from the end, where the question is.
// In the program's own words it is taken to be the last.
func (g *Game) shownGuess() (guess int64, found bool) {
	const marker = 987654321
	values := g.values
	values.Guess = marker
	question := values.Fill(g.a.Text[game.ComputerGuess] + g.a.Text[game.AskReply])

	e := g.last()
	numbers := Numbers(e.Text)
	fromEnd := 1
	if e.normalized.endsWith(normalize(question)) {
		expected := Numbers(question)
		fromEnd = len(expected) - slices.Index(expected, marker)
	} else {
		e.hasUnplacedNumbers = len(numbers) > 1
	}
	if fromEnd > len(numbers) {
		return 0, false
	}
	return numbers[len(numbers)-fromEnd], true
}

// IsGuessInDoubt reports whether a response asks about the program's guess in words of its own, with other numbers beside it.
func (e *Exchange) IsGuessInDoubt() bool {
	asksForReply := len(e.Expected) > 0 && e.Expected[len(e.Expected)-1].Line == game.AskReply
	return asksForReply && e.hasUnplacedNumbers
}
