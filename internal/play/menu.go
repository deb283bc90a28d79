package play

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/joincode"
)

func menuCommand() cli.Command {
	return cli.Command{
		Name: cli.MenuWord, Summary: "Choose from all there is to play", Interactive: true, GivesWay: true,
		Examples: []string{cli.MenuWord},
		New:      func() cli.Runner { return &menu{} },
	}
}

// A menu has no game of its own: each choice shows a command, and runs just that.
type menu struct{ session *cli.Session }

type choice struct {
	word, label string
	command     string
	preface     string // for somebody who has never heard of halving
}

const joinWord = "join"

func choicesFor(s *cli.Session) []choice {
	choices := []choice{
		{
			"play", "1 to 100, with a picture", "range --min 1 --max 100 --explain --review",
			"Find the number from 1 to 100. The line under each reply shows where it can still be.",
		},
		{
			"beat", "Beat the adversary", "range --min 1 --max 100 --explain --review --adversary",
			"The adversary moves its number, from 1 to 100, but all its replies stay true. So luck cannot help. Can you find it in 7 guesses?",
		},
		{"think", "Let the computer guess", "think --explain", ""},
		{"watch", "Watch the computer play", "watch --explain", "The computer always guesses the middle of what is left."},
		{
			"compare", "Compare strategies", "compare --max 1000",
			"Halving guesses the middle of what is left. Linear counts 1, 2, 3. Random picks any number still possible. Blind picks any number at all.",
		},
		{"daily", "Today's puzzle", "daily", ""},
	}
	for _, file := range s.Assignments.All() {
		choices = slices.DeleteFunc(choices, func(c choice) bool { return c.command == file.Name })
		choices = append(choices, choice{word: file.Name, label: file.Title, command: file.Name})
	}
	if s.CanRun(joinWord) {
		choices = append(choices, choice{word: joinWord, label: "Join a class", command: joinWord + " CODE"})
	}
	return choices
}

func (m *menu) Run(s *cli.Session) error {
	m.session = s
	// After a command the list is held back, where it would push the results off the screen.
	for isListed := true; ; {
		choices := choicesFor(s)
		prompt := "Next (Enter for the menu, q to leave): "
		if isListed {
			m.list(choices)
			prompt = "Choose (Enter for 1, q to leave): "
		}
		runner, err := m.choose(choices, prompt, isListed)
		for runner != nil && !isMenu(runner) {
			runner, err = s.RunUntilSwitch(runner)
			s.Console.InterruptOn(nil) // a class's changes no longer matter
		}
		switch outcome := exit.From(err).Outcome; {
		case errors.Is(err, errLeave), outcome == exit.InputEnded:
			return nil
		case outcome != exit.Finished && outcome != exit.Quit && !errors.Is(err, errContradiction):
			return err // which a wrong class code is, so that each guess at one costs a new session
		}
		isListed = runner != nil
		s.Console.EndLine()
		if isListed {
			s.Console.Print("\n")
		}
	}
}

func isMenu(runner cli.Runner) bool {
	_, is := runner.(*menu)
	return is
}

func (m *menu) say(text string) { m.session.Console.Print(m.session.Wrap(text + "\n")) }

func (m *menu) list(choices []choice) {
	var terms []draw.Term
	for i, c := range choices {
		terms = append(terms, draw.Term{Word: fmt.Sprintf("%-2d %s", i+1, c.word), Meaning: c.label})
	}
	m.say("Guess the number")
	m.session.Console.Print(m.session.Style(true).Terms(terms))
}

// errLeave is q or Ctrl-D at one of the menu's own prompts.
var errLeave = errors.New("the player left the menu")

func (m *menu) ask(prompt string) (string, error) {
	answer, err := m.session.Console.ReadLine(prompt)
	if errors.Is(err, io.EOF) || err == nil && game.IsQuit(answer) {
		return "", errLeave
	}
	return answer, err
}

// choose asks until it has a choice's number or word, or any playing command.
func (m *menu) choose(choices []choice, prompt string, isListed bool) (cli.Runner, error) {
	for {
		answer, err := m.ask(prompt)
		if err != nil {
			return nil, err
		}
		if answer == "" && !isListed {
			return m, nil
		}
		if c, isChoice := named(choices, cmp.Or(answer, "1")); isChoice {
			m.session.Console.Accepted()
			return m.prepare(c)
		}
		if word, _, _ := strings.Cut(answer, " "); !m.session.Plays(word) {
			m.say(fmt.Sprintf("Type a number from 1 to %d, or a name such as hints.", len(choices)))
		} else if runner := m.session.PrepareTyped(answer); runner != nil {
			return runner, nil
		}
	}
}

// named lets a teacher's file, which is listed later, win a word that it shares with one of ours.
func named(choices []choice, answer string) (c choice, isChoice bool) {
	for i, c := range slices.Backward(choices) {
		if answer == strconv.Itoa(i+1) || strings.EqualFold(answer, c.word) {
			return c, true
		}
	}
	return choice{}, false
}

// prepare leaves the command's wrapping to the terminal, so that it can be copied whole.
func (m *menu) prepare(c choice) (cli.Runner, error) {
	m.session.Console.Print("\nTo come straight here:\n" + cli.WithTerminal(m.session.Program()) + " " + c.command + "\n\n")
	if c.preface != "" {
		m.say(c.preface)
	}
	if c.word == joinWord {
		return m.prepareJoin()
	}
	return m.session.Prepare(strings.Fields(c.command))
}

func (m *menu) prepareJoin() (cli.Runner, error) {
	code, err := m.ask("Your code: ")
	if err != nil || code == "" {
		return nil, err
	}
	args := []string{joinWord, code}
	if len(code) == joincode.ClassLength {
		name, err := m.session.Console.AskLine("Your name: ")
		if err != nil {
			return nil, ExitError(err)
		}
		args = append(args, "--name="+name)
	}
	return m.session.Prepare(args)
}
