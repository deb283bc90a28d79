package autoplay

import (
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// This file reads the response to a guess in two steps: isOver says whether the round has ended, and readEnding how.
// Both know a loss by tellsOfLoss alone.

// isOver tells a response that ends the round from one that asks for another guess.
func (r *Round) isOver(guess *Guess) (bool, error) {
	e, w := guess.Exchange, r.game.player.wording
	left, last := r.Left()-1, e.normalized.lastLine()
	isAgain := e.normalized.endsWith(w.expected[game.AskAgain]) || e.normalized.endsWith(w.expected[game.FirstMenu])
	isGuessPrompt := e.normalized.endsWith(w.expected[game.AskGuess])
	switch {
	case e.State != process.Waiting || guess.Side == OnTarget || r.tellsOfLoss(e):
		return true, nil
	case isAgain && isGuessPrompt: // the two prompts read alike, so the reply must decide
	case isAgain:
		return true, nil
	case w.consult(func() bool { _, wrong := w.sides[e.normalized]; return wrong }):
		return false, nil
	case w.consult(func() bool { return w.endings[e.normalized] }):
		return true, nil
	case last.isDistinctive() && (isGuessPrompt || w.consult(func() bool { return w.guessPrompts[last] })):
		return false, nil
	}
	switch {
	case left == 0 || left < 0 && guess.Side == UnknownSide:
		return true, nil
	case guess.Side != UnknownSide:
		return false, nil
	}
	return false, r.repeat(guess)
}

// repeat makes the same guess again. After a wrong one that gets the same reply; after the round's end, something else.
func (r *Round) repeat(guess *Guess) error {
	again, err := r.game.Say(fmt.Sprint(guess.Number))
	if err != nil {
		return err
	}
	goesOn := again.State == process.Waiting || r.Left() == 2 // then that was the last try
	w := r.game.player.wording
	isSameReply := again.normalized.beginsLike(guess.normalized) || again.normalized.startsWith(guess.normalized.firstLine())
	if goesOn && isSameReply {
		w.noteWrong(guess.normalized, UnknownSide)
	} else {
		w.update(func() { w.endings[guess.normalized] = true })
	}
	return errExperiment
}

// tellsOfLoss reports whether a response says that the round is lost, in the assignment's words or in the program's own.
func (r *Round) tellsOfLoss(e *Exchange) bool {
	return r.Tries > 0 && (r.hasLostLine(e) || r.hasLearnedLostLines(e))
}

// hasLostLine looks for the assignment's line, unless an ordinary reply has that too.
func (r *Round) hasLostLine(e *Exchange) bool {
	w := r.game.player.wording
	lost := w.expected[game.SayLost]
	isInAReply := slices.ContainsFunc(replyLines, func(line game.Line) bool { return w.expected[line].hasLines(lost, true) })
	isWholeLine := strings.HasSuffix(r.game.a.Text[game.SayLost], "\n")
	return !isInAReply && e.normalized.hasLines(lost, isWholeLine)
}

// hasLearnedLostLines looks for the lines that every lost round has had, and that no win has.
func (r *Round) hasLearnedLostLines(e *Exchange) bool {
	w := r.game.player.wording
	return w.consult(func() bool {
		lines := slices.DeleteFunc(slices.Clone(w.lostLines), func(line normalized) bool { return w.wrongLines[line] })
		knowsWins := len(w.wins) > 0 || r.Tries == 1
		isLateEnough := r.Left() <= max(w.leftAtLoss, 1)
		if len(lines) == 0 || !knowsWins || !isLateEnough || w.wins[e.normalized] {
			return false
		}
		lacksOne := slices.ContainsFunc(lines, func(line normalized) bool { return !e.normalized.hasLines(line, true) })
		return !lacksOne && !w.anyWin(func(win normalized) bool { return win.hasLines(lines[0], true) })
	})
}

// readEnding tells a win from a loss, and from a program that has stopped.
func (r *Round) readEnding(guess *Guess, possible game.Span) *Problem {
	e, w := guess.Exchange, r.game.player.wording
	toldOfLoss, isWrong := r.tellsOfLoss(e), guess.Side.IsWrong()
	if guess.Side == UnknownSide {
		guess.Side, isWrong = w.sideOfOpening(e.normalized, r.Guesses)
	}
	if len(r.game.a.Levels) > 0 && guess.Side == UnknownSide && w.beginsLikeWin(e.normalized) {
		// The line names the level. It was first seen in a lost round, and so was mistaken for the line of a loss.
		toldOfLoss = false
	}
	crashed := e.hasCrashed()
	leftInSilence := e.State == process.Exited && strings.TrimSpace(e.Text) == ""
	isRepeat := r.wasGuessed(guess.Number)
	cannotWin := isWrong || !possible.Contains(guess.Number) || isRepeat
	mayBeSilentLoss := e.Exit.Clean() && (cannotWin || r.isAtLimit())
	saysWon := e.normalized.hasLines(w.expected[game.SayCorrect], false)
	switch {
	case guess.Side == OnTarget:
		r.Outcome = Won
		if toldOfLoss && w.expected[game.SayLost] != "" && e.normalized.hasLines(w.expected[game.SayLost], false) {
			r.Outcome = WonAndLost
		}
	case toldOfLoss:
		r.Outcome, r.SaidLost = Lost, true
	case crashed && r.readCrash(guess, cannotWin):
		crash := r.game.problem(Stopped, "")
		crash.EndsRound = true
		return crash
	case cannotWin && r.Tries == 0 && (saysWon || e.State == process.Waiting):
		return r.game.problem(EndsOnAMiss, "")
	case crashed, cannotWin && r.Tries == 0, leftInSilence && !mayBeSilentLoss:
		return r.game.problem(Stopped, "")
	case cannotWin || leftInSilence:
		r.Outcome, r.SaidLost = Lost, w.mayHaveSaid(game.SayLost, e)
		w.noteLoss(w.newLines(e), r.Left())
	case r.mayBeLastTry() && !guess.Forced && !w.beginsLikeWin(e.normalized):
		r.Outcome = EndedSomehow
	default:
		r.Outcome, guess.Side = Won, OnTarget
		w.update(func() { w.wins[e.normalized] = true })
	}
	return nil
}

// readCrash reports whether a crash came as the round was ending, and if so sets how it ended.
// A program that can answer both kinds of wrong guess is taken to have crashed on the right one.
func (r *Round) readCrash(guess *Guess, cannotWin bool) bool {
	canAnswer := func(side Side) bool {
		return r.game.player.wording.hasHeard(side) || slices.ContainsFunc(r.Guesses, func(g *Guess) bool {
			return g.Side == side
		})
	}
	switch {
	case r.Left() == 1 && cannotWin:
		r.Outcome = Lost
	case r.Left() == 1 && !guess.Forced:
		r.Outcome = EndedSomehow
	case !cannotWin && (canAnswer(Below) && canAnswer(Above) || canAnswer(Missed)):
		r.Outcome, guess.Side = Won, OnTarget
	}
	return r.Over()
}

// isAtLimit reports whether this try is the assignment's last, or the one at which the program has been seen to stop.
func (r *Round) isAtLimit() bool {
	w := r.game.player.wording
	return r.Left() == 1 || r.Tries > 0 && w.consult(func() bool { return w.sawLoss && w.leftAtLoss == r.Left() })
}

// mayBeLastTry also allows for a limit that is one too low, until a loss has shown the program's.
func (r *Round) mayBeLastTry() bool {
	w := r.game.player.wording
	if r.Tries == 1 && w.consult(func() bool { return len(w.lostLines) > 0 }) {
		return false // the words of a loss are known, and did not come
	}
	return r.isAtLimit() || r.Left() == 2 && w.consult(func() bool { return !w.sawLoss })
}
