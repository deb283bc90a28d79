package autoplay

import (
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// This file is for a response to a guess that is not exact. isOver says whether the round has ended, and readEnding how.

// isOver tells a response that ends the round from one that asks for another guess.
func (r *Round) isOver(guess *Guess) (bool, error) {
	e, w := guess.Exchange, r.game.player.wording
	offersAgain := w.endsIn(e, game.AskAgain) || w.endsIn(e, game.FirstMenu)
	isOnlyReply := r.Left() == 1 && len(e.normalized.lines()) < 2 && !w.isBarePrompt(e.Text) && !guess.SaidNothing
	asksForGuess := w.endsIn(e, game.AskGuess) || w.isGuessPrompt(e.normalized.lastLine()) && !isOnlyReply
	switch {
	case e.State != process.Waiting, guess.Side == OnTarget, w.hasLine(e, game.SayLost), r.game.player.habits.StopsAtFirstGuess:
		return true, nil
	case offersAgain && !asksForGuess, w.isEnding(r.situation(guess)):
		return true, nil
	case offersAgain: // the offer and the prompt for a guess read alike
		return r.Left() == 1, nil
	case asksForGuess && e.normalized.lastLine().isDistinctive(), w.isWrong(r.situation(guess)):
		return false, nil
	}
	return false, r.repeat(guess)
}

// situation is the key under which a response is remembered. The last try has keys of its own, since a program with no prompts
// may print the same hint whether or not the round goes on.
func (r *Round) situation(guess *Guess) normalized {
	if r.Left() == 1 {
		return guess.normalized + "\n(last try)"
	}
	return guess.normalized
}

// repeat types the same guess again, to learn whether a response ended the round. If it did not, the second guess gets a reply
// like the first. The game is spoilt either way.
func (r *Round) repeat(guess *Guess) error {
	again, err := r.game.Say(fmt.Sprint(guess.Number))
	if err != nil {
		return err
	}
	if again.State == process.Silent {
		return r.game.problem(Stopped, "")
	}
	w := r.game.player.wording
	first, second := guess.normalized, again.normalized
	isAnswered := second.beginsLike(first) || second.startsWith(first.firstLine())
	if again.State != process.Waiting { // "You won 1 of 1" begins like "You won", and is the goodbye
		endsInOtherPrompt := len(first.lines()) > 1 && !w.isGuessPrompt(first.lastLine())
		isAnswered = isAnswered && second != "" && (!endsInOtherPrompt || second.firstLine() == first.firstLine())
	}
	mayBeNewRound := r.Left() == 1 && (r.game.a.Has(game.AskAgain) || again.State != process.Waiting)
	if isAnswered || (w.isWrong(first) || w.isWrong(second)) && !mayBeNewRound {
		w.noteWrong(r.situation(guess), UnknownSide)
	} else {
		w.noteEnding(r.situation(guess))
	}
	return errExperiment
}

// readEnding sets the outcome of a round that is over. It returns a problem if the program stopped instead of ending it.
func (r *Round) readEnding(guess *Guess) *Problem {
	e, w := guess.Exchange, r.game.player.wording
	if guess.Side == UnknownSide {
		guess.Side = w.sideOfOpening(e.normalized, r.Guesses)
	}
	var isSure bool
	r.Outcome, isSure = r.outcomeOf(guess)
	isSilent := strings.TrimSpace(e.Text) == ""
	breaksDown := e.hasCrashed() || e.State == process.Flooding && guess.Side != OnTarget
	switch {
	case breaksDown && !r.mayEndHere(guess), isSilent && !breaksDown && r.Outcome != Lost && !r.mayBeLastTry():
		r.Outcome = Unfinished
		return r.game.problem(Stopped, "")
	case r.Won():
		guess.IsAlsoCalledWrong = w.sideOfOpening(e.normalized, r.Guesses).IsWrong()
		guess.Side = OnTarget
	}
	if isSure {
		w.noteOutcome(r, endingWords(e))
	}
	if breaksDown {
		r.SaidLost = r.Lost() && w.hasLine(e, game.SayLost)
		crash := r.game.problem(Stopped, "")
		crash.EndsRound = true
		return crash
	}
	r.SaidLost = r.Lost() && w.mayHaveSaid(game.SayLost, e)
	return nil
}

// endingWords is a response's words, with a line added for a crash or a silence. A program may crash only when it wins, say.
func endingWords(e *Exchange) normalized {
	switch {
	case e.hasCrashed():
		return e.normalized + "\n(crash)"
	case e.normalized == "":
		return "(silence)"
	default:
		return e.normalized
	}
}

// outcomeOf goes by the assignment's words, then by reasoning, and last by the words that earlier endings had.
// The program's words are learned only from an outcome that is sure.
func (r *Round) outcomeOf(guess *Guess) (outcome Outcome, isSure bool) {
	e, w := guess.Exchange, r.game.player.wording
	saysWon := guess.Side == OnTarget || w.hasLine(e, game.SayCorrect)
	mayBeInWin := w.expected[game.SayCorrect].hasLines(w.expected[game.SayLost], true) // "Game over." may end either
	saysLost := w.hasLine(e, game.SayLost) && (saysWon || !mayBeInWin || guess.Side.IsWrong())
	cannotWin := !guess.WasPossible() && r.Range.Contains(guess.Number) || r.wasGuessed[guess.Number]
	cannotWin = cannotWin && !r.game.player.habits.SecretMayMove
	byWords := w.outcomeLike(r.Level, endingWords(e))
	switch {
	case r.Tries == 1 && w.winReadsLikeLoss():
		return r.outcomeByNumbers(e), false
	case saysLost && (saysWon || byWords == Won && !cannotWin && w.hasLostAt(r)):
		return WonAndLost, false
	case saysWon:
		return Won, !r.mayBeLastTry()
	case saysLost, cannotWin && (byWords != Won || r.Left() == 1):
		return Lost, true
	case byWords != Unfinished:
		return byWords, false
	case r.Tries == 1 || r.game.player.habits.StopsAtFirstGuess:
		return r.outcomeOfOnlyGuess(guess), false
	case !r.mayBeLastTry():
		return Won, true
	case guess.Side.IsWrong():
		return Lost, false
	default:
		return EndedSomehow, false
	}
}

// outcomeOfOnlyGuess is for a round of one guess. The commonest responses, which the survey has learned, are the losses.
func (r *Round) outcomeOfOnlyGuess(guess *Guess) Outcome {
	switch {
	case guess.Side.IsWrong() || r.game.player.wording.isWrong(guess.normalized):
		return Lost
	case r.game.a.Close > 0 || len(r.game.player.habits.sides) == 0 && !r.game.player.wording.hasLostAt(r):
		return EndedSomehow
	default:
		return Won
	}
}

// outcomeByNumbers is for an assignment such as "I held 7. The gap is 0.", where only the numbers tell a win.
func (r *Round) outcomeByNumbers(e *Exchange) Outcome {
	g := r.game
	win := g.readingOfEnd(g.a.ReplyLine(game.Correct, 1), Won, g.values)
	wanted, shown := Numbers(win.reply), Numbers(e.Text)
	if len(shown) >= len(wanted) && slices.Equal(shown[:len(wanted)], wanted) {
		return Won
	}
	return Lost
}

// mayEndHere reports whether a crash may have come as the round was ending.
// A program that can answer every kind of wrong guess, and gives this one no hint, is taken to have crashed on the right one.
func (r *Round) mayEndHere(guess *Guess) bool {
	w := r.game.player.wording
	answersEveryMiss := w.hasHeard(Below) && w.hasHeard(Above) || w.hasHeard(Missed)
	return r.Left() == 1 || guess.Side == OnTarget || answersEveryMiss && !guess.Side.IsWrong()
}

// mayBeLastTry reports whether this guess is the assignment's last try, or one at which the program has ended a round before.
func (r *Round) mayBeLastTry() bool {
	return r.Left() == 1 || r.game.player.habits.StopsAtFirstGuess || r.game.player.wording.hasLostAt(r)
}
