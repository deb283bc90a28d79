package check_test

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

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
	a          *game.Assignment
	faults     []string
	draw       func(game.Span) int64
	values     game.Values
	crash      string // what it wrote to standard error as it stopped
	status     int
	isFlooding bool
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

func (p *planted) text(line game.Line) string {
	template := p.a.Text[line]
	if p.has("own words") {
		template = inVoice(voices[len(p.a.Text)%len(voices)], p.a, line)
	}
	if p.has("typo in " + string(line)) {
		template = "Oh " + template
	}
	return p.values.Fill(template)
}

func (p *planted) ask(line game.Line) string {
	return p.askLine(ifFaulty(p, "no prompts", "", p.text(line)))
}

func (p *planted) askLine(prompt string) string {
	answer, err := p.AskLine(prompt)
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
		p.askLine("Press Enter to start")
	}
	for p.has("waits for a word") && p.askLine("Type begin to begin: ") != "begin" {
		continue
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
	return p.has("starts again") ||
		p.a.Has(game.AskAgain) && !p.has("no second round") && (p.ask(game.AskAgain) == yes || p.has("never quits"))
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
	switch {
	case p.has("fixed secret"):
		span.Min += int64(span.Width() / 3)
		span.Max = span.Min
	case p.has("a range of its own"):
		span.Max += 400
	case p.has("twice the range"):
		span.Max += int64(span.Width()) + 3
	case p.has("from one below"):
		span.Min--
	case p.has("never the maximum") && span.Max > span.Min:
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
	case p.has("a try too many"):
		return p.values.Tries + 1
	case p.has("a try too few"):
		return max(1, p.values.Tries-1)
	}
	return p.values.Tries
}

func (p *planted) round() {
	p.values.Secret = p.pick()
	if p.has("prints its secret") && !p.has("new secret each guess") {
		p.Print(fmt.Sprintln("debug", p.values.Secret))
	}
	wasHigh := false
	for limit := p.limit(); limit < 0 || p.values.Count < limit; {
		if p.values.Count > 0 && p.has("asks to go on") {
			p.askToGoOn()
		}
		p.values.Guess = p.guess()
		p.values.Count++
		p.crashIf(p.has("crashes on a guess"))
		if p.has("new secret each guess") && !p.has("fixed secret") {
			p.values.Secret = p.pick()
		}
		reply := p.a.NewRound(p.values.Range, p.values.Secret).Guess(p.values.Guess).Reply
		isDenied := p.has("cannot be won") || p.has("last try loses") && p.values.Count == limit
		leavesBothLoops := p.has("a loop for each hint") && wasHigh && reply < game.Correct
		wasHigh = reply > game.Correct
		if reply == game.Correct && !isDenied || leavesBothLoops || wasHigh && p.has("a high guess wins") {
			p.win(p.values.Count == limit)
			return
		}
		if p.values.Count != limit || !p.a.NoHintOnLastTry || p.has("no loop") {
			p.hint(reply)
		}
		p.isFlooding = p.has("floods")
		p.endIf("floods")
	}
	p.crashIf(p.has("crashes on losing"))
	p.values.AddRound(p.values.Count, false)
	p.Print(ifFaulty(p, "silent loss", "", ifFaulty(p, "no loop", "", p.text(game.SayLost))))
}

func (p *planted) askToGoOn() {
	if p.askLine("Shall we carry on? ") != "yes" {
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
	if isLastTry && p.has("wins and loses") && !p.has("silent loss") {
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
// With no terminal it is a replay, which is given the answers and the secrets.
type transcript struct {
	terminal     *processtest.Terminal
	answers      []string
	secrets      []int64
	asked, drawn int
	screen       strings.Builder
}

func (t *transcript) Print(text string) {
	t.screen.WriteString(text)
	if t.terminal != nil {
		t.terminal.Print(text)
	}
}

func (t *transcript) AskLine(prompt string) (string, error) {
	t.Print(prompt)
	if t.terminal != nil {
		if answer, err := t.terminal.AskLine(""); err == nil {
			t.answers = append(t.answers, answer)
		}
	}
	if t.asked == len(t.answers) {
		return "", io.EOF
	}
	t.asked++
	t.screen.WriteString("\x00") // which prompt came before an answer is part of what a player sees
	return t.answers[t.asked-1], nil
}

// draw puts its range on the screen, since a player would come to know it over many games.
func (t *transcript) draw(span game.Span) int64 {
	fmt.Fprint(&t.screen, span)
	if t.terminal != nil {
		secret, _ := game.NewSecrets(t.terminal.Random).Next(span)
		t.secrets = append(t.secrets, secret)
	}
	if t.drawn == len(t.secrets) {
		return span.Min
	}
	t.drawn++
	return t.secrets[t.drawn-1]
}

// plantedMachine draws other secrets for each seed. It adds each run to runs.
func plantedMachine(a *game.Assignment, faults []string, seed uint64, runs *[]*transcript) *processtest.Machine {
	return &processtest.Machine{Faketime: true, Seed: seed, Main: func(terminal *processtest.Terminal) {
		run := &transcript{terminal: terminal}
		*runs = append(*runs, run)
		p := &planted{console: run, a: a, faults: faults, draw: run.draw}
		p.main()
		if p.isFlooding {
			terminal.Become(process.Flooding)
		}
		terminal.Exit, terminal.LastWords = process.Exit{Status: p.status}, p.crash
	}}
}

// replay is what a program with some faults would have done in that very game.
func (t *transcript) replay(a *game.Assignment, faults []string) string {
	again := &transcript{answers: t.answers, secrets: t.secrets}
	p := &planted{console: again, a: a, faults: faults, draw: again.draw}
	p.main()
	return fmt.Sprint(again.screen.String(), p.status, p.isFlooding)
}
