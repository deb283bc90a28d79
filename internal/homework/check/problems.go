package check

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

func (j *judgement) problem(p *autoplay.Problem, timeout time.Duration) {
	e, byComputer := p.Exchange, p.Round != nil && p.Round.ByComputer && !p.Round.Over()
	shown := describe(j.game, e) + expected(p.Expected)
	switch p.Kind {
	case autoplay.Stopped:
		if byComputer && len(p.Round.Guesses) > p.Round.Range.Halvings() {
			return // round reports that
		}
		j.fail(rubric.Runs, j.stopReason(e, timeout)+shown)
	case autoplay.NoReply:
		j.fail(rubric.Prompts, "The program read a guess, printed nothing, and waited again. "+
			"Print the reply and the prompt, and flush them, before you read."+shown)
	case autoplay.WrongQuestion:
		j.fail(rubric.Prompts, "The program asked the wrong question."+shown)
	case autoplay.EarlyWin:
		j.fail(rubric.Replies, "The program declared a win before any guess was made."+shown)
	case autoplay.Refused:
		j.fail(rubric.OutsideRange, fmt.Sprintf("With the range %[2]d to %[3]d, the guess %[1]s should be answered, but was refused.",
			e.Typed, p.Round.Range.Min, p.Round.Range.Max)+shown)
	case autoplay.TookInvalid:
		name := map[game.Line]rubric.Name{game.BadAnswer: rubric.BadAnswer, game.BadSetting: rubric.BadSetting}[p.Line]
		j.fail(cmp.Or(name, rubric.OutsideRange), e.Typed+" was taken for an answer, and should have been refused."+shown)
	case autoplay.GuessesOn:
		j.guessesOn(p, shown)
	case autoplay.NeverFinds:
		j.neverFinds(p)
	case autoplay.Contradiction:
		j.contradiction(p.Round)
	case autoplay.NoComputerGuess:
		if j.a.ComputerGuesses {
			j.fail(rubric.Prompts, "The program waits for an answer without having shown a guess."+shown)
			return
		}
		j.fail(rubric.Menus, "The computer did not play."+shown)
	case autoplay.OtherAssignment:
		j.fail(rubric.Prompts, "This looks like another assignment: the program does not ask this one's questions before it takes guesses.\n"+
			"If that is intended, describe it in a file, or have guessh do so with: guessh assignment draft -- PROGRAM"+field("it begins", e.Text))
	case autoplay.Unreadable:
		j.fail(rubric.Replies, "The replies are different every time, so what they mean could not be found."+shown)
	}
}

func (j *judgement) stopReason(e *autoplay.Exchange, timeout time.Duration) string {
	switch e.State {
	case process.Exited:
		if len(j.game.Exchanges) == 1 && e.ExitedCleanly() && e.Text+e.Stderr == "" {
			return "The program printed nothing, and ended."
		}
		return "The program " + e.Exit.String() + " before the game was over."
	case process.Flooding:
		return "The program floods its output: it printed on and on without waiting for an answer."
	case process.ClosedInput:
		return "The program has closed its input, so it cannot read an answer."
	case process.Multiplying:
		return fmt.Sprintf("The program started more than %d processes.", process.MaxProcesses)
	default:
		return fmt.Sprintf(
			"The program hangs: it said nothing for %v, and was not seen to read an answer. If it is only slow, raise --timeout.",
			timeout,
		)
	}
}

// contradiction names two replies that no secret fits, or one that leaves the range.
func (j *judgement) contradiction(r *autoplay.Round) {
	name, last := rubric.Replies, r.Guesses[len(r.Guesses)-1]
	if r.ByComputer {
		name = rubric.ComputerReplies
	}
	for i, later := range r.Guesses {
		for _, earlier := range r.Guesses[:i] {
			if clash(earlier, later) {
				j.fail(name, "No number fits both of these replies. Are the hints the right way round, and does the secret stay the same?"+
					typed(j.game, last.Exchange)+labelled("first", showGuess(earlier))+labelled("then", showGuess(later)))
				return
			}
		}
	}
	for _, guess := range r.Guesses {
		isBelowRange := guess.Number <= r.Range.Min && guess.Side == autoplay.Above
		isAboveRange := guess.Number >= r.Range.Max && guess.Side == autoplay.Below
		if isBelowRange || isAboveRange {
			last = guess
			break
		}
	}
	if last.Side == autoplay.UnknownSide && r.ByComputer {
		name = rubric.ComputerReplies
	} else {
		name = rubric.Replies
	}
	j.fail(name, fmt.Sprintf("No secret from %d to %d fits this reply, together with the earlier ones.", r.Range.Min, r.Range.Max)+
		typed(j.game, last.Exchange)+labelled("reply", showGuess(last)))
}

func clash(a, b *autoplay.Guess) bool {
	left := b.Narrow(a.Narrow(game.Span{Min: math.MinInt64, Max: math.MaxInt64}))
	return left.Min > left.Max
}
