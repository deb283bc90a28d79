package class

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/checker"
	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/joincode"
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
	Name *string `placeholder:"NAME" help:"Your name, if it is not your login name"`
	File *string `placeholder:"NAME" help:"Your file's name, which tells its language. With ssh -t, paste the program and press Ctrl-D."`

	school *School
	socket string
}

// JoinWords passes "check range -- ./guess" on to the advice, since that form works only on one's own machine.
func (*check) JoinWords(s *cli.Session, args []string) ([]string, error) {
	hasFile := slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--file") })
	if !hasFile && (len(args) == 0 || !isCode(s, args[0])) {
		return new(play.CheckAdvice).JoinWords(s, args)
	}
	joined, _ := rejoin(args, "--file", func(string) bool { return false })
	joined, _ = rejoin(joined, "--name", func(word string) bool { return !strings.HasPrefix(word, "--") })
	return joined, nil
}

func isCode(s *cli.Session, word string) bool {
	file, _ := s.Assignments.Find(word)
	return file == nil && joincode.Resembles(word)
}

func (c *check) Run(s *cli.Session) error {
	switch {
	case c.File == nil && isCode(s, c.Code):
		s.Console.Print(s.CheckCommand(c.loginToKeep(s), usertext.Escape(c.Code)) + "\n")
		return exit.BadUsage.Errorf("nothing was checked, because --file is missing; run the line above, with your own file's name")
	case c.File == nil:
		return (&play.CheckAdvice{Rules: c.Code}).Run(s)
	}
	class, student, err := c.identify(s)
	if err != nil {
		return err
	}
	who := seatID{classID: class.ID, studentID: student.ID}
	if student.ID == 0 {
		who.source, who.name = s.Source, usertext.NameKey(student.Name)
	}
	leave := c.school.senders.take(who, s.Channel)
	if leave == nil {
		return exit.Busy.Errorf("you have a check under way; wait for its report, or close it")
	}
	defer leave()
	return c.checkAs(s, student, class.Homework())
}

// loginToKeep is the student's login if the teacher knows them by it and a shell takes it without quotes.
func (c *check) loginToKeep(s *cli.Session) string {
	if len(c.Code) == joincode.PersonalLength || !plainLogin.MatchString(s.Login) {
		return ""
	}
	return s.Login
}

var plainLogin = regexp.MustCompile(`^\pL[\pL\d._-]*$`)

func (c *check) checkAs(s *cli.Session, student store.Student, homework *assignment.File) (err error) {
	s.Played.Rules = homework.Name
	request := checker.Request{Rules: homework.Name, Source: homework.Source}
	request.FileName, err = fileName(*c.File)
	if err != nil {
		return exit.BadUsage.Errorf("--file: %v", err)
	}
	request.Program, err = readProgram(s, request.FileName)
	if err != nil {
		return err
	}
	if word := lostLetters(homework.Assignment, request.Program); word != "" {
		return exit.BadUsage.Errorf(`%q arrived with ? for its accents, as when PowerShell pipes a file; run: cmd /c "%s"`,
			word, strings.ReplaceAll(s.CheckCommand(c.loginToKeep(s), c.Code), "guess.py", request.FileName))
	}
	answer, err := c.send(s, request)
	if err != nil {
		return err
	}
	for line := range strings.Lines(answer.Report + c.save(student, homework, answer.Result)) {
		s.Console.Print(usertext.Escape(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return answer.Error
}

// save puts a result on disk, and returns the line that tells the student whether their teacher sees it.
func (c *check) save(student store.Student, homework *assignment.File, result *checker.Result) string {
	if result == nil {
		return ""
	}
	if student.Name == "" {
		return "Your teacher does not see this result. For that, add --name and your name.\n"
	}
	err := c.school.store.SaveCheck(student, store.Check{
		Homework: store.HomeworkKey(homework), Time: time.Now(), Score: result.Score, OutOf: result.OutOf,
		MendFirst: result.MendFirst, Failed: result.Failed, IsUnchecked: result.IsUnchecked,
	})
	switch {
	case err == nil && result.IsUnchecked:
		return "Your teacher sees that this could not be checked, but not your program.\n"
	case err == nil:
		return "Your teacher sees this score, but not your program.\n"
	case errors.Is(err, store.ErrLocked), errors.Is(err, store.ErrClosed), errors.Is(err, store.ErrFull):
		return "Your teacher does not see this result, because " + err.Error() + ".\n"
	default:
		return "Your teacher does not see this result: " + c.school.explain(err).Error() + ".\n"
	}
}

// identify finds a student by a personal code. With a class's code it has only a name, which is empty if the login is none.
func (c *check) identify(s *cli.Session) (class store.Class, student store.Student, err error) {
	if err := c.school.allowStudent(s); err != nil {
		return class, student, err
	}
	if err := c.school.slowAfterWrongCodes(s); err != nil {
		return class, student, err
	}
	code := strings.ToUpper(c.Code)
	if len(code) == joincode.PersonalLength {
		student, err = c.school.store.StudentWithCode(code)
		if err == nil {
			class, err = c.school.store.ClassByID(student.ClassID)
		}
	} else {
		class, err = c.school.store.Class(code)
		student.ClassID = class.ID
	}
	switch {
	case err != nil:
		return class, student, c.school.explainCode(s, c.Code, err)
	case class.Roster && student.Code == "":
		return class, student, exit.Forbidden.Errorf("this class has a roster, so use the personal code that your teacher gave you")
	case class.Closed:
		return class, student, exit.Forbidden.Errorf("this class is closed, so it checks nothing")
	case class.Roster:
		return class, student, nil
	}
	name, err := studentsName(s, c.Code, c.Name)
	if err != nil && c.Name != nil {
		return class, student, exit.BadUsage.Errorf("--name: %v", err)
	} else if err == nil {
		student.Name = name
	}
	return class, student, nil
}

// send returns the checker's last answer, and tells the student of their place in the queue meanwhile.
func (c *check) send(s *cli.Session, request checker.Request) (checker.Answer, error) {
	call, err := checker.Send(c.socket, request)
	if err != nil {
		return checker.Answer{}, c.unavailable(err)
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
			return checker.Answer{}, err
		}
		switch {
		case callErr != nil:
			return answer, c.unavailable(callErr)
		case answer.Version != checker.Version:
			c.school.log.Error("the checker is of another version than this server; restart it")
			return answer, checker.Outdated
		case answer.Outcome != "":
			return answer, nil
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
