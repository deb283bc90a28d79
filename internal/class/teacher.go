package class

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/guessh/internal/command"
	"example.com/guessh/internal/draw"
	"example.com/guessh/internal/exit"
	"example.com/guessh/internal/joincode"
	"example.com/guessh/internal/names"
	"example.com/guessh/internal/play"
	"example.com/guessh/internal/safetext"
	"example.com/guessh/internal/sshhost"
	"example.com/guessh/internal/store"
)

const maxRounds, maxTitle = 100, 80

type newClass struct {
	Rules  string      `arg:"" default:"range" help:"The game, as help lists it"`
	Bounds play.Bounds `embed:""`
	Rounds int         `default:"3" placeholder:"N" help:"Rounds for each student, up to 100"`
	Title  string      `placeholder:"TEXT" help:"Shown to students and on the board"`
	Review bool        `help:"Show students a review after each round"`
	school *School
}

func (*newClass) JoinWords(s *command.Session, args []string) ([]string, error) {
	joined, last := rejoin(args, "--title", func(word string) bool {
		file, _ := s.Assignments.Find(word)
		return file != nil
	})
	if last != "" {
		return nil, fmt.Errorf("is %q the rules, or the end of the title? Name the rules first: class new RULES --title TEXT", last)
	}
	return joined, nil
}

func (n *newClass) Validate() (err error) {
	if n.Rounds < 1 || n.Rounds > maxRounds {
		return fmt.Errorf("--rounds must be from 1 to %d", maxRounds)
	}
	n.Title, err = names.CleanText("title", n.Title, maxTitle)
	return err
}

func (n *newClass) Run(s *command.Session) error {
	file, err := s.Assignment(n.Rules)
	if err != nil {
		return err
	}
	activity := store.Activity{Number: 1, Assignment: file, Rounds: n.Rounds}
	if activity.Range, activity.Tries, err = n.Bounds.Apply(file.Assignment, file.Range); err != nil {
		return err
	}
	class := store.Class{Title: n.Title, Review: n.Review, Activities: []store.Activity{activity}}
	for {
		class.Code = joincode.New(n.school.random, joincode.ClassLength)
		if err := n.school.store.AddClass(class); err == nil {
			break
		} else if !errors.Is(err, store.ErrCodeTaken) {
			return n.school.failure(err)
		}
	}
	s.Console.Print(class.Code + "\n")
	s.Console.Note(fmt.Sprintf("Opened %s: %s.\nStudents run: %s\nIn PuTTY: %s\nFor the board: %s class board %s",
		describe(class), settings(activity), joinCommand(s, class), puttyLogin(s, class), sshhost.WithTerminal(s.Host.SSH(command.TeacherLogin)), class.Code))
	return nil
}

func describe(class store.Class) string {
	if class.Title == "" {
		return "class " + class.Code
	}
	return class.Title
}

func settings(a store.Activity) string {
	text := fmt.Sprintf("%s, %d to %d, ", a.Assignment.Name, a.Range.Min, a.Range.Max)
	if a.Tries > 0 {
		text += draw.Plural(a.Tries, "try", "tries") + ", "
	}
	return text + draw.Plural(a.Rounds, "round", "rounds")
}

func state(class store.Class) string {
	if class.Closed {
		return "closed"
	}
	return "open"
}

func joinCommand(s *command.Session, class store.Class) string {
	return sshhost.WithTerminal(s.Host.SSH("NAME")) + " join " + class.Code
}

func puttyLogin(s *command.Session, class store.Class) string {
	return fmt.Sprintf("NAME+%s@%s, port %d", class.Code, s.Host.Name, s.Host.Port)
}

type list struct{ school *School }

func (l *list) Run(s *command.Session) error {
	classes, err := l.school.store.Classes()
	if err != nil {
		return l.school.failure(err)
	}
	if len(classes) == 0 {
		s.Console.Note("There are no classes yet. Open one with: " + s.Host.SSH(command.TeacherLogin) + " class new")
		return nil
	}
	rows := [][]string{{"CODE", "TITLE", "RULES", "STUDENTS", "STATE"}}
	for _, class := range classes {
		rows = append(rows, []string{class.Code, class.Title, class.Current().Assignment.Name, strconv.Itoa(class.Students), state(class)})
	}
	s.Console.Print(draw.List(rows))
	return nil
}

// chosen is the first argument of the commands that act on one class.
type chosen struct {
	Code string `arg:"" help:"The class's join code"`
}

type closeClass struct {
	Class  chosen `embed:""`
	school *School
}

func (c *closeClass) Run(s *command.Session) error {
	class, err := c.school.find(c.Class.Code)
	if err != nil {
		return err
	}
	if err := c.school.store.CloseClass(class.ID); err != nil {
		return c.school.failure(err)
	}
	s.Console.Print("Closed " + class.Code + ". Rounds under way can still be finished.\n")
	return nil
}

type remove struct {
	Class  chosen   `embed:""`
	Name   []string `arg:"" passthrough:"" help:"The student's name, in any letter case"`
	school *School
}

func (r *remove) Run(s *command.Session) error {
	class, err := r.school.find(r.Class.Code)
	if err != nil {
		return err
	}
	if len(r.Name) > 1 && r.Name[0] == "--" { // needed before a name that looks like an option
		r.Name = r.Name[1:]
	}
	name := strings.Join(r.Name, " ")
	student, err := r.school.store.StudentNamed(class.ID, name)
	if errors.Is(err, store.ErrNotFound) {
		return exit.BadUsage.Errorf("%s has no student called %q", class.Code, safetext.Cut(name, names.MaxLength))
	} else if err != nil {
		return r.school.failure(err)
	}
	pending, err := r.school.store.RemoveStudent(class.ID, student.ID)
	if err != nil {
		return r.school.failure(err)
	}
	r.school.seats.dismiss(func(id seatID) bool { return id.studentID == student.ID }, exit.Error{Outcome: exit.Forbidden, Message: "your teacher has taken you off this class"})
	s.Console.Print("Removed " + safetext.Escape(name) + " and their rounds from " + class.Code + ".\n" + pendingNote(pending))
	return nil
}

func pendingNote(pending bool) string {
	if !pending {
		return ""
	}
	return "Erasing is pending: something else is reading the database, so old copies stay on disk until it stops. The server will then erase them.\n"
}

type deleteClass struct {
	Class  chosen `embed:""`
	school *School
}

func (d *deleteClass) Run(s *command.Session) error {
	class, err := d.school.find(d.Class.Code)
	if err != nil {
		return err
	}
	pending, err := d.school.store.DeleteClass(class.ID)
	if err != nil {
		return d.school.failure(err)
	}
	d.school.seats.dismiss(func(id seatID) bool { return id.classID == class.ID }, exit.Error{Outcome: exit.Forbidden, Message: "your teacher has deleted this class"})
	s.Console.Print("Deleted " + class.Code + " and the results of " + draw.Plural(class.Students, "student", "students") + ".\n" + pendingNote(pending))
	return nil
}
