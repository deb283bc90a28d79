package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A typist gives the answers: a person or, in a game that is watched, the computer.
type typist interface {
	// answer shows prompt, which is the text of question. round is nil outside a round.
	answer(question Line, prompt string, round *Round) (string, error)
	// awaitGuess is called before the computer makes a guess that nobody types.
	awaitGuess(*Round) error
}

type person struct{ Console }

func (p person) answer(question Line, prompt string, _ *Round) (string, error) {
	if console, ok := p.Console.(interface{ AskLine(string) (string, error) }); ok && question == AskName {
		return console.AskLine(prompt)
	}
	word, err := p.Ask(prompt)
	if err == nil && isFiller(question, word) {
		return p.Ask("")
	}
	return word, err
}

func (person) awaitGuess(*Round) error { return nil }

// A refusal is the assignment's own words for an answer that it does not take.
type refusal struct {
	text      string
	dropsLine bool // what else was typed on that line is no answer either
}

func (r refusal) Error() string { return r.text }

// ask repeats a question until accept takes an answer.
func (f *flow) ask(question Line, round *Round, accept func(word string) error) error {
	prompt := f.text(question)
	for {
		word, err := f.typist.answer(question, prompt, round)
		if err != nil {
			return err
		}
		problem := accept(word)
		if problem == nil {
			if console, timesAnswers := f.Console.(interface{ Accepted() }); timesAnswers {
				console.Accepted()
			}
			return nil
		}
		if err := f.refuse(question, word, problem); err != nil {
			return err
		}
	}
}

// refuse tells the player why an answer was not taken. It also handles the words that work at every prompt.
func (f *flow) refuse(question Line, word string, problem error) error {
	if IsQuit(word) {
		return ErrQuit
	}
	if isHelp(word) {
		f.showHelp(question)
		return nil
	}
	if f.Guide.Divert != nil {
		if taken, err := f.Guide.Divert(word); taken {
			return err
		}
	}
	own, hasOwnWords := errors.AsType[refusal](problem)
	if !hasOwnWords || own.dropsLine {
		f.Console.DropLine()
	}
	if hasOwnWords {
		f.Console.Print(own.text)
	} else {
		f.advise(problem.Error() + ". " + cmp.Or(f.Guide.Hint, "Type help, or q to leave.") + "\n")
	}
	return nil
}

func (f *flow) showHelp(question Line) {
	if question == AskReply {
		f.Console.DropLine()
		f.advise(f.replyAdvice())
		f.say(ComputerGuess)
		return
	}
	f.advise(f.assignment.help() + "Type q at any time to leave.\n" + f.Guide.MoreHelp)
}

// advise prints words of our own, which unlike the assignment's may be wrapped.
func (f *flow) advise(text string) { f.Console.Print(f.wrapped(text)) }

func (f *flow) wrapped(text string) string {
	if f.Guide.Wrap == nil {
		return text
	}
	return f.Guide.Wrap(text)
}

// IsQuit reports whether a word is one with which a player leaves.
func IsQuit(word string) bool {
	return slices.Contains([]string{"q", ":q", "quit", "exit"}, plain(word))
}

func isHelp(word string) bool { return plain(word) == "help" || plain(word) == "?" }

// readNumber refuses digits in groups, which would otherwise be taken for several
// answers. "1 100" is taken for one such number only if 1100 is a likely answer.
func (f *flow) readNumber(word string, likely Span, refusedBy Line) (int64, error) {
	if terminal, ok := f.Console.(interface{ TypedLine() string }); ok {
		n, hasLeadingZero, grouped := groupedNumber(terminal.TypedLine())
		if grouped && (hasLeadingZero || likely.Contains(n)) {
			return 0, fmt.Errorf("%s must have no spaces", quote(terminal.TypedLine()))
		}
	}
	n, err := ParseNumber(word)
	if err != nil {
		return 0, f.inOwnWords(refusedBy, err)
	}
	return n, nil
}

// inOwnWords refuses with the assignment's line, such as BadSetting, or with explanation if it has no such line.
func (f *flow) inOwnWords(line Line, explanation error) error {
	if !f.assignment.Has(line) {
		return explanation
	}
	return refusal{text: f.text(line), dropsLine: true}
}
