package game

import (
	"errors"
	"fmt"
	"io"
	"math"
)

// ask repeats prompt until parse accepts an answer.
func ask[T any](g Game, prompt string, parse func(word string) (T, error)) (T, error) {
	var none T
	for {
		word, err := g.askWord(prompt)
		if err != nil {
			return none, err
		}
		answer, problem := parse(word)
		if problem == nil {
			return answer, nil
		}
		g.Console.DropLine()
		g.Console.Print(problem.Error() + ". Type help for the rules.\n")
	}
}

// askWord deals with the words that mean the same at every prompt.
func (g Game) askWord(prompt string) (string, error) {
	for {
		word, err := g.Console.Ask(prompt)
		if err != nil {
			return "", err
		}
		switch plain(word) {
		case "quit", "exit":
			return "", ErrQuit
		case "help", "?":
			g.Console.Print(g.Rules.help() + "Type quit at any time to leave.\n" + g.MoreHelp)
		default:
			return word, nil
		}
	}
}

func (g Game) askNumber(prompt string) (int64, error) {
	return g.askAtLeast(prompt, math.MinInt64)
}

// readNumber refuses digits in groups, which would otherwise be taken for several
// answers. "1 100" is in groups only if 1100 is a likely answer.
func (g Game) readNumber(word string, likely Span) (int64, error) {
	if terminal, ok := g.Console.(interface{ TypedLine() string }); ok {
		if n, hasLeadingZero, grouped := groupedNumber(terminal.TypedLine()); grouped && (hasLeadingZero || likely.Contains(n)) {
			return 0, fmt.Errorf("%s has spaces in it, so it was not counted: type %d, or one number on a line", quote(terminal.TypedLine()), n)
		}
	}
	return ParseNumber(word)
}

func (g Game) askAtLeast(prompt string, smallest int64) (int64, error) {
	return ask(g, prompt, func(word string) (int64, error) {
		n, err := g.readNumber(word, emptySpan())
		if err == nil && n < smallest {
			err = fmt.Errorf("%d is below the smallest number, %d", n, smallest)
		}
		return n, err
	})
}

func (g Game) askChoice(prompt string, choices ...string) (string, error) {
	return ask(g, prompt, func(word string) (string, error) { return parseChoice(word, choices) })
}

// unlessInputEnded lets input end between rounds: nothing is unfinished there.
func unlessInputEnded(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (r Rules) help() string {
	switch r {
	case Hints:
		return "Find my secret, a whole number from 1 to the maximum.\n" +
			"I tell you which way you missed, and whether you came within a tenth of the maximum.\n"
	case Classic:
		return "Find my secret, a whole number from 1 to 100. I tell you which way you missed.\n" +
			"At a menu, p is your turn, c is the computer's, and q ends the game.\n"
	default:
		return "Find my secret, a whole number from the smallest to the largest, both included.\n" +
			"I tell you which way you missed.\n"
	}
}
