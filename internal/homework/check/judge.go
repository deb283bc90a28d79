package check

import (
	"fmt"
	"slices"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// A judgement is the findings from one game's record. It plays nothing.
type judgement struct {
	a        *game.Assignment
	marking  rubric.Marking
	game     *autoplay.Game
	findings []finding
}

func judge(a *game.Assignment, marking rubric.Marking, timeout time.Duration, g *autoplay.Game) []finding {
	j := &judgement{a: a, marking: marking, game: g}
	if g.Problem != nil {
		j.problem(g.Problem, timeout)
		if g.Problem.Kind == autoplay.OtherAssignment {
			return j.findings
		}
	}
	j.exchanges()
	for _, round := range g.Rounds {
		j.round(round)
	}
	if g.Ending != nil {
		j.ending(g.Ending)
	}
	return j.findings
}

// has spares a long game the work of finding the same thing again.
func (j *judgement) has(name rubric.Name, status Status) bool {
	return slices.ContainsFunc(j.findings, func(f finding) bool { return f.check == name && f.status == status })
}

func (j *judgement) pass(names ...rubric.Name) {
	for _, name := range names {
		if !j.has(name, Passed) {
			j.findings = append(j.findings, finding{check: name, status: Passed})
		}
	}
}

func (j *judgement) fail(name rubric.Name, detail string) {
	j.findings = append(j.findings, finding{check: name, status: Failed, detail: detail})
}

func (j *judgement) doubt(name rubric.Name, detail string) {
	j.findings = append(j.findings, finding{check: name, status: Undecided, detail: detail})
}

// againCheck is the one that covers what follows a round.
func (j *judgement) againCheck() rubric.Name {
	if j.a.Has(game.FirstMenu) {
		return rubric.Menus
	}
	return rubric.PlayAgain
}

func (j *judgement) round(r *autoplay.Round) {
	count := len(r.Guesses)
	if count == 0 {
		return
	}
	if j.a.ComputerGuesses {
		j.heldRound(r)
		return
	}
	last, isSound := r.Guesses[count-1], !j.hasProblemIn(r) || j.game.Problem.EndsRound
	j.silences(r)
	if r.ByComputer {
		j.computerRound(r, isSound)
	} else if isSound && r.Over() {
		j.pass(rubric.Runs, rubric.Prompts, rubric.Text)
		if r.Guesses[0].Side.IsWrong() {
			j.pass(rubric.Replies)
		}
	}
	if !r.Guesses[0].EndedRound && count > 1 {
		j.pass(rubric.Prompts)
	}
	if !isSound || r.Outcome == autoplay.EndedSomehow {
		return
	}
	if r.Tries > 0 {
		j.limit(r, last)
	}
	j.offersAnotherRound(r, last)
}

func (j *judgement) offersAnotherRound(r *autoplay.Round, last *autoplay.Guess) {
	if r.Over() && !j.hasProblemIn(r) && j.a.Has(game.AskAgain) && last.Exchange.State == process.Exited {
		j.fail(j.againCheck(), "The program "+last.Exchange.Exit.String()+
			" before the game was over: it did not offer another round."+
			describe(j.game, last.Exchange)+expected(last.Exchange.ExpectedText(j.a, game.AskAgain)))
	}
}

func (j *judgement) hasProblemIn(r *autoplay.Round) bool {
	return j.game.Problem != nil && j.game.Problem.Round == r
}

func (j *judgement) silences(r *autoplay.Round) {
	for _, guess := range r.Guesses {
		if guess.SaidNothing && !j.has(rubric.Replies, Failed) {
			j.fail(rubric.Replies, "The program asks again without saying anything about the guess."+describe(j.game, guess.Exchange))
		}
	}
}

func (j *judgement) computerRound(r *autoplay.Round, isSound bool) {
	last, most := r.Guesses[len(r.Guesses)-1], r.Range.Halvings()
	switch {
	case !isSound && j.game.Problem.Kind == autoplay.Contradiction:
	case len(r.Guesses) > most:
		const tooMany = "The computer took more than %d guesses. It should halve what is left, and rule out each wrong guess itself too."
		j.fail(rubric.ComputerGuesses, fmt.Sprintf(tooMany, most)+describe(j.game, last.Exchange))
	case r.Lost() && r.Tries == 0:
		j.fail(rubric.ComputerGuesses, "The computer stopped without finding the secret."+describe(j.game, last.Exchange))
	case isSound:
		j.pass(rubric.ComputerGuesses)
	}
	if isSound && r.WasMisled && !j.has(rubric.ComputerReplies, Failed) && !j.has(rubric.Replies, Failed) {
		j.contradiction(r)
	} else if isSound && !r.WasMisled && len(r.Guesses) > 1 {
		j.pass(rubric.ComputerReplies)
	}
}

func (j *judgement) limit(r *autoplay.Round, last *autoplay.Guess) {
	count := len(r.Guesses)
	switch {
	case count > r.Tries || count == r.Tries && !r.Over():
		j.fail(rubric.Tries, fmt.Sprintf("The limit on tries is %d, but the program asked for another guess after that.", r.Tries)+
			describe(j.game, r.Guesses[r.Tries-1].Exchange))
	case r.Won() && r.Lost():
		j.fail(rubric.Tries, "The last try was right, but the program said that the round was lost as well."+describe(j.game, last.Exchange))
	case r.Lost() && count < r.Tries:
		j.fail(rubric.Tries, fmt.Sprintf("The limit on tries is %d, but the round ended after %d.", r.Tries, count)+
			describe(j.game, last.Exchange))
	case r.Lost() && last.Forced:
		j.fail(rubric.Tries, "The last try was right, and that should win, but the round was lost."+describe(j.game, last.Exchange))
	}
	if r.Lost() && !r.Won() && j.a.Text[game.SayLost] != "" {
		if r.SaidLost {
			j.pass(rubric.Lost)
		} else {
			j.failSilentLoss(last.Exchange)
		}
	}
}

func (j *judgement) failSilentLoss(e *autoplay.Exchange) {
	shown := describe(j.game, e) + expected(e.ExpectedText(j.a, game.SayLost))
	j.fail(rubric.Lost, "The tries ran out, and the program did not say so."+shown)
}

func (j *judgement) ending(ending *autoplay.Ending) {
	switch e := ending.Exchange; {
	case ending.WentOn:
		j.fail(rubric.Exit, "The player chose to stop, but the program went on instead of exiting."+describe(j.game, e))
	case e.State != process.Exited:
		j.fail(rubric.Exit, "The game was over, but the program hangs on instead of exiting."+describe(j.game, e))
	case !e.Exit.Clean():
		j.fail(rubric.Exit, "The game was over, and the program "+e.Exit.String()+
			". It should exit with status 0."+describe(j.game, e))
	case ending.LeftChildren:
		j.fail(rubric.Exit, "The program exited, but left a child process running. Wait for whatever you start.")
	default:
		j.pass(rubric.Exit)
	}
}
