package autoplay

import (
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
