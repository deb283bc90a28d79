package autoplay

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// Habits are ways in which a program differs from the assignment, and that a player goes along with.
type Habits struct {
	// ExtraQuestion ends at a prompt that the assignment does not have. Games give it ExtraAnswer, and go on.
	ExtraQuestion *Exchange
	ExtraAnswer   string
	// Spellings are typed in place of the assignment's own answers.
	Spellings map[Answer]string
}

// An Answer is a word that the assignment takes at one of its questions.
type Answer struct {
	Question game.Line
	Word     string
}

// With gives a new player its habits.
func (p *Player) With(habits Habits) *Player {
	p.habits = habits
	return p
}

func (g *Game) answer(question game.Line, word string) (*Exchange, error) {
	return g.Say(cmp.Or(g.player.habits.Spellings[Answer{question, word}], word))
}

// passOver joins what follows an extra question to the response that asked it.
func (g *Game) passOver(e *Exchange, patience time.Duration) error {
	extra := g.player.habits.ExtraQuestion
	if extra == nil || e.State != process.Waiting || e.normalized.lastLine() != extra.normalized.lastLine() {
		return nil
	}
	next, err := g.exchange(g.player.habits.ExtraAnswer+"\n", patience)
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
		prompt, refusal := g.last().normalized.lastLine(), g.Fumbles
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
		if !asksAgain && prompt != "" {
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
