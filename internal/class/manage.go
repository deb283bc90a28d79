package class

import (
	"slices"
	"strconv"
	"strings"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/usertext"
)

type list struct{ school *School }

func (l *list) Run(s *cli.Session) error {
	classes, err := l.school.store.Classes()
	if err != nil {
		return l.school.failure(err)
	}
	if len(classes) == 0 {
		s.Console.Note("There are no classes yet. Open one with: " + s.Host.SSH(cli.TeacherLogin) + " class new")
		return nil
	}
	rows := [][]string{{"CODE", "TITLE", "RULES", "STUDENTS", "STATE"}}
	for _, class := range classes {
		students := strconv.Itoa(class.Players)
		rows = append(rows, []string{class.Code, class.Title, class.Current().Assignment.Name, students, state(class)})
	}
	s.Console.Print(draw.List(rows))
	return nil
}

// chosen is the first argument of the commands that act on one class.
type chosen struct {
	Code string `arg:"" help:"The class's join code"`
}

type remove struct {
	Class   chosen        `embed:""`
	Student chosenStudent `embed:""`
	school  *School
}

func (r *remove) Run(s *cli.Session) error {
	class, student, err := r.school.findStudent(r.Class.Code, r.Student.name())
	if err != nil {
		return err
	}
	pending, err := r.school.store.RemoveStudent(class.ID, student.ID)
	if err != nil {
		return r.school.failure(err)
	}
	removed := exit.Error{Outcome: exit.Forbidden, Message: "your teacher has taken you off this class"}
	r.school.seats.dismiss(func(id seatID) bool { return id.studentID == student.ID }, removed)
	name := usertext.Escape(student.Name)
	s.Console.Print("Removed " + name + " and their results from " + class.Code + ".\n" + pendingNote(pending))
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
	Yes    bool   `help:"Erase the students' results without asking"`
	school *School
}

func (d *deleteClass) Run(s *cli.Session) error {
	class, students, err := d.school.load(d.Class.Code, store.Detail{Rounds: true, Checks: true})
	if err != nil {
		return err
	}
	hasNoResult := func(student store.Student) bool { return len(student.Rounds)+len(student.Checks) == 0 }
	if withResults := len(slices.DeleteFunc(students, hasNoResult)); withResults > 0 && !d.Yes {
		atStake := class.Code + " has results of " + draw.Plural(withResults, "student", "students")
		if err := confirmDeletion(s, atStake); err != nil {
			return err
		}
	}
	pending, err := d.school.store.DeleteClass(class.ID)
	if err != nil {
		return d.school.failure(err)
	}
	deleted := exit.Error{Outcome: exit.Forbidden, Message: "your teacher has deleted this class"}
	d.school.seats.dismiss(func(id seatID) bool { return id.classID == class.ID }, deleted)
	count := draw.Plural(class.Students, "student", "students")
	s.Console.Print("Deleted " + class.Code + " and the results of " + count + ".\n" + pendingNote(pending))
	return nil
}

func confirmDeletion(s *cli.Session, atStake string) error {
	if !s.Console.HasTerminal() {
		return exit.BadUsage.Errorf("nothing was deleted, because %s; to erase them for good, add --yes", atStake)
	}
	answer, err := s.Console.ReadLine(atStake + ". Type yes to erase them for good: ")
	if err != nil || !strings.EqualFold(answer, "yes") {
		return exit.BadUsage.Errorf("nothing was deleted")
	}
	return nil
}
