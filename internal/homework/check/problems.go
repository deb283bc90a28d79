package check

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// refusalChecks has the check of each line that refuses an answer, but for those of outside-range.
var refusalChecks = map[game.Line]rubric.Name{
	game.BadAnswer: rubric.BadAnswer, game.BadLevel: rubric.BadAnswer, game.BadSetting: rubric.BadSetting,
}

// needsCleanWin has the checks that cannot be tried in a program that breaks down as a round is won.
var needsCleanWin = []rubric.Name{rubric.PlayAgain, rubric.Menus, rubric.Totals, rubric.Exit}

// problem names the fault that kept a game from going on.
func (j *judgement) problem(p *autoplay.Problem, timeout time.Duration) {
	e, r := p.Exchange, p.Round
	found := failure{place: replyIn(j.game, e), due: p.Due, what: e.Typed}
	if r != nil {
		found.values = valuesOf(r)
	}
	switch p.Kind {
	case autoplay.Stopped:
		if r != nil && r.ByComputer && !j.a.ComputerGuesses && !r.Over() && len(r.Guesses) > r.Range.Halvings() {
			return // the search is at fault, and its round says so
		}
		if r != nil && r.Over() && p.Due.Line == game.AskAgain && e.ExitedCleanly() {
			found = j.missingOffer(e)
			break
		}
		found = j.stop(e, timeout)
		found.due = p.Due
		if p.EndsRound && r.Won() {
			found.leavesOut, found.hides = []game.Line{j.a.ReplyLine(game.Correct, len(r.Guesses))}, needsCleanWin
		} else if p.EndsRound {
			found.leavesOut = []game.Line{game.SayLost}
		}
	case autoplay.WrongQuestion:
		found.fault, found.place = wrongQuestion, promptIn(j.game, e)
	case autoplay.EarlyWin:
		found.fault, found.place = winsUnasked, j.lineLike(e, game.SayCorrect)
	case autoplay.StraySecret:
		found = strayIn(j.game, r)
	case autoplay.SecretRefused, autoplay.NoWin, autoplay.Unreadable:
		return // judge fails the refusal, judgeUnwonRounds looks at all such rounds, and the last gets no score
	case autoplay.TookInvalid:
		found.fault = takesInvalid.of(cmp.Or(refusalChecks[p.Due.Line], rubric.OutsideRange))
	case autoplay.GuessesOn:
		found.place = promptIn(j.game, e)
		byDueLine := map[game.Line]fault{game.SayLost: tooManyTries, game.Contradiction: believesLies}
		found.fault = cmp.Or(byDueLine[p.Due.Line], guessesPast)
	case autoplay.NeverFinds:
		if possible := r.Possible(); possible.Min > possible.Max {
			return // we lied to it, so no search could succeed
		}
		found = j.unfinishedSearch(p)
	case autoplay.Contradiction:
		found = contradiction(j.game, r)
	case autoplay.NoComputerGuess:
		found.fault = computerIdle
		if j.a.ComputerGuesses {
			found.fault = noGuessShown
		}
	}
	found.endsGame = true
	j.fail(found)
}

func (j *judgement) stop(e *autoplay.Exchange, timeout time.Duration) failure {
	found := failure{place: endOf(j.game, e)}
	switch {
	case e.ExitedCleanly() && len(j.game.Exchanges) == 1:
		found.fault = endsAtOnce
	case e.ExitedCleanly():
		found.fault, found.what = endsEarly, "ended"
	case e.State == process.Exited:
		found.fault, found.what = endsEarly, e.Exit.String()
		found.advice = crashAdvice(e.Output)
	case e.State == process.Flooding:
		found.fault = floods
	case e.State == process.ClosedInput:
		found.fault = closesInput
	case e.State == process.Multiplying:
		found.fault, found.values.Count = multiplies, process.MaxProcesses
	default:
		found.fault, found.what = hangs, timeout.String()
	}
	return found
}

// needsOneSecret has the checks that mean nothing where the replies clash, since only they tell what the secret was.
var needsOneSecret = []rubric.Name{rubric.SecretVaries, rubric.BothEnds, rubric.Levels, rubric.Close}

// contradiction is the failure for replies that fit no secret. It names two that clash, if there are such.
func contradiction(g *autoplay.Game, r *autoplay.Round) failure {
	found := failure{fault: noSecretFits, place: placeOfGuess(g, lastGuess(r)), values: valuesOf(r), weight: 1}
	check := rubric.ComputerReplies
	if !r.ByComputer {
		check, found.voids = rubric.Replies, needsOneSecret
	}
	for i, later := range r.Guesses {
		for _, earlier := range slices.Backward(r.Guesses[:i]) {
			if left := later.Narrow(earlier.Narrow(game.Span{Min: math.MinInt64, Max: math.MaxInt64})); left.Min > left.Max {
				found.fault, found.place = repliesClash.of(check), placeOfGuess(g, later)
				found.earlier, found.what = earlier.Exchange, "both "+claimOf(earlier)+" and "+claimOf(later)
				return found
			}
		}
	}
	if r.ByComputer && r.Claimed().Min <= r.Claimed().Max { // the replies may be true, of a secret outside the range
		return strayIn(g, r)
	}
	found.check = check
	return found
}

// strayIn is the failure for a round whose secret lay outside the range, at the first reply that points there.
func strayIn(g *autoplay.Game, r *autoplay.Round) failure {
	guess := lastGuess(r)
	for _, earlier := range slices.Backward(r.Guesses) {
		if left := earlier.Narrow(r.Range); left.Min > left.Max {
			guess = earlier
		}
	}
	return stray(placeOfGuess(g, guess), r.Range)
}

// stray stays with both-ends unless a special game can have a range of its own.
func stray(at place, span game.Span) failure {
	found := failure{fault: straySecret, place: at, values: game.Values{Range: span}}
	found.isOfAnyGame = at.game.Assignment().HasFixedRange()
	return found
}

// claimOf is what the reply to a guess says of the secret.
func claimOf(guess *autoplay.Guess) string {
	words := map[autoplay.Side]string{
		autoplay.Below: "higher than", autoplay.Above: "lower than", autoplay.OnTarget: "equal to", autoplay.Missed: "other than",
	}
	return fmt.Sprint(words[guess.Side], " ", guess.Number)
}
