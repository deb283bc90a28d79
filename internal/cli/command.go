// Package cli finds, parses and explains the commands, for SSH and the local binary alike.
// Nothing typed over SSH reaches the process's exit, environment or files.
package cli

import (
	"cmp"
	"slices"
	"strings"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/joincode"
	"example.com/guessh/internal/usertext"
)

// A Runner is a struct of options, tagged for kong, that can act on them.
type Runner interface {
	Run(*Session) error
}

// A WordJoiner is a Runner with an option whose value ssh may have split into words.
type WordJoiner interface {
	JoinWords(s *Session, args []string) ([]string, error)
}

// Played is a session's games. Rules is empty if none began.
type Played struct {
	Rules   string
	Guesses int
}

// A Command is a word, or a group's name and a word, that can follow "ssh HOST" or "guessh".
type Command struct {
	Name     string
	Summary  string
	For      Audience
	Examples []string
	New      func() Runner // nil for a group

	Allow func(*Session) error // if set, it is asked before the arguments are read
	Usage string               // for help, if the arguments alone do not show it
	Login string               // the login name to show in help

	IsOff       bool                     // it can only say so, and help does not list it
	GivesWay    bool                     // an assignment may have its name, since such files were served before it came
	NoDefaults  bool                     // with no arguments there is nothing to parse
	Interactive bool                     // it is best run with a terminal
	Getenv      func(name string) string // for a local command whose options have variables
}

// An Audience is who a command is for. Help lists them in this order.
type Audience int

const (
	Playing Audience = iota
	Teaching
	Marking
	Hosting
)

// A Set is all the commands on offer: one for each of the session's assignments, and the fixed ones.
type Set struct {
	game  func(*assignment.File) Command
	fixed []Command
}

// MenuWord is the command that offers all the others.
const MenuWord = "menu"

// NewSet adds the command "help" to the fixed commands. game makes the command that plays an assignment.
func NewSet(game func(*assignment.File) Command, fixed ...Command) *Set {
	set := &Set{game: game}
	set.fixed = append(slices.Clip(fixed), helpCommand(set))
	return set
}

// Words lists the words that begin the fixed commands, and that no assignment may have.
func (set *Set) Words() (words []string) {
	for _, command := range set.members("") {
		if !command.GivesWay {
			words = append(words, command.Name)
		}
	}
	return words
}

// Run runs the command that args name, or the one that the session implies, and tells the player how it ended.
func (set *Set) Run(s *Session, args []string) exit.Outcome {
	s.set = set
	isDefaultGame := len(args) == 0 && !s.getsMenu() && !s.loginNamesCommand()
	runner, err := s.Prepare(args)
	for runner != nil {
		runner, err = s.RunUntilSwitch(runner)
		isDefaultGame = isDefaultGame && runner == nil
	}
	outcome := s.Console.Finish(err)
	if isDefaultGame && s.Console.HasTerminal() {
		s.Console.Note("There is more to try:" + s.otherCommands())
	}
	return outcome
}

// Plays reports whether word begins one of the playing commands.
func (set *Set) Plays(catalog assignment.Catalog, word string) bool {
	file, _ := catalog.Find(word)
	return file != nil || slices.ContainsFunc(set.fixed, func(c Command) bool {
		return strings.EqualFold(c.Name, word) && c.For == Playing && !c.IsOff && c.New != nil
	})
}

// Knows reports whether word is an option, or begins any of the commands.
func (set *Set) Knows(catalog assignment.Catalog, word string) bool {
	return isDashed(word) || set.has(strings.ToLower(word)) || set.Plays(catalog, word)
}

func (set *Set) prepare(s *Session, args []string) (Runner, error) {
	if i := slices.IndexFunc(args, endsOptions); i >= 0 && args[i] != "--" {
		return &help{set: set, Command: args[:slices.IndexFunc(args, isDashed)]}, nil
	}
	command, args, err := set.choose(s, args)
	if command.Allow != nil {
		err = cmp.Or(command.Allow(s), err)
	}
	if err != nil {
		return nil, err
	}
	if command.New == nil {
		return &help{set: set, Command: []string{command.Name}}, nil
	}
	runner := command.New()
	if command.NoDefaults && len(args) == 0 {
		return runner, nil // the usual case, spared the cost of building a parser
	}
	if err := command.parse(s, runner, args); err != nil {
		return nil, exit.BadUsage.Errorf("%v (see: %s help %s)", err, s.Program(), command.Name)
	}
	return runner, nil
}

func endsOptions(arg string) bool { return arg == "--help" || arg == "-h" || arg == "--" }

func isDashed(arg string) bool { return strings.HasPrefix(arg, "-") }

// choose is like find, but if args name no command, the login name may name one.
func (set *Set) choose(s *Session, args []string) (Command, []string, error) {
	if len(args) > 0 && !isDashed(args[0]) {
		return set.find(s, args)
	}
	if _, code := joincode.SplitLogin(s.Login); code != "" && set.has("join") {
		return set.find(s, append([]string{"join", code}, args...))
	}
	if s.loginNamesCommand() {
		return set.find(s, append([]string{s.Login}, args...))
	}
	if len(args) == 0 && s.getsMenu() {
		return set.fixed[slices.IndexFunc(set.fixed, func(c Command) bool { return c.Name == MenuWord })], nil, nil
	}
	return set.game(s.defaultGame()), args, nil
}

// find returns the command that args start with, and the rest of args.
// On an error it returns the group that it had got to, if any.
func (set *Set) find(s *Session, args []string) (found Command, rest []string, err error) {
	switch file, err := s.Assignments.Find(args[0]); {
	case err != nil:
		return found, nil, exit.BadUsage.Errorf("%v", err)
	case file != nil:
		s.warnOf(file)
		return set.game(file), args[1:], nil
	}
	for found.New == nil && len(args) > 0 {
		members := set.members(found.Name)
		i := slices.IndexFunc(members, func(c Command) bool { return strings.EqualFold(c.word(), args[0]) })
		if i < 0 {
			return found, nil, set.unknown(s, found.Name, args[0])
		}
		found, args = members[i], args[1:]
	}
	return found, args, nil
}

// unknown suggests a command of the group, or one whose own group has been left out.
func (set *Set) unknown(s *Session, group, word string) error {
	if group == "" && slices.Contains([]string{"scp", "sftp", "rsync"}, word) {
		return exit.BadUsage.Errorf("files cannot be copied to or from this server; %s", s.howToSend())
	}
	for _, c := range set.fixed {
		if group == "" && strings.EqualFold(c.word(), word) {
			see := s.Program() + " help " + c.Name
			return exit.BadUsage.Errorf("unknown command %q; the nearest is %q (see: %s)", word, c.Name, see)
		}
	}
	var words []string
	for _, member := range set.offered(s, group) {
		words = append(words, member.word())
	}
	see := strings.TrimSpace(s.Program() + " help " + group)
	return exit.BadUsage.Errorf("%s (see: %s)", usertext.Unknown("command", word, words), see)
}

func (set *Set) has(name string) bool {
	return slices.ContainsFunc(set.fixed, func(c Command) bool { return c.Name == name })
}

// members returns a group's fixed commands, or for "" those in no group.
func (set *Set) members(group string) []Command {
	return slices.DeleteFunc(slices.Clone(set.fixed), func(c Command) bool {
		return strings.TrimSpace(strings.TrimSuffix(c.Name, c.word())) != group
	})
}

// offered is the members that are not off. At the top level it lists the games too.
func (set *Set) offered(s *Session, group string) (commands []Command) {
	if group == "" {
		for _, file := range s.Assignments.All() {
			commands = append(commands, set.game(file))
		}
	}
	for _, member := range set.members(group) {
		if group != "" || !member.IsOff {
			commands = append(commands, member)
		}
	}
	return commands
}

// word is the name without its group's.
func (c Command) word() string { return c.Name[strings.LastIndex(c.Name, " ")+1:] }

// LocalWords lists the commands that only the local binary has. No assignment may take their names.
var LocalWords = []string{"serve", "health", "check", "mark", "version"}
