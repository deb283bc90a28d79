package check_test

import (
	"fmt"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process/processtest"
)

// A finder is a student's search. Its zero value halves, and rounds down.
type finder struct {
	pick       func(t *processtest.Terminal, low, high int) int
	keepsGuess int // 1 for low = guess and high = guess
	beyond     int // how far outside the range its ends begin
	firstCount int
	question   string
}

func (f finder) main(t *processtest.Terminal) {
	low, high := 1-f.beyond, 100+f.beyond
	for count := 1 + f.firstCount; ; count++ {
		guess := (low + high) / 2
		if f.pick != nil {
			guess = f.pick(t, low, high)
		}
		question := "Is it %d? "
		if f.question != "" {
			question = f.question
		}
		answer, err := t.Ask(fmt.Sprintf(question, guess))
		switch {
		case err != nil:
			return
		case answer == "l":
			low = guess + 1 - f.keepsGuess
		case answer == "h":
			high = guess - 1 + f.keepsGuess
		default:
			t.Print(fmt.Sprintf("Found %d in %d.\n", guess, count))
			return
		}
	}
}

func TestWhatEachSearchCosts(t *testing.T) {
	a := &game.Assignment{ComputerGuesses: true, Range: game.Span{Min: 1, Max: 100}, Text: game.Text{
		game.ComputerGuess: "", game.AskReply: "Is it {guess}? ", game.SayCorrect: "Found {secret} in {count}.\n",
	}}
	roundUp := func(_ *processtest.Terminal, low, high int) int { return (low + high + 1) / 2 }
	countUp := func(_ *processtest.Terminal, low, _ int) int { return low }
	random := func(t *processtest.Terminal, low, high int) int { return low + t.Random.IntN(high-low+1) }
	stuck := func(*processtest.Terminal, int, int) int { return 50 }
	wasting := func(guesses int) func(*processtest.Terminal, int, int) int {
		return func(_ *processtest.Terminal, low, high int) int {
			if low <= guesses && high == 100 {
				return low
			}
			return (low + high) / 2
		}
	}
	for name, test := range map[string]struct {
		finder
		fails string
	}{
		"rounds down":               {finder{}, ""},
		"rounds up":                 {finder{pick: roundUp}, ""},
		"keeps the guess, rightly":  {finder{keepsGuess: 1, beyond: 1}, ""},
		"never reaches the top":     {finder{keepsGuess: 1}, "computer-guesses"},
		"never reaches the bottom":  {finder{keepsGuess: 1, pick: roundUp}, "computer-guesses"},
		"loops on a guess":          {finder{pick: stuck}, "-result computer-guesses"},
		"wastes one guess":          {finder{pick: wasting(1)}, ""},
		"wastes two guesses":        {finder{pick: wasting(2)}, "computer-guesses"},
		"counts upward":             {finder{pick: countUp}, "computer-guesses"},
		"guesses at random":         {finder{pick: random}, "computer-guesses"},
		"miscounts":                 {finder{firstCount: -1}, "result"},
		"is reworded":               {finder{question: "Could it be %d? "}, "text"},
		"has two numbers in a line": {finder{question: "Could %d be the 1? "}, "no-score"},
	} {
		report := check.Run(check.Config{Assignment: a, Machine: &processtest.Machine{Main: test.main}, Timeout: time.Second})
		if verdicts(report) != test.fails {
			t.Errorf("a program that %s:\n%s", name, report.Text())
		}
	}
}
