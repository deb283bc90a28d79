// Package command holds the commands that SSH and the local binary share.
// Nothing a player types here reaches the process's exit, environment or files.
package command

import (
	"cmp"
	"slices"
	"strings"

	"example.com/guessh/internal/exit"
	"example.com/guessh/internal/suggest"
)

// A Runner is a struct of options, tagged for kong, that can act on them.
type Runner interface {
	Run(*Session) error
}

// A WordJoiner is a Runner with an option whose value ssh may have split into words.
type WordJoiner interface {
	JoinWords(args []string) ([]string, error)
}

// A Command is a word, or a group's name and a word, that can follow "ssh HOST" or "guessh".
type Command struct {
	Name     string
	Summary  string
	Examples []string
	New      func() Runner // nil for a group

	Allow func(*Session) error // if set, it is asked before the arguments are read
	Usage string               // for help, if the arguments alone do not show it
	Login string               // the login name to show in help

	Interactive bool                     // it is best run with a terminal
	Getenv      func(name string) string // for a local command whose options have variables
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
		return &help{set: &set, Command: args[:slices.IndexFunc(args, isDashed)]}, nil
	}
	if len(args) == 0 || isDashed(args[0]) {
		args = append(s.defaultCommand(), args...)
	}
	command, args, err := set.find(s, args)
	if command.Allow != nil {
		err = cmp.Or(command.Allow(s), err)
	}
	if err != nil {
		return nil, err
	}
	if command.New == nil {
		return &help{set: &set, Command: []string{command.Name}}, nil
	}
	runner := command.New()
	if _, isGame := runner.(*play); isGame && len(args) == 0 {
		return runner, nil // the usual case, spared the cost of building a parser
	}
	if err := command.parse(runner, args); err != nil {
		return nil, exit.BadUsage.Errorf("%v (see: %s help %s)", err, s.program(), command.Name)
	}
	return runner, nil
}

func endsOptions(arg string) bool { return arg == "--help" || arg == "-h" || arg == "--" }

func isDashed(arg string) bool { return strings.HasPrefix(arg, "-") }

// find returns the command that args start with, and the rest of args.
// On an error it returns the group that it had got to, if any.
func (set Set) find(s *Session, args []string) (found Command, rest []string, err error) {
	for found.New == nil && len(args) > 0 {
		members := set.in(found.Name)
		i := slices.IndexFunc(members, func(c Command) bool { return strings.EqualFold(c.word(), args[0]) })
		if i < 0 {
			var words []string
			for _, member := range members {
				words = append(words, member.word())
			}
			see := strings.TrimSpace(s.program() + " help " + found.Name)
			return found, nil, exit.BadUsage.Errorf("%s (see: %s)", suggest.Unknown("command", args[0], words), see)
		}
		found, args = members[i], args[1:]
	}
	return found, args, nil
}

// in returns a group's commands, or for "" those in no group.
func (set Set) in(group string) Set {
	return slices.DeleteFunc(slices.Clone(set), func(c Command) bool {
		return strings.TrimSpace(strings.TrimSuffix(c.Name, c.word())) != group
	})
}

// word is the name without its group's.
func (c Command) word() string { return c.Name[strings.LastIndex(c.Name, " ")+1:] }
