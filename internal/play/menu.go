package play

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/joincode"
)

func menuCommand() cli.Command {
	return cli.Command{
		Name: cli.MenuWord, Summary: "Choose from all there is to play", Interactive: true,
		Examples: []string{cli.MenuWord},
		New:      func() cli.Runner { return &menu{} },
	}
}

// A menu has no game of its own: each choice runs a command, and shows it.
type menu struct {
	session *cli.Session
	played  cli.Played
	// isFolded keeps the choices from being listed at the next prompt, where they would push a full screen away.
	isFolded bool
}

type choice struct {
	label string
	act   func() error
}

// errLeave is q or Ctrl-D at one of the menu's own prompts.
var errLeave = errors.New("the player left the menu")

func (m *menu) Played() cli.Played { return m.played }

func (m *menu) Run(s *cli.Session) error {
	m.session = s
	choices := []choice{
		{"Play: 1 to 100", func() error { return m.play(100) }},
		{"Beat the adversary", func() error { return m.play(100, "--adversary") }},
		{"Let the computer find your number", m.think},
		{"Watch the computer play", m.watch},
		{"Compare strategies", m.compare},
		{"The exact assignments", m.assignments},
	}
	if s.CanRun("join") {
		choices = append(choices, choice{"Join a class", m.join})
	}
	for {
		err := m.choose("Guess the number", choices)
		switch outcome := exit.From(err).Outcome; {
		case errors.Is(err, errLeave), outcome == exit.InputEnded:
			return nil
		case outcome != exit.Finished && outcome != exit.Quit && !errors.Is(err, errContradiction):
			return err
		}
		s.Console.EndLine()
		if !m.isFolded {
			s.Console.Print("\n")
		}
	}
}

// say wraps at spaces to fit the window.
func (m *menu) say(text string) { m.session.Console.Print(m.session.Style(true).Wrap(text)) }

func (m *menu) ask(prompt string) (string, error) {
	answer, err := m.session.Console.ReadLine(prompt)
	if errors.Is(err, io.EOF) || err == nil && (strings.EqualFold(answer, "q") || game.IsQuit(answer)) {
		return "", errLeave
	}
	return answer, err
}

func (m *menu) choose(title string, choices []choice) error {
	if m.isFolded {
		m.isFolded = false
		answer, err := m.ask("Choose (Enter for the menu, q to leave): ")
		if err != nil {
			return err
		}
		if c, isChoice := numbered(choices, answer); isChoice {
			return c.act()
		}
	}
	m.say(title)
	for i, c := range choices {
		m.say(fmt.Sprintf("%2d  %s", i+1, c.label))
	}
	for {
		answer, err := m.ask("Choose (Enter for 1, q to leave): ")
		if err != nil {
			return err
		}
		if c, isChoice := numbered(choices, cmp.Or(answer, "1")); isChoice {
			return c.act()
		}
		m.say(fmt.Sprintf("Type a number from 1 to %d.", len(choices)))
	}
}

func numbered(choices []choice, answer string) (c choice, isChoice bool) {
	n, err := strconv.Atoi(answer)
	if err != nil || n < 1 || n > len(choices) {
		return choice{}, false
	}
	return choices[n-1], true
}

func (m *menu) command(label string, args ...string) choice {
	return choice{label, func() error {
		m.showCommand(args...)
		_, err := m.call(args...)
		return err
	}}
}

// showCommand leaves the wrapping to the terminal, so that the command can be copied whole.
func (m *menu) showCommand(args ...string) {
	m.session.Console.Print("\nTo come straight here:\n" + cli.WithTerminal(m.session.Program()) + " " +
		strings.Join(args, " ") + "\n\n")
}

func (m *menu) call(args ...string) (cli.Runner, error) {
	runner, err := m.session.Call(args)
	if game, isGame := runner.(cli.GameRunner); isGame {
		m.played.Rules = cmp.Or(game.Played().Rules, m.played.Rules)
		m.played.Guesses += game.Played().Guesses
	}
	return runner, err
}

func (m *menu) assignments() error {
	var choices []choice
	for _, file := range m.session.Assignments.All() {
		choices = append(choices, m.command(file.Name+": "+file.Title, file.Name))
	}
	return m.choose("", append(choices, choice{"The menu", func() error { return nil }}))
}

// join ends the menu after a wrong code, so that each guess at one costs a new session, as with the command.
func (m *menu) join() error {
	m.showCommand("join", "CODE")
	code, err := m.ask("Your code: ")
	if err != nil || code == "" {
		return err
	}
	args := []string{"join", code}
	if len(code) == joincode.ClassLength {
		name, err := m.session.Console.AskLine("Your name: ")
		if err != nil {
			return ExitError(err)
		}
		args = append(args, "--name="+name)
	}
	_, err = m.call(args...)
	m.session.Console.InterruptOn(nil) // the class's changes no longer matter
	return err
}
