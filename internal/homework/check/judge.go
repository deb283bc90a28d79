package check

import (
	"slices"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// A judgement reads one game's record. It plays nothing.
type judgement struct {
	findings
	a       *game.Assignment
	marking rubric.Marking
	game    *autoplay.Game
}

func judge(g *autoplay.Game, marking rubric.Marking, timeout time.Duration) findings {
	j := &judgement{findings: findings{seen: evidence{}}, a: g.Assignment(), marking: marking, game: g}
	if g.Problem != nil {
		j.problem(g.Problem, timeout)
		if g.Problem.Kind == autoplay.OtherAssignment {
			return j.findings
		}
	}
	j.exchanges()
	for i, r := range g.Rounds {
		if len(r.Guesses) > 0 {
			j.round(r, i)
		}
	}
	j.secretsOfRounds()
	if g.Ending != nil {
		j.ending(g.Ending)
	}
	return j.findings
}

// failOnce keeps only the first failure of its kind in a game.
func (j *judgement) failOnce(found failure) {
	if !slices.ContainsFunc(j.failures, func(known failure) bool { return known.fault == found.fault }) {
		j.fail(found)
	}
}

func valuesOf(r *autoplay.Round) game.Values {
	return game.Values{Range: r.Range, Tries: r.Tries, Count: len(r.Guesses)}
}

func lastGuess(r *autoplay.Round) *autoplay.Guess { return r.Guesses[len(r.Guesses)-1] }

// againCheck is the one that covers what follows a round.
func againCheck(a *game.Assignment) rubric.Name {
	if a.Has(game.FirstMenu) {
		return rubric.Menus
	}
	return rubric.PlayAgain
}

func (j *judgement) round(r *autoplay.Round, earlierRounds int) {
	p := j.game.Problem
	isSound := p == nil || p.Round != r || p.EndsRound || r.Over() && p.Exchange != lastGuess(r).Exchange
	switch {
	case j.a.ComputerGuesses:
		j.heldRound(r)
	case r.ByComputer:
		j.computerRound(r, isSound)
	default:
		j.guessedRound(r, isSound)
	}
	if !isSound || !r.Over() {
		return
	}
	j.offersAnotherRound(r)
	if r.ByComputer && !j.a.ComputerGuesses {
		return
	}
	j.seen.see(r.Level, wholeRound, laterGuess)
	j.seen.see(r.Level, only(len(r.Guesses) > 1, longRound)...)
	j.seen.see(r.Level, only(earlierRounds > 0, secondRound)...)
	j.seeNumbers(r)
	j.seeOutcome(r)
}

// seeNumbers notes the ranges and guesses that a whole round has coped with.
func (j *judgement) seeNumbers(r *autoplay.Round) {
	see := func(isSo bool, s sight) { j.seen.see(r.Level, only(isSo, s)...) }
	see(true, rangeOfSize(r.Range.Width()+1))
	see(r.Range.Max < 0, allNegative)
	see(r.Range.Min < 0 && r.Range.Max > 0, acrossZero)
	see(r.Won() && r.Range.Width() == 0, oneNumberWin)
	see(r.Won() && lastGuess(r).Number == 0, zeroSecret)
	for _, guess := range r.Guesses {
		see(guess.Number == 0 && r.Range.Width() > 0, zeroGuess)
		see(guess.Number < r.Range.Min, guessBelow)
		see(guess.Number == r.Range.Min, guessAtMin)
		see(guess.Number == r.Range.Max, guessAtMax)
		see(guess.Number > r.Range.Max, guessAbove)
	}
}

func (j *judgement) seeOutcome(r *autoplay.Round) {
	see := func(isSo bool, s sight) { j.seen.see(r.Level, only(isSo, s)...) }
	see(r.Won(), win)
	see(r.Won() && len(r.Guesses) > 1, laterWin)
	see(r.Won() && r.Left() > 0, earlyWin)
	see(r.Won() && r.Left() == 0, lastTryWin)
	see(r.Outcome == autoplay.Lost && r.Left() == 0, lossAtLimit)
	see(r.Outcome == autoplay.Lost && r.SaidLost, lossTold)
}

var sideSights = map[autoplay.Side]sight{autoplay.Below: lowGuess, autoplay.Above: highGuess, autoplay.Missed: wrongGuess}

// guessedRound judges a round in which we made the guesses.
func (j *judgement) guessedRound(r *autoplay.Round, isSound bool) {
	for _, guess := range r.Guesses {
		if guess.SaidNothing {
			j.failOnce(failure{fault: saysNothing, place: replyIn(j.game, guess.Exchange)})
		}
	}
	j.seen.see(r.Level, only(!r.Guesses[0].EndedRound && len(r.Guesses) > 1, laterGuess)...)
	if !isSound || r.Outcome == autoplay.EndedSomehow {
		return
	}
	for _, guess := range r.Guesses {
		j.seen.see(r.Level, only(guess.Side.IsWrong(), sideSights[guess.Side])...)
	}
	for _, p := range partsOf(j.a, r.Range) {
		j.seen.see(r.Level, only(p.holdsSecretOf(r), p.sight)...)
	}
	if r.Tries > 0 {
		j.limit(r)
	}
}

func (j *judgement) limit(r *autoplay.Round) {
	last, values := lastGuess(r), valuesOf(r)
	switch {
	case r.Left() < 0 || r.Left() == 0 && !r.Over():
		j.failOnce(failure{fault: tooManyTries, place: promptIn(j.game, r.Guesses[r.Tries-1].Exchange), values: values})
	case r.Won() && r.Lost():
		j.failOnce(failure{fault: winsAndLoses, place: j.lineLike(last.Exchange, game.SayLost)})
	case r.Lost() && r.Left() > 0:
		j.failOnce(failure{fault: tooFewTries, place: j.lineLike(last.Exchange, game.SayLost), values: values})
	case r.Lost() && last.Forced:
		j.failOnce(failure{fault: lastTryLoses, place: replyIn(j.game, last.Exchange)})
	}
	if r.Outcome == autoplay.Lost && j.a.Text[game.SayLost] != "" && !r.SaidLost {
		j.failSilentLoss(last.Exchange)
	}
}

// lineLike is the line of a response that reads most like one of the assignment's, or else its end.
func (j *judgement) lineLike(e *autoplay.Exchange, line game.Line) place {
	found, best := endOf(j.game, e), 0.2
	for _, printed := range printedLines(e.Text) {
		if likeness := likeness(j.a.Text[line], printed); likeness > best {
			found.line, best = printed, likeness
		}
	}
	return found
}

func (j *judgement) failSilentLoss(e *autoplay.Exchange) {
	gap := endOf(j.game, e)
	if next := j.a.Text[game.AskAgain] + j.a.Text[game.Goodbye]; next != "" {
		gap = promptIn(j.game, e)
	}
	gap.isGap = true
	found := failure{fault: silentLoss, place: gap, due: e.InPlaceOfLast(game.SayLost)}
	if p := j.game.Problem; p != nil && p.Exchange == e && p.Kind == autoplay.Stopped {
		found.follows = rubric.Runs
	}
	j.failOnce(found)
}

func (j *judgement) offersAnotherRound(r *autoplay.Round) {
	e := lastGuess(r).Exchange
	if !j.a.Has(game.AskAgain) || e.State != process.Exited || j.game.Problem != nil && j.game.Problem.EndsRound {
		return
	}
	found := failure{fault: noOffer.of(againCheck(j.a)), place: endOf(j.game, e), due: e.InPlaceOfLast(game.AskAgain)}
	j.failOnce(found)
	found.follows, found.check = found.check, rubric.Prompts
	j.failOnce(found)
}

// computerRound judges a round that the program played against itself.
func (j *judgement) computerRound(r *autoplay.Round, isSound bool) {
	end, most := promptIn(j.game, lastGuess(r).Exchange), r.Range.Halvings()
	switch {
	case !isSound && j.game.Problem.Kind == autoplay.Contradiction:
	case len(r.Guesses) > most:
		at := placeOfGuess(j.game, r.Guesses[most])
		j.failOnce(failure{fault: slowSearch, place: at, values: game.Values{Count: most}, endsGame: !isSound})
	case r.Lost() && r.Tries == 0:
		j.failOnce(failure{fault: givesUp, place: end})
	}
	if isSound && r.WasMisled {
		j.failOnce(contradiction(j.game, r))
	}
	j.seen.see(r.Level, only(isSound && len(r.Guesses) > 1, computerRound)...)
}

// placeOfGuess is the line that replies to a guess.
func placeOfGuess(g *autoplay.Game, guess *autoplay.Guess) place {
	first := append(printedLines(guess.Reply), "")[0]
	return place{game: g, at: guess.Exchange, line: first, linesBefore: guess.LinesBefore}
}

// secretsOfRounds looks for a new secret within the one run.
func (j *judgement) secretsOfRounds() {
	var k streak
	for _, r := range j.game.Rounds {
		if !r.ByComputer && r.Over() {
			k.add(j.game, r)
		}
	}
	j.seen.see("", only(k.changed, nextSecretNew)...)
	if k.isStuck() {
		j.fail(k.failure(sameEachTime.of(againCheck(j.a))))
	}
}

func (j *judgement) ending(ending *autoplay.Ending) {
	e := ending.Exchange
	found := failure{place: endOf(j.game, e), what: e.Exit.String()}
	switch {
	case ending.WentOn:
		found.fault, found.place = goesOn, promptIn(j.game, e)
		if j.fails(againCheck(j.a)) {
			found.follows = againCheck(j.a)
		}
	case e.State != process.Exited:
		found.fault = lingers
	case !e.Exit.Clean():
		found.fault = badStatus
	case ending.LeftChildren:
		found.fault = leavesChild
	default:
		j.seen.see("", cleanEnd)
		return
	}
	j.fail(found)
}
