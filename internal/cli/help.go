package cli

import (
	"cmp"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/guessh/internal/cli/draw"
)

func helpCommand(set *Set) Command {
	return Command{
		Name:     "help",
		Summary:  "List the commands, or explain one",
		Examples: []string{"help", "help watch"},
		New:      func() Runner { return &help{set: set} },
	}
}

type help struct {
	Command []string `arg:"" optional:"" help:"The command to explain"`
	set     *Set
}

func (h *help) Run(s *Session) error {
	if len(h.Command) == 0 {
		s.Console.Print(h.set.overview(s))
		return nil
	}
	command, _, err := h.set.find(s, h.Command)
	switch {
	case err != nil:
	case command.New == nil:
		uses := s.examples(s.programAs(command.Login), command.Examples...)
		s.Console.Print(s.Wrap(command.Summary+".\n") + h.set.listing(s, command.Name) + uses)
	default:
		s.Console.Print(command.manual(s))
	}
	return err
}

func (set *Set) listing(s *Session, group string) string {
	var commands []draw.Term
	for _, command := range set.offered(s, group) {
		commands = append(commands, draw.Term{Word: command.Name, Meaning: command.Summary})
	}
	return s.section("Commands", commands)
}

func (c Command) manual(s *Session) string {
	model := newParser(c.New()).Model
	program := s.programAs(c.Login)
	if c.Interactive {
		program = WithTerminal(program)
	}
	var usage string
	var arguments, options []draw.Term
	for _, argument := range model.Positional {
		name := strings.ToUpper(argument.Name)
		arguments = append(arguments, draw.Term{Word: name, Meaning: describe(argument)})
		if !argument.Required {
			name = "[" + name + "]"
		}
		usage += " " + name
	}
	for _, flag := range model.Flags {
		name := strings.TrimSpace("--" + flag.Name + " " + flag.PlaceHolder)
		options = append(options, draw.Term{Word: name, Meaning: describe(flag.Value)})
	}
	if len(options) > 0 {
		usage += " [OPTIONS]"
	}
	return s.Wrap(c.Summary+".\n\nUsage: "+program+" "+c.Name+cmp.Or(c.Usage, usage)+"\n") +
		s.section("Arguments", arguments) + s.section("Options", options) + s.examples(program, c.Examples...)
}

func describe(value *kong.Value) string {
	text := value.Help
	if value.Default != "" {
		text += " (default " + value.Default + ")"
	}
	if variable := value.Tag.Get(variableTag); variable != "" {
		text += " [" + variable + "]"
	}
	return text
}

func (s *Session) section(title string, terms []draw.Term) string {
	if len(terms) == 0 {
		return ""
	}
	return "\n" + title + ":\n" + s.Style(true).Terms(terms)
}

// examples breaks a command that is too long for the window as a shell would, so that it can still be copied.
func (s *Session) examples(program string, commands ...string) string {
	style := s.Style(true)
	style.Columns = max(0, style.Columns-len(`     \`))
	text := "\nExamples:\n"
	for _, command := range commands {
		text += "  " + strings.ReplaceAll(style.Wrap(program+" "+command), "\n", " \\\n    ") + "\n"
	}
	return text
}
