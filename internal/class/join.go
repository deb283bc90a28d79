package class

import (
	"errors"
	"strings"
	"time"

	"example.com/guessh/internal/command"
	"example.com/guessh/internal/exit"
	"example.com/guessh/internal/joincode"
	"example.com/guessh/internal/names"
	"example.com/guessh/internal/play"
	"example.com/guessh/internal/safetext"
	"example.com/guessh/internal/store"
)

// Once an address has used up its wrong codes, all its joins wait. The right
// code waits too, or a quick answer would give it away; but nobody is refused.
const (
	wrongCodesAtOnce    = 10
	wrongCodesPerSecond = 0.2
	codeDelay           = 2 * time.Second
)

type join struct {
	Code       string  `arg:"" help:"The code that your teacher gave you"`
	Name       *string `placeholder:"NAME" help:"Your name, if it is not your login name"`
	play.Tally `kong:"-"`
	school     *School
}

func (*join) JoinWords(_ *command.Session, args []string) ([]string, error) {
	joined, _ := rejoin(args, "--name", func(word string) bool { return !strings.HasPrefix(word, "--") })
	return joined, nil
}

func (j *join) Run(s *command.Session) error {
	name, err := j.name(s)
	if err != nil {
		return exit.BadUsage.Errorf("%v; give your own with --name", err)
	}
	class, err := j.findClass(s)
	if err != nil {
		return err
	}
	student, err := j.school.store.Enrol(class.ID, name)
	if err != nil {
		return j.school.explain(err)
	}
	leave := j.school.seats.take(seatID{class.ID, student.ID}, s.Connection)
	if leave == nil {
		return exit.Busy.Errorf("%s is playing now; if that is you, close the other window, and if not, join with --name and another name", name)
	}
	defer leave()
	if student, err = j.school.store.Student(student.ID); err != nil { // the seat's last holder has now saved
		return j.school.explain(err)
	}
	return (&lesson{school: j.school, session: s, tally: &j.Tally, class: class, student: student}).run()
}

func (j *join) name(s *command.Session) (string, error) {
	typed, code := joincode.SplitLogin(s.Login)
	if !strings.EqualFold(code, j.Code) {
		typed = s.Login
	}
	if j.Name != nil {
		typed = *j.Name
	}
	name, err := names.Clean(typed, names.MaxLength)
	if name == "NAME" || names.Key(name) == command.TeacherLogin {
		return "", errors.New(name + " cannot be a student's name")
	}
	return name, err
}

func (j *join) findClass(s *command.Session) (store.Class, error) {
	if j.school.wrongCodes.Spent(s.Source) {
		if err := s.Console.Pause(codeDelay); err != nil {
			return store.Class{}, err
		}
	}
	class, err := j.school.store.Class(strings.ToUpper(j.Code))
	if errors.Is(err, store.ErrNotFound) {
		j.school.wrongCodes.Take(s.Source)
		return class, exit.BadUsage.Errorf("no class has the code %q; check its six characters with your teacher", safetext.Cut(j.Code, 16))
	}
	return class, j.school.explain(err)
}

// explain turns the database's errors into words for a student. It passes nil through.
func (school *School) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, store.ErrClosed):
		return exit.Forbidden.Errorf("this class is closed, so there are no new rounds")
	case errors.Is(err, store.ErrFull):
		return exit.Forbidden.Errorf("this class is full: it takes %d students", store.MaxStudents)
	case errors.Is(err, store.ErrNotFound):
		return exit.Forbidden.Errorf("you are no longer in this class")
	case errors.Is(err, store.ErrLost):
		return exit.Fault.Errorf("%s", lostMessage)
	default:
		_ = school.failure(err)
		return exit.Fault.Errorf("your result was not saved, because the server's disk or database failed; tell your teacher, then join again")
	}
}
