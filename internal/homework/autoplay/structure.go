package autoplay

import (
	"fmt"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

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
	if isSecondTry { // the first try's guess may have been the secret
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
