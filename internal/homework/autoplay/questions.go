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

// An extraQuestion is one that the program asks and the assignment does not.
type extraQuestion struct {
	prompt normalized
	answer string
}

// PassOver has every game give an answer to the prompt that e ends with, and go on as if it had not been asked.
func (p *Player) PassOver(e *Exchange, answer string) {
	p.extra = extraQuestion{prompt: e.normalized.lastLine(), answer: answer}
}

// passOver joins what follows an extra question to the response that asked it.
func (g *Game) passOver(e *Exchange, patience time.Duration) error {
	extra := g.player.extra
	if extra.prompt == "" || e.State != process.Waiting || e.normalized.lastLine() != extra.prompt {
		return nil
	}
	next, err := g.exchange(extra.answer+"\n", patience)
	next.Text = strings.TrimSuffix(e.Text, "\n") + "\n" + next.Text
	e.Output, e.normalized = next.Output, normalize(next.Text)
	return err
}

// TakesGuessesInPlace reports whether the guessing was seen to begin where the assignment has it.
func (p *Player) TakesGuessesInPlace() bool {
	return p.wording.consult(func() bool { return p.wording.structure != structureDiffers })
}

// UnexpectedPrompts lists the responses that wait at words which are none of the assignment's prompts.
func (g *Game) UnexpectedPrompts() []*Exchange {
	return slices.DeleteFunc(slices.Clone(g.Exchanges), func(e *Exchange) bool {
		return e.State != process.Waiting || e.normalized == "" || g.player.wording.endsInExpectedPrompt(e.normalized)
	})
}

// Shows reports whether the program waited at a question in the assignment's words.
func (g *Game) Shows(question game.Line) bool {
	return slices.ContainsFunc(g.Exchanges, func(e *Exchange) bool {
		return e.normalized.endsWith(g.player.wording.expected[question])
	})
}

// fumble types what g.Fumbles should refuse at a set-up question, and expects that line and the question again.
func (g *Game) fumble(question game.Line, stillToAsk []game.Line) error {
	for _, answer := range g.badAnswers(question, stillToAsk) {
		prompt := g.last().normalized.lastLine()
		e, err := g.Say(answer)
		if err != nil {
			return err
		}
		if e.State != process.Waiting {
			return g.problem(Stopped, g.Fumbles)
		}
		asksAgain := e.normalized.endsWith(prompt) || prompt.endsWith(e.normalized.lastLine())
		if !asksAgain && prompt != "" {
			return g.problem(TookInvalid, g.Fumbles)
		}
		g.expect(g.Fumbles)
		g.expect(question)
	}
	return nil
}

func (g *Game) badAnswers(question game.Line, stillToAsk []game.Line) []string {
	span := g.values.Range
	switch {
	case question == game.AskLevel && g.Fumbles == game.BadAnswer:
		return []string{"zzz"}
	case g.Fumbles != game.BadSetting || !slices.Contains(g.a.Settable(), question):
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
