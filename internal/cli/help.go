package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/charmbracelet/x/ansi"
)

const helpWidth = 79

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

// An entry is one row of a list in help.
type entry struct{ term, meaning string }

func (h *help) Run(s *Session) error {
	if len(h.Command) == 0 {
		s.Console.Print(h.set.overview(s))
		return nil
	}
	command, _, err := h.set.find(s, h.Command)
	switch {
	case err != nil:
	case command.New == nil:
		uses := examples(s.programAs(command.Login), command.Examples...)
		s.Console.Print(command.Summary + ".\n" + h.set.listing(s, command.Name) + uses)
	default:
		s.Console.Print(command.manual(s))
	}
	return err
}

func (set *Set) listing(s *Session, group string) string {
	var commands []entry
	for _, command := range set.offered(s, group) {
		commands = append(commands, entry{command.Name, command.Summary})
	}
	return section("Commands", commands)
}

func (c Command) manual(s *Session) string {
	model := newParser(c.New()).Model
	program := s.programAs(c.Login)
	if c.Interactive {
		program = WithTerminal(program)
	}
	var usage string
	var arguments, options []entry
	for _, argument := range model.Positional {
		name := strings.ToUpper(argument.Name)
		arguments = append(arguments, entry{name, describe(argument)})
		if !argument.Required {
			name = "[" + name + "]"
		}
		usage += " " + name
	}
	for _, flag := range model.Flags {
		options = append(options, entry{strings.TrimSpace("--" + flag.Name + " " + flag.PlaceHolder), describe(flag.Value)})
	}
	if len(options) > 0 {
		usage += " [OPTIONS]"
	}
	return c.Summary + ".\n\nUsage: " + program + " " + c.Name + cmp.Or(c.Usage, usage) + "\n" +
		section("Arguments", arguments) + section("Options", options) + examples(program, c.Examples...)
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

func section(title string, entries []entry) string {
	if len(entries) == 0 {
		return ""
	}
	termWidth := 0
	for _, e := range entries {
		termWidth = max(termWidth, len(e.term))
	}
	text := "\n" + title + ":\n"
	indent := "\n" + strings.Repeat(" ", termWidth+4)
	for _, e := range entries {
		meaning := ansi.Wordwrap(e.meaning, helpWidth-termWidth-4, "")
		text += fmt.Sprintf("  %-*s  %s\n", termWidth, e.term, strings.ReplaceAll(meaning, "\n", indent))
	}
	return text
}

func examples(program string, commands ...string) string {
	text := "\nExamples:\n"
	for _, command := range commands {
		text += "  " + program + " " + command + "\n"
	}
	return text
}
