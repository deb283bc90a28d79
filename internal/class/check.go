package class

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/guessh/internal/checker"
	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/joincode"
	"example.com/guessh/internal/limit"
	"example.com/guessh/internal/play"
	"example.com/guessh/internal/usertext"
)

// CheckCommand returns a check that sends a student's program to the checker at socket.
func (school *School) CheckCommand(socket string) cli.Command {
	return cli.Command{
		Name: "check", For: cli.Marking, Summary: "Check your program against your class's assignment",
		Usage:    " CODE --file NAME < NAME",
		Examples: []string{"check CODE --file guess.py < guess.py", "check CODE --file work.zip < work.zip"},
		New:      func() cli.Runner { return &check{school: school, socket: socket} },
	}
}

type check struct {
	Code string  `arg:"" optional:"" help:"The code that your teacher gave you"`
	File *string `placeholder:"NAME" help:"Your file's name, which tells its language. With ssh -t, paste the program and press Ctrl-D."`

	school *School
	socket string
	played cli.Played
}

// A sender is a student who may have one check under way. Without a roster, a login at an address has to do.
type sender struct {
	class, student int64
	source         limit.Source
	login          string
}

func (c *check) Played() cli.Played { return c.played }

func (*check) JoinWords(s *cli.Session, args []string) ([]string, error) {
	if !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--file") }) {
		return new(play.CheckAdvice).JoinWords(s, args)
	}
	joined, _ := rejoin(args, "--file", func(string) bool { return false })
	return joined, nil
}

func (c *check) Run(s *cli.Session) error {
	if c.File == nil {
		return (&play.CheckAdvice{Rules: c.Code}).Run(s)
	}
	class, who, err := c.identify(s)
	if err != nil {
		return err
	}
	file := class.Current().Assignment
	c.played.Rules = file.Name
	if _, isChecking := c.school.senders.LoadOrStore(who, true); isChecking {
		return exit.Busy.Errorf("you have a check under way; wait for its report, or close it")
	}
	defer c.school.senders.Delete(who)

	request := checker.Request{Rules: file.Name, Source: file.Source}
	request.FileName, err = fileName(*c.File)
	if err != nil {
		return exit.BadUsage.Errorf("--file: %v", err)
	}
	request.Program, err = readProgram(s, request.FileName)
	if err != nil {
		return err
	}
	return c.send(s, request)
}

func (c *check) identify(s *cli.Session) (class store.Class, who sender, err error) {
	if err := c.school.allowStudent(s); err != nil {
		return class, who, err
	}
	if err := c.school.slowAfterWrongCodes(s); err != nil {
		return class, who, err
	}
	code := strings.ToUpper(c.Code)
	var student store.Student
	if len(code) == joincode.PersonalLength {
		student, err = c.school.store.StudentWithCode(code)
		if err == nil {
			class, err = c.school.store.ClassByID(student.ClassID)
		}
		who = sender{student: student.ID}
	} else {
		class, err = c.school.store.Class(code)
		who = sender{class: class.ID, source: s.Source, login: s.Login}
	}
	switch {
	case err != nil:
		err = c.school.explainCode(s, c.Code, err)
	case class.Roster && student.Code == "":
		err = exit.Forbidden.Errorf("this class has a roster, so use the personal code that your teacher gave you")
	case class.Closed:
		err = exit.Forbidden.Errorf("this class is closed, so it checks nothing")
	}
	return class, who, err
}

// fileName drops the folders, as Windows or Unix writes them.
func fileName(typed string) (string, error) {
	name, err := usertext.CleanName(typed[strings.LastIndexAny(typed, `/\`)+1:], 100)
	if err == nil && strings.Index(name, ".") <= 0 {
		err = fmt.Errorf("%q does not tell the language; give a name such as guess.py", name)
	}
	return name, err
}

func readProgram(s *cli.Session, name string) ([]byte, error) {
	if s.Console.HasTerminal() && strings.HasSuffix(strings.ToLower(name), ".zip") {
		return nil, exit.BadUsage.Errorf("a zip cannot be pasted; leave out ssh's -t, and end the command with < %s", name)
	}
	if s.Console.HasTerminal() {
		s.Console.Print("Paste your program, and then press Ctrl-D.\n")
	}
	s.Channel.ExpectInput(checker.MaxProgram)
	program, err := usertext.ReadAll(s.Console.File(), checker.MaxProgram)
	s.Console.EndLine()
	switch {
	case errors.Is(err, usertext.ErrTooLarge):
		return nil, exit.BadUsage.Errorf("that is over 1 MiB; send only your source files")
	case err == nil && len(program) == 0:
		return nil, exit.BadUsage.Errorf("no program came; end the command with < %s", name)
	}
	return program, err
}

func (c *check) send(s *cli.Session, request checker.Request) error {
	call, err := checker.Send(c.socket, request)
	if err != nil {
		return c.unavailable(err)
	}
	defer func() { _ = call.Close() }()
	for {
		var answer checker.Answer
		var callErr error
		arrived := make(chan time.Time, 1)
		go func() {
			answer, callErr = call.Next()
			arrived <- time.Now()
		}()
		if err := s.Console.PauseUntil(arrived); err != nil {
			return err
		}
		switch {
		case callErr != nil:
			return c.unavailable(callErr)
		case answer.Outcome != "":
			for line := range strings.Lines(answer.Report) {
				s.Console.Print(usertext.Escape(strings.TrimSuffix(line, "\n")) + "\n")
			}
			return answer.Error
		case answer.Place > 0:
			s.Console.Note(fmt.Sprintf("guessh: you are number %d in the queue", answer.Place))
		case s.Console.HasTerminal():
			s.Console.Note("guessh: checking")
		}
	}
}

func (c *check) unavailable(err error) error {
	c.school.log.Error("the checker is not answering", "error", err.Error())
	return checker.Unavailable
}
