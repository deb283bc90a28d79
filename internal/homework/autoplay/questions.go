package autoplay

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// passOver answers any extra questions, and joins their responses into e, as if they had not been asked.
func (g *Game) passOver(e *Exchange, patience time.Duration) error {
	extra := g.player.habits.ExtraQuestions
	if len(g.Rounds) > 0 && !g.Rounds[len(g.Rounds)-1].Over() {
		return nil
	}
	for range len(extra) {
		answer, isExtra := extra[e.Prompt()]
		if !isExtra || e.State != process.Waiting {
			break
		}
		next, err := g.exchange(answer+"\n", patience)
		if err != nil {
			return err
		}
		next.Text = strings.TrimSuffix(e.Text, "\n") + "\n" + next.Text
		e.Output, e.normalized = next.Output, normalize(next.Text)
	}
	return nil
}

// UnexpectedPrompts lists the responses, up to the first guess, that wait at words which are none of the assignment's prompts.
func (g *Game) UnexpectedPrompts() []*Exchange {
	opening := slices.DeleteFunc(slices.Clone(g.Exchanges), func(e *Exchange) bool { return e.Expected == nil })
	return slices.DeleteFunc(opening, func(e *Exchange) bool {
		return e.State != process.Waiting || e.normalized == "" || g.player.wording.endsInExpectedPrompt(e.normalized)
	})
}

// askedExactly reports whether each response, up to last, ended in the prompt that was due.
func (g *Game) askedExactly(last *Exchange) bool {
	soFar := g.Exchanges[:slices.Index(g.Exchanges, last)+1]
	return !slices.ContainsFunc(soFar, func(e *Exchange) bool { return !g.endsAsDue(e) })
}

// asksOutOfTurn reports whether a response, up to last, ended in one of the assignment's prompts that was not due.
func (g *Game) asksOutOfTurn(last *Exchange) bool {
	w := g.player.wording
	return slices.ContainsFunc(g.Exchanges[:slices.Index(g.Exchanges, last)+1], func(e *Exchange) bool {
		return !g.endsAsDue(e) && w.endsInExpectedPrompt(e.normalized) && !strings.HasSuffix(e.Text, "\n")
	})
}

func (g *Game) endsAsDue(e *Exchange) bool {
	return e.isExact || g.player.wording.endsIn(e, e.Expected[len(e.Expected)-1].Line)
}

// Shows reports whether the program waited at a question in the assignment's words.
func (g *Game) Shows(question game.Line) bool {
	return slices.ContainsFunc(g.Exchanges, func(e *Exchange) bool { return g.player.wording.endsIn(e, question) })
}

// tryBadAnswers types what g.Refusal should refuse at a set-up question, and expects that line and the question again.
func (g *Game) tryBadAnswers(question game.Line, stillToAsk []game.Line) error {
	for _, answer := range g.badAnswers(question, stillToAsk) {
		prompt, refusal := g.last().normalized.lastLine(), g.Refusal
		if question == game.AskLevel && g.a.Has(game.BadLevel) {
			refusal = game.BadLevel
		}
		e, err := g.Say(answer)
		if err != nil {
			return err
		}
		if e.State != process.Waiting {
			return g.problem(Stopped, refusal)
		}
		asksAgain := e.normalized.endsWith(prompt) || prompt.endsWith(e.normalized.lastLine())
		due := WithoutSpaces(g.values.Fill(g.a.Text[refusal]))
		isExact := WithoutSpaces(e.Text) == due+WithoutSpaces(g.values.Fill(g.a.Text[question]))
		lacksOnlyPrompt := due != "" && WithoutSpaces(e.Text) == due
		if !isExact && !lacksOnlyPrompt && !asksAgain && prompt != "" {
			return g.problem(TookInvalid, refusal)
		}
		g.expect(refusal)
		g.expect(question)
	}
	return nil
}

func (g *Game) badAnswers(question game.Line, stillToAsk []game.Line) []string {
	span := g.values.Range
	switch {
	case question == game.AskLevel && g.Refusal == game.BadAnswer:
		return []string{"zzz"}
	case g.Refusal != game.BadSetting || !slices.Contains(g.a.Settable(), question):
		return nil
	case question == game.AskTries:
		return []string{"abc", "0"}
	case question == game.AskMax && !slices.Contains(stillToAsk, game.AskMin) && span.Min > math.MinInt32:
		return []string{"abc", fmt.Sprint(span.Min - 1), fmt.Sprint(span.Min - 2)}
	case question == game.AskMin && !slices.Contains(stillToAsk, game.AskMax) && span.Max < math.MaxInt32:
		return []string{"abc", fmt.Sprint(span.Max + 1)}
	default:
		return []string{"abc"}
	}
}
