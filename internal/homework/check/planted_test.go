package check_test

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// A console is a terminal, or a replay of what was typed at one.
type console interface {
	Print(text string)
	AskLine(prompt string) (string, error)
}

// A planted program solves any assignment without menus, as a student would, with at most one fault.
type planted struct {
	console
	a      *game.Assignment
	fault  string
	draw   func(game.Span) int64
	values game.Values
	exit   process.Exit
}

// over unwinds a program that crashes, or whose input has ended.
type over struct{}

// ifFaulty returns wrong if the program has the fault.
func ifFaulty[T any](p *planted, fault string, wrong, right T) T {
	if p.fault == fault {
		return wrong
	}
	return right
}

func (p *planted) text(line game.Line) string { return p.values.Fill(p.a.Text[line]) }

func (p *planted) ask(prompt string) string {
	answer, err := p.AskLine(prompt)
	if err != nil {
		panic(over{})
	}
	return answer
}

func (p *planted) crashIf(fault string) {
	if p.fault == fault {
		p.exit = process.Exit{Signal: "segmentation fault"}
		panic(over{})
	}
}

func (p *planted) main() {
	defer func() {
		if cause := recover(); cause != nil && cause != (over{}) {
			panic(cause)
		}
	}()
	p.values = game.Values{Range: p.a.Range, Tries: p.a.Tries}
	if p.fault == "extra question" {
		p.ask("Press Enter to start")
	}
	p.Print(p.text(game.Welcome))
	if p.a.Has(game.AskName) && p.fault != "no name" {
		p.values.Name = p.ask(p.text(game.AskName))
	}
	yes, _ := p.a.Answers()
	for again := true; again; again = p.a.Has(game.AskAgain) && p.ask(p.text(game.AskAgain)) == yes {
		p.setUp()
		p.round()
	}
	p.Print(p.text(game.Goodbye))
	p.exit.Status = ifFaulty(p, "bad status", 3, 0)
}

func (p *planted) setUp() {
	for _, question := range p.a.Questions() {
		n, _ := strconv.ParseInt(p.ask(p.text(question)), 10, 64)
		switch question {
		case game.AskMin:
			p.values.Range.Min = n
		case game.AskMax:
			p.values.Range.Max = n
		default:
			p.values.Tries = int(n)
		}
	}
	p.values.Count = 0
	p.Print(p.text(game.Start))
}

func (p *planted) round() {
	span := p.values.Range
	if span.Max < span.Min {
		panic(over{})
	}
	if p.fault == "never the maximum" && span.Max > span.Min {
		span.Max--
	}
	p.values.Secret = p.draw(span)
	p.Print(ifFaulty(p, "prints its secret", "debug "+strconv.FormatInt(p.values.Secret, 10)+"\n", ""))
	judge := p.a.NewRound(p.values.Range, p.values.Secret)
	limit := p.values.Tries + ifFaulty(p, "a try too many", 1, 0)
	for p.values.Tries == 0 || p.values.Count < limit {
		guess := p.guess()
		p.values.Guess = guess
		p.values.Count++
		reply := judge.Guess(guess).Reply
		if reply == game.Correct && p.fault != "cannot be won" {
			p.crashIf("crashes on winning")
			p.values.AddRound(p.values.Count, true)
			p.Print(p.text(p.a.ReplyLine(reply, p.values.Count)))
			return
		}
		if reply == game.Correct {
			reply = game.TooHigh
		}
		text := p.text(p.a.ReplyLine(ifFaulty(p, "swapped", game.TooHigh-reply, reply), p.values.Count))
		p.Print(ifFaulty(p, "typo", "zz"+text, text))
	}
	p.crashIf("crashes on losing")
	p.values.AddRound(p.values.Count, false)
	p.Print(ifFaulty(p, "silent loss", "", p.text(game.SayLost)))
}

func (p *planted) guess() int64 {
	for {
		guess, notNumber := strconv.ParseInt(p.ask(p.text(p.a.Prompt(p.values.Count))), 10, 64)
		switch {
		case notNumber != nil:
			p.crashIf("crashes on a word")
			p.Print(p.text(game.BadAnswer))
		case p.a.Has(game.OutOfRange) && !p.values.Range.Contains(guess) && p.fault != "no range check":
			values := p.values
			values.Guess = guess
			p.Print(values.Fill(p.a.Text[game.OutOfRange]))
		default:
			return guess
		}
	}
}

// A transcript is one run: what was typed, and the secrets that it drew.
type transcript struct {
	console
	answers []string
	secrets []int64
}

func (t *transcript) AskLine(prompt string) (string, error) {
	answer, err := t.console.AskLine(prompt)
	if !strings.HasPrefix(prompt, "Press Enter") {
		t.answers = append(t.answers, answer)
	}
	return answer, err
}

func (t *transcript) draw(random *rand.Rand) func(game.Span) int64 {
	return func(span game.Span) int64 {
		secret, _ := game.NewSecrets(random).Next(span)
		t.secrets = append(t.secrets, secret)
		return secret
	}
}

// A replay types a transcript's answers again, and keeps the screen.
type replay struct {
	answers []string
	screen  strings.Builder
}

func (r *replay) Print(text string) { r.screen.WriteString(text) }

func (r *replay) AskLine(prompt string) (string, error) {
	r.Print(prompt)
	if len(r.answers) == 0 {
		panic(over{})
	}
	answer := r.answers[0]
	r.answers = r.answers[1:]
	return answer, nil
}

// correctScreen is what a correct program would have printed in that very game.
func (t *transcript) correctScreen(a *game.Assignment) string {
	r, secrets := &replay{answers: t.answers}, t.secrets
	p := &planted{console: r, a: a, draw: func(span game.Span) int64 {
		if len(secrets) == 0 {
			return span.Min
		}
		secret := secrets[0]
		secrets = secrets[1:]
		return secret
	}}
	p.main()
	return r.screen.String()
}
