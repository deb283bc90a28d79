package autoplay

import (
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// isOver tells a response that ends the round from one that asks for another guess.
func (r *Round) isOver(guess *Guess) (bool, error) {
	e, w := guess.Exchange, r.game.player.wording
	left, last := r.Left()-1, e.normalized.lastLine()
	isAgain := e.normalized.endsWith(w.expected[game.AskAgain]) || e.normalized.endsWith(w.expected[game.FirstMenu])
	isGuessPrompt := e.normalized.endsWith(w.expected[game.AskGuess])
	switch {
	case e.State != process.Waiting || guess.Side == OnTarget || r.tellsOfLoss(e):
		return true, nil
	case isAgain && isGuessPrompt: // they read alike, so the prompt says nothing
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

func (r *Round) tellsOfLoss(e *Exchange) bool {
	w := r.game.player.wording
	if r.Tries == 0 {
		return false
	}
	expected := w.expected[game.SayLost]
	isInAReply := slices.ContainsFunc(replyLines, func(line game.Line) bool { return w.expected[line].hasLines(expected, true) })
	if e.normalized.hasLines(expected, strings.HasSuffix(r.game.a.Text[game.SayLost], "\n")) && !isInAReply {
		return true
	}
	return w.consult(func() bool {
		lines := slices.DeleteFunc(slices.Clone(w.lostLines), func(line normalized) bool { return w.wrongLines[line] })
		return len(lines) > 0 && (len(w.wins) > 0 || r.Tries == 1) && !w.wins[e.normalized] && r.Left() <= max(w.leftAtLoss, 1) &&
			!slices.ContainsFunc(lines, func(line normalized) bool { return !e.normalized.hasLines(line, true) }) &&
			!w.anyWin(func(win normalized) bool { return win.hasLines(lines[0], true) })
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
		toldOfLoss = false // a line that names the level was new at a loss, and so was taken to tell of it
	}
	crashed := e.hasCrashed()
	leftInSilence := e.State == process.Exited && strings.TrimSpace(e.Text) == ""
	isRepeat := r.wasGuessed(guess.Number)
	cannotWin := isWrong || !possible.Contains(guess.Number) || isRepeat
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
	case crashed, cannotWin && r.Tries == 0, leftInSilence && !(e.Exit.Clean() && (cannotWin || r.isAtLimit())):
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
		return false // a loss would have been known by its words
	}
	return r.isAtLimit() || r.Left() == 2 && w.consult(func() bool { return !w.sawLoss })
}

// testStructure finds out, once, whether a program with prompts of its own takes guesses where the assignment does.
func (g *Game) testStructure(s game.Settings) error {
	w := g.player.wording
	allExpected := !slices.ContainsFunc(g.Exchanges, func(e *Exchange) bool { return !w.endsInExpectedPrompt(e.normalized) })
	isTooShort := s.Tries > 0 && s.Tries < 3 || s.Range.Width() < 2
	if allExpected || len(g.Rounds) > 0 || isTooShort || w.consult(func() bool { return w.structure >= structureFits }) {
		return nil
	}
	start, setUp := g.last(), slices.Clone(g.Exchanges[1:])
	first, other := s.Range.Min, s.Range.Max
	isSecondTry := w.consult(func() bool { return w.structure == structureTriedOnce })
	if isSecondTry { // the first may have hit the secret
		first, other = other, first
	}
	var responses []*Exchange
	for _, guess := range []int64{first, first, other} {
		e, err := g.Say(fmt.Sprint(guess))
		if err != nil {
			return err
		}
		responses = append(responses, e)
		if e.State != process.Waiting {
			break
		}
	}
	takesGuesses, tookEarlier := repliesAlike(start, responses), slices.ContainsFunc(setUp, func(e *Exchange) bool {
		return e.normalized != "" && slices.ContainsFunc(responses, e.ReadsLike)
	})
	prompt := g.Exchanges[0].normalized.lastLine()
	if g.a.Has(game.FirstMenu) && !g.player.KnowsAnyLine() && prompt.isDistinctive() {
		tookEarlier = tookEarlier || responses[0].normalized.lastLine() == prompt // what should be a menu asks for a guess
	}
	last := responses[len(responses)-1]
	misbehaves := last.State != process.Waiting && !last.ExitedCleanly() || responses[0].normalized == ""
	isAllUnknown := !g.player.KnowsAnyLine() && w.expectedReplyIn(responses[0].normalized) == ""
	switch {
	case tookEarlier || isSecondTry && !takesGuesses && !misbehaves && isAllUnknown:
		return &Problem{Kind: OtherAssignment, Exchange: g.Exchanges[0]}
	case takesGuesses:
		w.update(func() { w.structure = structureFits })
	case misbehaves || isSecondTry: // ordinary play will show what is wrong
		w.update(func() { w.structure = structureDiffers })
	default:
		w.update(func() { w.structure = structureTriedOnce })
	}
	return errExperiment
}

// repliesAlike reports whether the same guess got the same reply twice, or at least the first prompt again.
func repliesAlike(start *Exchange, responses []*Exchange) bool {
	if len(responses) < 2 || responses[1].State != process.Waiting {
		return false
	}
	a, b, prompt := responses[0].normalized, responses[1].normalized, start.normalized.lastLine()
	return a.beginsLike(b) || a.lastLine() == prompt && b.lastLine() == prompt
}
