// Package class is the commands with which teachers run classes and students join them.
package class

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"strings"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/limit"
	"example.com/guessh/internal/usertext"
)

// A School is a server's classes. The zero value has classes turned off.
type School struct {
	on     bool
	store  *store.Store // nil if it could not be opened
	log    *slog.Logger
	random rand.Source

	wrongCodes *limit.Rate
	seats      seats
	rooms      rooms
	senders    seats // of those with a check under way
}

// NewSchool turns classes on. With a nil store, every command says that the
// database is broken. random must be safe for many goroutines.
func NewSchool(db *store.Store, random rand.Source, log *slog.Logger) *School {
	return &School{
		on: true, store: db, log: log, random: random,
		wrongCodes: limit.NewRate(wrongCodesPerSecond, wrongCodesAtOnce), rooms: rooms{open: map[int64]*room{}},
	}
}

// Commands returns join, class and its subcommands.
func (school *School) Commands() []cli.Command {
	teachers := func(name, summary, example string, new func() cli.Runner) cli.Command {
		return cli.Command{
			Name: name, For: cli.Teaching, Summary: summary, Examples: []string{example},
			New: new, Allow: school.allowTeacher, Login: cli.TeacherLogin, IsOff: !school.on,
		}
	}
	switching := func(name, summary string, edit func(*store.Class) error, done string) cli.Command {
		return teachers(name, summary, name+" CODE", func() cli.Runner {
			return &switchState{school: school, edit: edit, done: done}
		})
	}
	live := func(c cli.Command) cli.Command {
		c.Interactive = true
		return c
	}
	return []cli.Command{
		{
			Name: "join", Summary: "Play in a teacher's class", Examples: []string{"join CODE", `join CODE --name "Zoë Ng"`},
			New: func() cli.Runner { return &join{school: school} }, Allow: school.allowStudent, Login: "NAME", Interactive: true,
			IsOff: !school.on,
		},
		teachers("class", "Run a class, as a teacher", "class new", nil),
		teachers("class new", "Open a class and print its join code", `class new hints --max 50 --title "Period 3"`,
			func() cli.Runner { return &newClass{school: school} }),
		teachers("class list", "List the classes", "class list",
			func() cli.Runner { return &list{school: school} }),
		live(teachers("class board", "Show the ranking: live with ssh -t, else once", "class board CODE",
			func() cli.Runner { return &board{school: school} })),
		switching("class start", "Begin or resume a paced class", start, "Started %s."),
		switching("class pause", "Hold every guess in a paced class", pause, "Paused %s. Resume it with class start."),
		teachers("class next", "Move a paced class to a new activity", "class next CODE --max 1000",
			func() cli.Runner { return &nextActivity{school: school} }),
		live(teachers("class replay", "Step through a student's round, beside the solver's", `class replay CODE "Zoë Ng"`,
			func() cli.Runner { return &replayCommand{school: school} })),
		teachers("class homework", "Set the assignment that students check their programs against", "class homework CODE hints",
			func() cli.Runner { return &setHomework{school: school} }),
		live(teachers("class checks", "Show who has checked what: live with ssh -t, else CSV", "class checks CODE",
			func() cli.Runner { return &lab{school: school} })),
		teachers("class export", "Print the results, for a spreadsheet", "class export CODE --by student > marks.csv",
			func() cli.Runner { return &export{school: school} }),
		teachers("class roster", "Print each student's personal code, or read a later list", "class roster CODE > codes.csv",
			func() cli.Runner { return &printRoster{school: school} }),
		teachers("class add", "Add a student to a roster", `class add CODE "Zoë Ng" --id 502`,
			func() cli.Runner { return &addStudent{school: school} }),
		teachers("class rename", "Correct a student's name", `class rename CODE "Zoe Ng" --to "Zoë Ng"`,
			func() cli.Runner { return &rename{school: school} }),
		teachers("class recode", "Replace a student's personal code", `class recode CODE "Zoë Ng"`,
			func() cli.Runner { return &recode{school: school} }),
		switching("class lock", "Take no new names, while play goes on", setLocked(true),
			"Locked %s. Those who have joined can go on, and come back."),
		switching("class unlock", "Take new names again", setLocked(false), "Unlocked %s."),
		switching("class close", "Allow no new students or rounds", setClosed(true), "Closed %s."),
		switching("class reopen", "Undo class close", setClosed(false), "Reopened %s."),
		teachers("class remove", "Take a student off, and erase their results", `class remove CODE "Zoë Ng"`,
			func() cli.Runner { return &remove{school: school} }),
		teachers("class delete", "Erase a class and its results", "class delete CODE",
			func() cli.Runner { return &deleteClass{school: school} }),
	}
}

func (school *School) allowStudent(s *cli.Session) error {
	switch {
	case s.Channel == nil:
		return exit.Forbidden.Errorf("classes are run over SSH; start a server with: guessh serve --teachers FILE")
	case !school.on:
		return exit.Forbidden.Errorf("classes are off on this server; to turn them on, start it with --teachers FILE")
	case school.store != nil && school.store.IsLost():
		return exit.Fault.Errorf("%s", lostMessage)
	case school.store == nil:
		return exit.Fault.Errorf("the server's class database is broken, so results cannot be saved; its log says why")
	}
	return nil
}

func (school *School) allowTeacher(s *cli.Session) error {
	if school.on && !s.IsTeacher() {
		return exit.Forbidden.Errorf("only teachers can use class: log in as %s with a listed key; students use join CODE",
			s.Host.SSH(cli.TeacherLogin))
	}
	return school.allowStudent(s)
}

const lostMessage = "the server's class database has been removed, so results are not saved; tell your teacher"

// ReportLoss runs until the store is closed. If its file is removed first, it logs that and tells the students.
func (school *School) ReportLoss() {
	if school.store.AwaitLoss() {
		school.log.Error("classes are off: the class database was removed or replaced; stop the server, restore a backup, and start it again")
		school.seats.dismiss(func(seatID) bool { return true }, exit.Error{Outcome: exit.Fault, Message: lostMessage})
	}
}

// find is for teachers, who may read why the database failed.
func (school *School) find(code string) (store.Class, error) {
	class, err := school.store.Class(strings.ToUpper(code))
	if errors.Is(err, store.ErrNotFound) {
		return class, exit.BadUsage.Errorf("no class has the code %q; class list shows them all", usertext.Cut(code, 16))
	}
	return class, school.failure(err)
}

// failure logs an error from the database. It passes nil through.
func (school *School) failure(err error) error {
	if err == nil {
		return nil
	}
	school.log.Error("the class database failed", "error", err.Error())
	return exit.Fault.Errorf("the class database failed: %v", err)
}
