package check

import (
	"cmp"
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
	}
	j.seen.see("", only(len(g.Rounds) > 0, firstPrompt)...)
	j.exchanges()
	for i, r := range g.Rounds {
		for _, e := range r.Refusals {
			j.failOnce(failure{
				fault: refusesGuess, place: replyIn(g, e), what: e.Typed, values: valuesOf(r), endsGame: g.Problem != nil,
			})
		}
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
	if !j.has(found.fault) {
		j.fail(found)
	}
}

func valuesOf(r *autoplay.Round) game.Values {
	return game.Values{Range: r.Range, Tries: r.Tries, Count: len(r.Guesses)}
}

func lastGuess(r *autoplay.Round) *autoplay.Guess { return r.Guesses[len(r.Guesses)-1] }

// againCheck is the check for what follows a round: menus if the assignment has them, and otherwise play-again.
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
	j.seen.see(r.Level, only(earlierRounds > 0, secondRound)...)
	j.seeWholeRound(r)
}

// seeWholeRound notes the ranges and guesses that a round has coped with, and how it ended.
func (j *judgement) seeWholeRound(r *autoplay.Round) {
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
	see(r.Won(), win)
	see(r.Won() && len(r.Guesses) == 1, firstWin)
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
		j.seen.see(r.Level, only(!guess.EndedRound, laterGuess)...)
		if guess.SaidNothing {
			j.failOnce(failure{fault: saysNothing, place: replyIn(j.game, guess.Exchange)})
		}
	}
	for _, p := range partsOf(j.a, r.Range) {
		j.seen.see(r.Level, only(p.holdsSecretOf(r), p.sight)...)
	}
	if !isSound || r.Outcome == autoplay.EndedSomehow {
		return
	}
	for _, guess := range r.Guesses {
		j.hint(r, guess)
	}
	if r.Tries > 0 {
		j.limit(r)
	} else if r.Lost() && !j.crashesAt(lastGuess(r).Exchange) {
		j.failOnce(failure{fault: endsOnAMiss, place: endOf(j.game, lastGuess(r).Exchange), values: valuesOf(r)})
	}
}

func (j *judgement) crashesAt(e *autoplay.Exchange) bool {
	return j.game.Problem != nil && j.game.Problem.Kind == autoplay.Stopped && j.game.Problem.Exchange == e
}

// breaksDownAt reports whether a game ended at a response with a crash, a hang or a flood.
func breaksDownAt(g *autoplay.Game, e *autoplay.Exchange) bool {
	return g.Problem != nil && g.Problem.Exchange == e && e.State != process.Waiting && !e.ExitedCleanly()
}

// hint compares a reply with the secret, if a win has told that. In other rounds, autoplay has compared the replies with each
// other.
func (j *judgement) hint(r *autoplay.Round, guess *autoplay.Guess) {
	side := guess.Side
	if r.Won() && j.a.GivesDirection() {
		side = trueSide(r, guess)
	}
	j.seen.see(r.Level, only(side.IsWrong(), sideSights[side])...)
	found := failure{place: placeOfGuess(j.game, guess), voids: needsHints}
	found.values = game.Values{Guess: guess.Number, Secret: lastGuess(r).Number}
	switch said := guess.Said; {
	case guess.IsAlsoCalledWrong:
		found.fault, found.voids = hintAndWin, nil
	case r.Won() && guess != lastGuess(r) &&
		(said.IsWrong() && said != side && side != autoplay.Missed || guess.Number == lastGuess(r).Number):
		found.fault = falseHint
		if guess.Side == side { // we have been reading the hints the other way round
			found.fault = swappedHint
		}
	default:
		return
	}
	j.failOnce(found)
}

// trueSide is where a guess lay from the secret, in a round that was won.
func trueSide(r *autoplay.Round, guess *autoplay.Guess) autoplay.Side {
	return []autoplay.Side{autoplay.Below, autoplay.OnTarget, autoplay.Above}[1+cmp.Compare(guess.Number, lastGuess(r).Number)]
}

func (j *judgement) limit(r *autoplay.Round) {
	last := lastGuess(r)
	wrongLimit := failure{values: valuesOf(r), voids: []rubric.Name{rubric.Levels}, leavesOut: []game.Line{game.SayLost}}
	switch {
	case r.Left() < 0 || r.Left() == 0 && !r.Over():
		wrongLimit.fault, wrongLimit.place = tooManyTries, promptIn(j.game, r.Guesses[r.Tries-1].Exchange)
		j.failOnce(wrongLimit)
	case r.Won() && r.Lost():
		j.failOnce(failure{fault: winsAndLoses, place: j.lineLike(last.Exchange, game.SayLost)})
	case r.Lost() && r.Left() > 0 && !j.crashesAt(last.Exchange):
		wrongLimit.fault, wrongLimit.place = tooFewTries, j.lineLike(last.Exchange, game.SayLost)
		j.failOnce(wrongLimit)
	case r.Lost() && last.Forced && !j.crashesAt(last.Exchange):
		j.failOnce(failure{fault: lastTryLoses, place: replyIn(j.game, last.Exchange)})
	}
	if r.Outcome == autoplay.Lost && j.a.Text[game.SayLost] != "" && !r.SaidLost && r.Left() <= 0 {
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
	if !j.crashesAt(e) {
		j.failOnce(failure{fault: silentLoss, place: gap, due: e.InPlaceOfLast(game.SayLost)})
	}
}

func (j *judgement) offersAnotherRound(r *autoplay.Round) {
	e := lastGuess(r).Exchange
	if j.a.Has(game.AskAgain) && e.State == process.Exited && !j.crashesAt(e) {
		j.failOnce(j.missingOffer(e))
	}
}

// missingOffer is for a program that exits where it should offer another round.
func (j *judgement) missingOffer(e *autoplay.Exchange) failure {
	found := failure{fault: noOffer.of(againCheck(j.a)), place: endOf(j.game, e), due: e.InPlaceOfLast(game.AskAgain)}
	found.hides = needsSecondRound
	if slices.ContainsFunc(e.Expected, func(line autoplay.Expected) bool { return line.Line == game.AskAgain }) {
		found.due, found.advice = autoplay.Expected{}, "Your game asks whether to play again, but does not wait for the answer."
	}
	return found
}

// needsSecondRound has the checks that cannot be tried in a program that plays only one.
var needsSecondRound = []rubric.Name{rubric.PlayAgain, rubric.Menus, rubric.Totals}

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

// secretsOfRounds judges whether the secret changes between the rounds of one game.
func (j *judgement) secretsOfRounds() {
	var k streak
	for _, r := range j.game.Rounds {
		if !r.ByComputer && r.Over() && len(r.Guesses) > 0 {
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
		found.fault, found.place, found.leavesOut = startsAgain, promptIn(j.game, e), []game.Line{game.Goodbye}
		if j.a.Has(game.AskAgain) {
			found.fault = goesOn
		}
	case e.State != process.Exited:
		found.fault = lingers
	case !e.Exit.Clean():
		found.fault, found.leavesOut = badStatus, []game.Line{game.Goodbye}
		if errorDetails(e.Stderr) != "" || e.Exit.Signal != "" {
			found.advice = crashAdvice(e.Output)
		}
	case ending.LeftChildren:
		found.fault = leavesChild
	default:
		j.seen.see("", cleanEnd)
		return
	}
	j.fail(found)
}
