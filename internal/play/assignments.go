package play

import (
	"fmt"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/play/handout"
	"example.com/guessh/internal/usertext"
)

func assignmentCommands() []cli.Command {
	return []cli.Command{
		{
			Name: "assignment", For: cli.Teaching,
			Summary:  "Set your own version of the game, and print its handout",
			Examples: []string{"assignment example six > mine.toml", "assignment show hints > mine.toml"},
		},
		{
			Name: "assignment example", Summary: "List the example files, or print one to start from",
			Examples: []string{"assignment example", "assignment example six > mine.toml"},
			New:      func() cli.Runner { return &printExample{} },
		},
		{
			Name: "assignment list", Summary: "List the assignments", Examples: []string{"assignment list"},
			New: func() cli.Runner { return &listAssignments{} },
		},
		{
			Name: "assignment show", Summary: "Print an assignment's file, to copy and change",
			Examples: []string{"assignment show hints > mine.toml"},
			New:      func() cli.Runner { return &showAssignment{} },
		},
		{
			Name: "assignment handout", Summary: "Print a page for students, in Markdown",
			Examples: []string{"assignment handout hints > handout.md"},
			New:      func() cli.Runner { return &printHandout{} },
		},
	}
}

type listAssignments struct{}

func (*listAssignments) Run(s *cli.Session) error {
	rows := [][]string{{"NAME", "NUMBERS", "TRIES", "TITLE"}}
	for _, file := range s.Assignments.All() {
		shown := func(question game.Line, value string) string {
			if file.Has(question) {
				return "asked"
			}
			if len(file.Levels) > 0 {
				return "by level"
			}
			return value
		}
		tries := "any"
		if file.Tries > 0 {
			tries = fmt.Sprint(file.Tries)
		}
		if file.TriesByHalving {
			tries = "halving"
		}
		numbers := shown(game.AskMin, fmt.Sprint(file.Range.Min)) + " to " + shown(game.AskMax, fmt.Sprint(file.Range.Max))
		numbers = strings.NewReplacer("asked to asked", "asked", "by level to by level", "by level").Replace(numbers)
		rows = append(rows, []string{file.Name, numbers, shown(game.AskTries, tries), file.Title})
	}
	s.Console.Print(draw.List(rows))
	return nil
}

type printExample struct {
	Name string `arg:"" optional:"" help:"The example to print"`
}

func (c *printExample) Run(s *cli.Session) error {
	files, err := assignment.Examples()
	if err != nil {
		return err
	}
	rows, names := [][]string{{"NAME", "WHAT IT SHOWS"}}, []string{}
	for _, file := range files {
		if strings.EqualFold(strings.TrimSuffix(c.Name, assignment.Extension), file.Name) {
			s.Console.Print(file.Show())
			return nil
		}
		comment, _, _ := strings.Cut(file.Source, "\n")
		rows = append(rows, []string{file.Name, strings.TrimPrefix(comment, "# ")})
		names = append(names, file.Name)
	}
	if c.Name != "" {
		return exit.BadUsage.Errorf("%s (see: %s assignment example)", usertext.Unknown("example", c.Name, names), s.Program())
	}
	s.Console.Print(draw.List(rows))
	s.Console.Print("\nTo start from one: " + s.Program() + " assignment example six > mine.toml\n")
	return nil
}

type showAssignment struct {
	Name string `arg:"" help:"The assignment, as assignment list names it"`
}

func (c *showAssignment) Run(s *cli.Session) error {
	file, err := s.Assignment(c.Name)
	if err == nil {
		s.Console.Print(file.Show())
	}
	return err
}

type printHandout struct {
	Name string `arg:"" help:"The assignment, as assignment list names it"`
}

func (c *printHandout) Run(s *cli.Session) error {
	file, err := s.Assignment(c.Name)
	if err != nil {
		return err
	}
	page, err := handout.Page(file, s)
	s.Console.Print(page)
	return err
}
