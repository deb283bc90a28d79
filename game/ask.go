package game

import (
	"errors"
	"fmt"
	"math"
)

// maxTries keeps {left} and {next} inside an int on any platform.
const maxTries = 1_000_000_000

// A person answers at the console.
type person struct{ Console }

func (p person) answer(question Line, prompt string, _ *Round) (string, error) {
	if console, ok := p.Console.(interface{ AskLine(string) (string, error) }); ok && question == AskName {
		return console.AskLine(prompt)
	}
	return p.Ask(prompt)
}

// A refusal is the assignment's own words for an answer that it does not take.
type refusal struct{ text string }

func (r refusal) Error() string { return r.text }

// ask repeats a question until accept takes an answer.
func (f *flow) ask(question Line, round *Round, accept func(word string) error) error {
	prompt := f.text(question)
	for {
		word, err := f.player.answer(question, prompt, round)
		if err != nil {
			return err
		}
		problem := accept(word)
		if problem == nil {
			return nil
		}
		if err := f.refuse(word, problem); err != nil {
			return err
		}
	}
}

// refuse also deals with the words that mean the same at every prompt.
func (f *flow) refuse(word string, problem error) error {
	own, isOwn := errors.AsType[refusal](problem)
	switch text := plain(word); {
	case isQuit(text):
		return ErrQuit
	case isHelp(text):
		f.Console.Print(f.assignment.help() + "Type quit at any time to leave.\n" + f.MoreHelp)
	case isOwn:
		f.Console.Print(own.text)
	default:
		f.Console.DropLine()
		f.Console.Print(problem.Error() + ". Type help for the rules.\n")
	}
	return nil
}

func isQuit(text string) bool { return text == "quit" || text == "exit" }
func isHelp(text string) bool { return text == "help" || text == "?" }

func (f *flow) askName() error {
	return f.ask(AskName, nil, func(line string) (err error) {
		f.values.Name, err = parseName(line)
		return err
	})
}

// askSetUp holds each end of the range to the other, once that is known.
func (f *flow) askSetUp() error {
	allowed := Span{Min: math.MinInt64, Max: math.MaxInt64}
	if !f.assignment.Has(AskMin) {
		allowed.Min = f.values.Range.Min
	}
	if !f.assignment.Has(AskMax) {
		allowed.Max = f.values.Range.Max
	}
	for _, question := range f.assignment.Questions() {
		err := f.ask(question, nil, func(word string) error {
			n, err := f.readNumber(word, emptySpan())
			if err != nil {
				return err
			}
			return f.set(question, n, &allowed)
		})
		if err != nil {
			return err
		}
	}
	f.values.Range = allowed
	return nil
}

func (f *flow) set(question Line, n int64, allowed *Span) error {
	switch {
	case question == AskTries && (n < 1 || n > maxTries):
		return fmt.Errorf("the number of tries must be from 1 to %d", maxTries)
	case question == AskTries:
		f.values.Tries = int(n)
	case n < allowed.Min:
		return fmt.Errorf("%d is below the smallest number, %d", n, allowed.Min)
	case n > allowed.Max:
		return fmt.Errorf("%d is above the largest number, %d", n, allowed.Max)
	case question == AskMin:
		allowed.Min, f.values.Range.Min = n, n
	default:
		allowed.Max, f.values.Range.Max = n, n
	}
	return nil
}

func (f *flow) askGuess(round *Round) (guess int64, err error) {
	err = f.ask(f.assignment.Prompt(round.Count), round, func(word string) (err error) {
		if guess, err = f.readNumber(word, round.Range); err == nil && !round.Range.Contains(guess) && f.assignment.Has(OutOfRange) {
			values := f.values
			values.Guess = guess
			return refusal{values.Fill(f.assignment.Text[OutOfRange])}
		}
		return err
	})
	return guess, err
}

// readNumber refuses digits in groups, which would otherwise be taken for several
// answers. "1 100" is in groups only if 1100 is a likely answer.
func (f *flow) readNumber(word string, likely Span) (int64, error) {
	if terminal, ok := f.Console.(interface{ TypedLine() string }); ok {
		if n, hasLeadingZero, grouped := groupedNumber(terminal.TypedLine()); grouped && (hasLeadingZero || likely.Contains(n)) {
			return 0, fmt.Errorf("%s has spaces in it, so it was not counted: type %d, or one number on a line", quote(terminal.TypedLine()), n)
		}
	}
	n, err := ParseNumber(word)
	if err != nil && f.assignment.Has(BadAnswer) && !isHelp(plain(word)) {
		f.Console.DropLine()
		return 0, refusal{f.text(BadAnswer)}
	}
	return n, err
}

func (f *flow) askAgain() (choice, error) {
	switch {
	case !f.assignment.Has(AskAgain):
		return leave, nil
	case f.assignment.Has(FirstMenu):
		return f.askMenu(AskAgain)
	}
	yes, no := f.assignment.Answers()
	if plain(yes) == "y" && plain(no) == "n" {
		yes, no = "yes", "no"
	}
	i, err := f.askChoice(AskAgain, yes, no)
	return []choice{playerGuesses, leave}[i], err
}

// askMenu takes quitting as the menu's own choice, which has a goodbye.
func (f *flow) askMenu(menu Line) (choice, error) {
	i, err := f.askChoice(menu, "play", "computer", "quit")
	if errors.Is(err, ErrQuit) {
		return leave, nil
	}
	return []choice{playerGuesses, computerGuesses, leave}[i], err
}

func (f *flow) askChoice(question Line, choices ...string) (index int, err error) {
	err = f.ask(question, nil, func(word string) (err error) {
		index, err = parseChoice(word, choices)
		return err
	})
	return index, err
}
