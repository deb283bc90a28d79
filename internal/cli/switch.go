package cli

import (
	"errors"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/usertext"
)

// A switchTo ends a game, because the player has typed another command at its prompt.
type switchTo struct{ next Runner }

func (switchTo) Error() string { return "the player chose another command" }

// RunUntilSwitch runs a command. If the player leaves it for another, it returns that one.
func (s *Session) RunUntilSwitch(runner Runner) (next Runner, err error) {
	err = runner.Run(s)
	if chosen, isSwitch := errors.AsType[switchTo](err); isSwitch {
		return chosen.next, nil
	}
	return nil, err
}

// Guide lets the player start any playing command from a game's prompt.
// Its help is not indented, because scripts drop indented lines to be rid of what --explain adds.
func (s *Session) Guide() game.Guide {
	return game.Guide{
		MoreHelp: "Type menu for all there is to play, or a game's name, such as hints or watch.\n",
		Hint:     "Type q to leave, or menu or help.",
		Wrap:     s.Wrap,
		Divert:   s.divert,
	}
}

func (s *Session) divert(word string) (taken bool, err error) {
	if !s.Plays(word) {
		return false, nil
	}
	next := s.PrepareTyped(word + s.Console.RestOfLine())
	if next == nil {
		return true, nil
	}
	s.Console.EndLine()
	return true, switchTo{next}
}

// PrepareTyped returns the command on a line that the player typed, or says what is wrong with it and returns nil.
func (s *Session) PrepareTyped(line string) (runner Runner) {
	args, err := Split(strings.TrimSpace(line))
	if err == nil {
		runner, err = s.Prepare(args)
	}
	if err != nil {
		s.Console.Print(s.Wrap(usertext.Escape(usertext.Cut(err.Error(), 500)) + "\n"))
	}
	return runner
}

// Wrap breaks text at spaces to fit the player's window.
func (s *Session) Wrap(text string) string { return s.Style(true).Wrap(text) }
