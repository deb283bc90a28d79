// Package command holds the commands that SSH and the local binary share.
// Nothing a player types here reaches the process's exit, environment or files.
package command

import (
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/console"
	"example.com/guessh/internal/exit"
)

// A Session is one run of one command.
type Session struct {
	Console *console.Console
	// Host is where the server can be reached. It is zero in the local binary.
	Host Host
	// Login is the name that the player logged in with.
	Login string
	// Rules starts as the default, and ends as the rules that were played.
	Rules game.Rules
	// Played reports whether a game began, and Guesses counts its guesses.
	Played  bool
	Guesses int
}

// A Runner is a struct of options, tagged for kong, that can act on them.
type Runner interface {
	Run(*Session) error
}

// A Command is a word that can follow "ssh HOST" or "guessh".
type Command struct {
	Name     string
	Summary  string
	Examples []string
	New      func() Runner
}

// A Set is all the commands on offer, in the order that help lists them.
type Set []Command

// NewSet returns the games, watch, the extra commands and help.
func NewSet(extra ...Command) Set {
	var set Set
	set = slices.Concat(gameCommands(), Set{watchCommand()}, extra, Set{helpCommand(&set)})
	return set
}

// Run runs the command that args name, or the default game, and reports to the
// player how it ended.
func (set Set) Run(s *Session, args []string) exit.Outcome {
	runner, err := set.prepare(s, args)
	if err == nil {
		err = runner.Run(s)
	}
	outcome := s.Console.Finish(err)
	if len(args) == 0 && s.Console.HasTerminal() {
		s.Console.Note("For more games and options: " + s.program() + " help")
	}
	return outcome
}

func (set Set) prepare(s *Session, args []string) (Runner, error) {
	if i := slices.IndexFunc(args, endsOptions); i >= 0 && args[i] != "--" {
		args = append([]string{"help"}, set.nameIn(args[:i])...)
	}
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		args = append([]string{s.defaultRules().String()}, args...)
	}
	command, args, err := set.find(s, args)
	if err != nil {
		return nil, err
	}
	runner := command.New()
	if _, isGame := runner.(*play); isGame && len(args) == 0 {
		return runner, nil // the usual case, spared the cost of building a parser
	}
	if err := parse(runner, args); err != nil {
		return nil, exit.BadUsage.Errorf("%v (see: %s help %s)", err, s.program(), command.Name)
	}
	return runner, nil
}

func endsOptions(arg string) bool { return arg == "--help" || arg == "-h" || arg == "--" }

// nameIn returns the words of args that name a command.
func (set Set) nameIn(args []string) []string {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return nil
	}
	return args[:1]
}

// find returns the command that args start with, and the rest of args.
func (set Set) find(s *Session, args []string) (Command, []string, error) {
	var names []string
	for _, command := range set {
		if strings.EqualFold(args[0], command.Name) {
			return command, args[1:], nil
		}
		names = append(names, command.Name)
	}
	return Command{}, nil, exit.BadUsage.Errorf("%s (see: %s help)", unknown("command", args[0], names), s.program())
}

// defaultRules lets the login name choose, for clients that cannot send a command.
func (s *Session) defaultRules() game.Rules {
	var named game.Rules
	if named.UnmarshalText([]byte(s.Login)) == nil {
		return named
	}
	return s.Rules
}

// program is what a player types before a command.
func (s *Session) program() string {
	if s.Host == (Host{}) {
		return "guessh"
	}
	return s.Host.SSH("")
}
