package check_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/homework/process/processtest"
)

// A console is a terminal, or a replay of what was typed at one.
type console interface {
	Print(text string)
	AskLine(prompt string) (string, error)
}

// A planted program solves any assignment in which the player guesses, as a student would, with any of the faults in kinds.
type planted struct {
	console
	a      *game.Assignment
	faults []string
	draw   func(game.Span) int64
	values game.Values
	crash  string // what it wrote to standard error as it stopped
	status int
}

// over unwinds a program that ends early.
type over struct{}

func (p *planted) has(fault string) bool { return slices.Contains(p.faults, fault) }

// ifFaulty returns wrong if the program has the fault.
func ifFaulty[T any](p *planted, fault string, wrong, right T) T {
	if p.has(fault) {
		return wrong
	}
	return right
}

// inOwnWords changes every letter outside the placeholders, so that no word is the assignment's.
func inOwnWords(template string) (own string) {
	for _, piece := range game.Split(template) {
		if piece.Placeholder != "" {
			own += piece.Text
			continue
		}
		own += strings.Map(func(r rune) rune {
			switch {
			case r == '{' || r == '}':
				return -1
			case r < unicode.MaxASCII && unicode.IsLetter(r):
				return 'a' + (unicode.ToLower(r)-'a'+7)%26
			case unicode.IsLetter(r):
				return 'z'
			}
			return r
		}, piece.Text)
	}
	return own
}

func (p *planted) text(line game.Line) string {
	template := p.a.Text[line]
	if p.has("own words") {
		template = inOwnWords(template)
	}
	if p.has("typo in " + string(line)) {
		template = "Oh " + template
	}
	return p.values.Fill(template)
}

func (p *planted) ask(line game.Line) string {
	answer, err := p.AskLine(ifFaulty(p, "no prompts", "", p.text(line)))
	if err != nil {
		panic(over{})
	}
	return answer
}

func (p *planted) endIf(fault string) {
	if p.has(fault) {
		panic(over{})
	}
}

// crashLine is where every planted crash happens.
const crashLine = 12

func (p *planted) crashIf(isSo bool) {
	if isSo {
		p.crash = fmt.Sprintf("Traceback (most recent call last):\n  File \"guess.py\", line %d\nValueError: oops\n", crashLine)
		p.status = 1
		panic(over{})
	}
}

func (p *planted) main() {
	defer func() {
		if cause := recover(); cause != nil && cause != (over{}) {
			panic(cause)
		}
	}()
	p.values = game.Values{Name: "player", Range: p.a.Range, Tries: p.a.Tries, Level: p.a.Usual().Level}
	if p.has("extra question") {
		_, _ = p.AskLine("Press Enter to start")
	}
	p.Print(p.text(game.Welcome))
	p.endIf("ends at once")
	if p.a.Has(game.AskName) && !p.has("no name") {
		p.values.Name = p.ask(game.AskName)
	}
	for again := true; again; again = p.playsAgain() {
		p.setUp()
		p.endIf("ends before a guess")
		p.round()
	}
	p.Print(p.text(game.Goodbye))
	p.status = ifFaulty(p, "bad status", 3, 0)
}

func (p *planted) playsAgain() bool {
	yes, _ := p.a.Answers()
	return p.a.Has(game.AskAgain) && !p.has("no second round") && (p.ask(game.AskAgain) == yes || p.has("never quits"))
}

func (p *planted) setUp() {
	for _, question := range p.a.Questions() {
		if question == game.AskMax && p.has("no question for the range") {
			continue
		}
		for !p.takes(question, p.ask(question)) {
			p.Print(p.text(map[bool]game.Line{true: game.BadAnswer, false: game.BadSetting}[question == game.AskLevel]))
		}
	}
	if level, _ := p.a.AtLevel(p.values.Level); !p.a.Has(game.AskTries) && (p.a.TriesByHalving && level == nil ||
		level != nil && level.TriesByHalving) {
		p.values.Tries = p.values.Range.Halvings()
	}
	p.values.Count = ifFaulty(p, "count kept", p.values.Count, 0)
	p.Print(p.text(game.Start))
}

func (p *planted) takes(question game.Line, answer string) bool {
	if question == game.AskLevel {
		level, err := p.a.AtLevel(answer)
		if err == nil {
			p.values.Level, p.values.Range, p.values.Tries = level.Usual().Level, level.Range, level.Tries
		}
		return err == nil
	}
	n, err := strconv.ParseInt(answer, 10, 64)
	p.crashIf(err != nil && !p.a.Has(game.BadSetting))
	isLater := func(other game.Line) bool {
		return slices.Index(p.a.Questions(), other) > slices.Index(p.a.Questions(), question)
	}
	isImpossible := question == game.AskTries && n < 1 ||
		question == game.AskMax && !isLater(game.AskMin) && n < p.values.Range.Min ||
		question == game.AskMin && !isLater(game.AskMax) && n > p.values.Range.Max
	if p.a.Has(game.BadSetting) && (err != nil || isImpossible) {
		return false
	}
	switch question {
	case game.AskMin:
		p.values.Range.Min = n
	case game.AskMax:
		p.values.Range.Max = n
	default:
		p.values.Tries = int(n)
	}
	return true
}

func (p *planted) pick() int64 {
	span := p.values.Range
	p.crashIf(span.Max < span.Min)
	if p.has("fixed secret") {
		only := span.Min + int64(span.Width()/3)
		return p.draw(game.Span{Min: only, Max: only})
	}
	span.Max += ifFaulty(p, "twice the range", int64(span.Width())+3, 0)
	span.Max += ifFaulty[int64](p, "a range of its own", 400, 0)
	span.Min -= ifFaulty[int64](p, "from one below", 1, 0)
	if p.has("never the maximum") && span.Max > span.Min {
		span.Max--
	}
	return p.draw(span)
}

func (p *planted) limit() int {
	switch {
	case p.has("no loop"):
		return p.values.Count + 1
	case p.has("gives up"):
		return 7
	case p.has("no limit") || p.values.Tries == 0:
		return -1
	}
	return max(1, p.values.Tries+ifFaulty(p, "a try too many", 1, 0)-ifFaulty(p, "a try too few", 1, 0))
}

func (p *planted) round() {
	p.values.Secret = p.pick()
	p.Print(ifFaulty(p, "prints its secret", "debug "+strconv.FormatInt(p.values.Secret, 10)+"\n", ""))
	wasHigh := false
	for limit := p.limit(); limit < 0 || p.values.Count < limit; {
		if p.values.Count > 0 && p.has("asks to go on") {
			p.askToGoOn()
		}
		p.values.Guess = p.guess()
		p.values.Count++
		p.crashIf(p.has("crashes on a guess"))
		if p.has("new secret each guess") {
			p.values.Secret = p.pick()
		}
		reply := p.a.NewRound(p.values.Range, p.values.Secret).Guess(p.values.Guess).Reply
		isDenied := p.has("cannot be won") || p.has("last try loses") && p.values.Count == limit
		leavesBothLoops := p.has("a loop for each hint") && wasHigh && reply < game.Correct
		wasHigh = reply > game.Correct
		if reply == game.Correct && !isDenied || leavesBothLoops {
			p.win(p.values.Count == limit)
			return
		}
		if p.values.Count != limit || !p.a.NoHintOnLastTry || p.has("no loop") {
			p.hint(reply)
		}
	}
	p.crashIf(p.has("crashes on losing"))
	p.values.AddRound(p.values.Count, false)
	p.Print(ifFaulty(p, "silent loss", "", ifFaulty(p, "no loop", "", p.text(game.SayLost))))
}

func (p *planted) askToGoOn() {
	if answer, _ := p.AskLine("Shall we carry on? "); answer != "yes" {
		panic(over{})
	}
}

func (p *planted) win(isLastTry bool) {
	p.crashIf(p.has("crashes on winning"))
	line := p.a.ReplyLine(game.Correct, p.values.Count)
	p.values.AddRound(p.values.Count, true)
	p.values.Count -= ifFaulty(p, "short count", 1, 0)
	p.Print(p.text(line))
	p.values.Count += ifFaulty(p, "short count", 1, 0)
	if isLastTry && p.has("wins and loses") {
		p.Print(p.text(game.SayLost))
	}
}

func (p *planted) hint(reply game.Reply) {
	switch {
	case !p.a.GivesDirection():
		reply = game.Wrong
	case p.has("one hint"):
		reply = game.TooLow
	case reply == game.Correct:
		reply = game.TooHigh
	}
	if p.has("swapped") && reply != game.Wrong {
		reply = game.TooHigh - reply
	}
	if !p.has("a hint missing") || reply < game.Correct {
		p.Print(p.text(p.a.ReplyLine(reply, p.values.Count)))
	}
}

func (p *planted) guess() int64 {
	for {
		guess, notNumber := strconv.ParseInt(p.ask(p.a.Prompt(p.values.Count)), 10, 64)
		p.crashIf(notNumber != nil && (p.has("crashes on a word") || !p.a.Has(game.BadAnswer)))
		allowed := p.values.Range
		if p.has("refuses the ends") {
			allowed = game.Span{Min: allowed.Min + 1, Max: allowed.Max - 1}
		}
		refusal := p.a.RefusalOf(guess, allowed)
		if notNumber != nil {
			p.Print(p.text(game.BadAnswer))
			continue
		}
		if refusal == "" || p.has("no range check") {
			return guess
		}
		last := p.values.Guess
		p.values.Guess = guess
		p.Print(p.text(refusal))
		p.values.Guess = last
	}
}

// A transcript is one run: what was typed, the secrets that it drew, and its screen.
type transcript struct {
	console
	answers []string
	secrets []int64
	screen  strings.Builder
}

func (t *transcript) Print(text string) {
	t.screen.WriteString(text)
	t.console.Print(text)
}

func (t *transcript) AskLine(prompt string) (string, error) {
	t.Print(prompt)
	answer, err := t.console.AskLine("")
	t.screen.WriteString(answer + "\n")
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

// plantedMachine draws other secrets for each seed. It adds each run to runs.
func plantedMachine(a *game.Assignment, faults []string, seed uint64, runs *[]*transcript) *processtest.Machine {
	return &processtest.Machine{Faketime: true, Seed: seed, Main: func(terminal *processtest.Terminal) {
		run := &transcript{console: terminal}
		*runs = append(*runs, run)
		p := &planted{console: run, a: a, faults: faults, draw: run.draw(terminal.Random)}
		p.main()
		terminal.Exit, terminal.LastWords = process.Exit{Status: p.status}, p.crash
	}}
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
