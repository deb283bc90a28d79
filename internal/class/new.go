package class

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/joincode"
	"example.com/guessh/internal/play"
	"example.com/guessh/internal/usertext"
)

const maxRounds, maxTitle = 100, 80

type newClass struct {
	Rules     string      `arg:"" default:"range" help:"The game, as help lists it"`
	Bounds    play.Bounds `embed:""`
	Rounds    int         `default:"3" placeholder:"N" help:"Rounds for each student, up to 100"`
	Title     string      `placeholder:"TEXT" help:"Shown to students and on the board"`
	Review    bool        `help:"Show students a review after each round"`
	Explain   bool        `help:"Show students the number line after each guess"`
	Adversary bool        `help:"Have no secrets: each reply keeps the most numbers possible"`
	Paced     bool        `help:"Students wait until you start, and stay for the next activity"`
	Roster    bool        `help:"Read the students from the input, and give each a personal code"`
	school    *School
}

func (*newClass) JoinWords(s *cli.Session, args []string) ([]string, error) {
	joined, last := rejoin(args, "--title", func(word string) bool {
		file, _ := s.Assignments.Find(word)
		return file != nil
	})
	if last != "" {
		return nil, fmt.Errorf("is %q the rules, or the end of the title? Name the rules first: class new RULES --title TEXT", last)
	}
	return joined, nil
}

func checkRounds(rounds int) error {
	if rounds < 1 || rounds > maxRounds {
		return fmt.Errorf("--rounds must be from 1 to %d", maxRounds)
	}
	return nil
}

func (n *newClass) Validate() (err error) {
	n.Title, err = usertext.CleanText("title", n.Title, maxTitle)
	return cmp.Or(checkRounds(n.Rounds), err)
}

func (n *newClass) Run(s *cli.Session) error {
	file, err := s.Assignment(n.Rules)
	if err != nil {
		return err
	}
	activity, err := newActivity(file, n.Bounds, nil)
	if err != nil {
		return err
	}
	activity.Number, activity.Rounds, activity.Adversary = 1, n.Rounds, n.Adversary
	class := store.Class{
		Title: n.Title, Review: n.Review, Explain: n.Explain, Roster: n.Roster, Activities: []store.Activity{activity},
	}
	class.Pace = store.OwnPace
	if n.Paced {
		class.Pace = store.Lobby
	}
	var roster []store.Student
	var account string
	if n.Roster {
		roster, account, err = n.school.readRoster(s)
		if err != nil {
			return exit.BadUsage.Errorf("the roster: %v", err)
		}
	}
	for err = store.ErrCodeTaken; errors.Is(err, store.ErrCodeTaken); {
		class.Code = joincode.New(n.school.random, joincode.ClassLength)
		err = n.school.store.AddClass(class, roster...)
	}
	if err != nil {
		return n.school.failure(err)
	}
	s.Console.Print(class.Code + "\n")
	s.Console.Note(account + instructions(s, class, len(roster)))
	return nil
}

// newActivity settles a game's settings. Those that bounds leaves out are the last activity's, if the game asks for them.
func newActivity(file *assignment.File, bounds play.Bounds, last *store.Activity) (next store.Activity, err error) {
	switch {
	case file.ComputerGuesses:
		return next, exit.BadUsage.Errorf("a class cannot rank %s, because there the computer makes the guesses", file.Name)
	case !file.GivesDirection():
		return next, exit.BadUsage.Errorf("a class cannot rank %s, because it gives no direction, and so nothing can be halved", file.Name)
	}
	if last != nil && last.Assignment == file {
		bounds.Level = cmp.Or(bounds.Level, last.Level)
	}
	a, err := bounds.AtLevel(file.Assignment)
	if err != nil {
		return next, err
	}
	usual := a.Range
	if last != nil {
		usual = a.Allowed(game.Settings{Range: last.Range}).Range
		before, _ := play.Bounds{Level: last.Level}.AtLevel(last.Assignment.Assignment) // that level exists, since it was played
		if bounds.Tries == nil && a.Has(game.AskTries) && last.Tries != before.TriesFor(last.Range) {
			bounds.Tries = &last.Tries // it was the teacher's own choice
		}
	}
	next = store.Activity{Assignment: file, Level: a.Usual().Level}
	next.Range, next.Tries, err = bounds.Apply(a, usual)
	return next, err
}

func instructions(s *cli.Session, class store.Class, students int) string {
	teacher := s.Host.SSH(cli.TeacherLogin)
	text := fmt.Sprintf("Opened %s: %s.\n", describe(class), settings(class.Current()))
	if class.Roster {
		count := draw.Plural(students, "student", "students")
		text += fmt.Sprintf("For the codes of its %s: %s class roster %s\n", count, teacher, class.Code)
	}
	text += fmt.Sprintf("Students run: %s\nIn PuTTY: %s\nFor the board: %s class board %s",
		joinCommand(s, class), puttyLogin(s, class), cli.WithTerminal(teacher), class.Code)
	if s.HasChecker {
		text += "\nTo check homework: " + checkCommand(s, class)
		text += fmt.Sprintf("\nTo see those checks: %s class checks %s", cli.WithTerminal(teacher), class.Code)
	}
	if class.Pace == store.Lobby {
		text += fmt.Sprintf("\nTo begin, press s there, or run: %s class start %s", teacher, class.Code)
	}
	return text
}

func describe(class store.Class) string { return cmp.Or(class.Title, "class "+class.Code) }

func settings(a store.Activity) string {
	text := fmt.Sprintf("%s, %d to %d, ", a.Assignment.Name, a.Range.Min, a.Range.Max)
	if a.Level != "" {
		text += a.Level + ", "
	}
	if a.Adversary {
		text += "adversary, "
	}
	if a.Tries > 0 {
		text += draw.Plural(a.Tries, "try", "tries") + ", "
	}
	return text + draw.Plural(a.Rounds, "round", "rounds")
}

func state(class store.Class) string {
	word := string(class.Pace)
	switch {
	case class.Closed:
		return "closed"
	case class.Pace == store.OwnPace && class.Locked:
		return "locked"
	case class.Pace == store.OwnPace:
		return "open"
	case class.Locked:
		return word + ", locked"
	}
	return word
}

// studentsCode is the code to show in a command for students. On a roster each has their own.
func studentsCode(class store.Class) string {
	if class.Roster {
		return "YOUR-CODE"
	}
	return class.Code
}

func joinCommand(s *cli.Session, class store.Class) string {
	login := "NAME"
	if class.Roster {
		login = ""
	}
	return cli.WithTerminal(s.Host.SSH(login)) + " join " + studentsCode(class)
}

func puttyLogin(s *cli.Session, class store.Class) string {
	login := studentsCode(class)
	if !class.Roster {
		login = "NAME+" + login
	}
	return fmt.Sprintf("%s@%s, port %d", login, s.Host.Name, s.Host.Port)
}

// checkCommand asks for a name where no personal code tells who is checking.
func checkCommand(s *cli.Session, class store.Class) string {
	if class.Roster {
		return s.CheckCommand("", studentsCode(class))
	}
	return s.CheckCommand("NAME", class.Code)
}
