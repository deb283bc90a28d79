package class

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/joincode"
	"example.com/guessh/internal/usertext"
)

// Once an address has used up its wrong codes, all its joins wait. The right
// code waits too, or a quick answer would give it away; but nobody is refused.
const (
	wrongCodesAtOnce    = 10
	wrongCodesPerSecond = 0.2
	codeDelay           = 2 * time.Second
)

type join struct {
	Code   string  `arg:"" help:"The code that your teacher gave you"`
	Name   *string `placeholder:"NAME" help:"Your name, if it is not your login name"`
	school *School
}

func (*join) JoinWords(_ *cli.Session, args []string) ([]string, error) {
	joined, _ := rejoin(args, "--name", func(word string) bool { return !strings.HasPrefix(word, "--") })
	return joined, nil
}

func (j *join) Run(s *cli.Session) error {
	student, err := j.identify(s)
	if err != nil {
		return err
	}
	leaveSeat := j.school.seats.take(seatID{classID: student.ClassID, studentID: student.ID}, s.Channel)
	switch {
	case leaveSeat == nil && student.Code != "":
		return exit.Busy.Errorf("%s is playing now; if that is you, close the other window, and if not, tell your teacher", student.Name)
	case leaveSeat == nil:
		return exit.Busy.Errorf(
			"%s is playing now; if that is you, close the other window, and if not, join with --name and another name",
			student.Name,
		)
	}
	defer leaveSeat()
	room, leaveRoom, err := j.school.enter(student.ClassID)
	if err != nil {
		return j.school.explain(err)
	}
	defer leaveRoom()
	current, err := j.school.store.Student(student.ID) // the seat's last holder has now saved
	if class, _ := room.now(); err == nil && current.Code != student.Code {
		err = store.ErrNotFound // the code has just been replaced
	} else if err == nil && !current.Joined && class.Closed {
		err = store.ErrClosed
	} else if err == nil && !current.Joined && class.Locked && !class.Roster {
		err = store.ErrLocked
	} else if err == nil && !current.Joined {
		err = j.school.store.MarkJoined(current)
	}
	if err != nil {
		return j.school.explain(err)
	}
	if student.Joined && student.Code == "" {
		s.Console.Note(fmt.Sprintf("guessh: going on as %s; if you are somebody else, type quit, and join again with --name YOUR NAME", student.Name))
	}
	return (&lesson{school: j.school, session: s, room: room, student: current}).run()
}

// identify finds who is joining: by a personal code, or by a class's code and a name.
func (j *join) identify(s *cli.Session) (student store.Student, err error) {
	if err := j.school.slowAfterWrongCodes(s); err != nil {
		return student, err
	}
	code := strings.ToUpper(j.Code)
	if len(code) == joincode.PersonalLength {
		student, err = j.school.store.StudentWithCode(code)
		return student, j.school.explainCode(s, j.Code, err)
	}
	name, err := studentsName(s, j.Code, j.Name)
	if err != nil && len(code) < joincode.PersonalLength-1 {
		return student, exit.BadUsage.Errorf("%v; give your own with --name", err)
	}
	class, err := j.school.store.Class(code)
	if err != nil {
		return student, j.school.explainCode(s, j.Code, err)
	} else if class.Roster {
		return student, exit.Forbidden.Errorf("this class has a roster, so join with the personal code that your teacher gave you")
	}
	student, err = j.school.store.Enrol(class.ID, name)
	return student, j.school.explain(err)
}

func (school *School) slowAfterWrongCodes(s *cli.Session) error {
	if !school.wrongCodes.Spent(s.Source) {
		return nil
	}
	return s.Console.Pause(codeDelay)
}

func (school *School) explainCode(s *cli.Session, code string, err error) error {
	if !errors.Is(err, store.ErrNotFound) {
		return school.explain(err)
	}
	school.wrongCodes.Take(s.Source)
	return exit.BadUsage.Errorf(
		"no class has the code %q; check it with your teacher: a class's has six characters, and a personal one twelve",
		usertext.Cut(code, 16),
	)
}

// studentsName is the one that was given, or else the login, without any class's code that is part of it.
func studentsName(s *cli.Session, classCode string, given *string) (string, error) {
	typed, code := joincode.SplitLogin(s.Login)
	if !strings.EqualFold(code, classCode) {
		typed = s.Login
	}
	if given != nil {
		typed = *given
	}
	name, err := usertext.CleanName(typed, usertext.MaxNameLength)
	if name == "NAME" || usertext.NameKey(name) == cli.TeacherLogin {
		return "", errors.New(name + " cannot be a student's name")
	}
	return name, err
}

// explain turns the database's errors into words for a student. It passes nil through.
func (school *School) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, store.ErrClosed):
		return exit.Forbidden.Errorf("this class is closed, so there are no new rounds")
	case errors.Is(err, store.ErrLocked):
		return exit.Forbidden.Errorf("this class is locked, so it takes no new names; use the one that you joined with, or ask your teacher")
	case errors.Is(err, store.ErrFull):
		return exit.Forbidden.Errorf("this class is full: it takes %d students", store.MaxStudents)
	case errors.Is(err, store.ErrNotFound):
		return exit.Forbidden.Errorf("you are no longer in this class")
	case errors.Is(err, store.ErrLost):
		return exit.Fault.Errorf("%s", lostMessage)
	default:
		_ = school.failure(err)
		return exit.Fault.Errorf("your result was not saved, because the server's disk or database failed; tell your teacher, then try again")
	}
}
