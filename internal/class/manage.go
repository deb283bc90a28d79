package class

import (
	"strconv"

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
	school *School
}

func (d *deleteClass) Run(s *cli.Session) error {
	class, err := d.school.find(d.Class.Code)
	if err != nil {
		return err
	}
	pending, err := d.school.store.DeleteClass(class.ID)
	if err != nil {
		return d.school.failure(err)
	}
	deleted := exit.Error{Outcome: exit.Forbidden, Message: "your teacher has deleted this class"}
	d.school.seats.dismiss(func(id seatID) bool { return id.classID == class.ID }, deleted)
	students := draw.Plural(class.Students, "student", "students")
	s.Console.Print("Deleted " + class.Code + " and the results of " + students + ".\n" + pendingNote(pending))
	return nil
}
