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
	Name *string `placeholder:"NAME" help:"Your name, if it is not your login name"`
	File *string `placeholder:"NAME" help:"Your file's name, which tells its language. With ssh -t, paste the program and press Ctrl-D."`

	school *School
	socket string
	played cli.Played
}

// A sender is a student who may have one check under way. Without a roster, a name at an address has to do.
type sender struct {
	class, student int64
	source         limit.Source
	name           string
}

func (c *check) Played() cli.Played { return c.played }

// JoinWords leaves the advice to answer whoever names a game, as they would on their own machine.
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
	who := sender{class: class.ID, student: student.ID}
	if student.ID == 0 {
		who.source, who.name = s.Source, usertext.NameKey(student.Name)
	}
	if _, isChecking := c.school.senders.LoadOrStore(who, true); isChecking {
		return exit.Busy.Errorf("you have a check under way; wait for its report, or close it")
	}
	defer c.school.senders.Delete(who)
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
	c.played.Rules = homework.Name
	request := checker.Request{Rules: homework.Name, Source: homework.Source}
	request.FileName, err = fileName(*c.File)
	if err != nil {
		return exit.BadUsage.Errorf("--file: %v", err)
	}
	request.Program, err = readProgram(s, request.FileName)
	if err != nil {
		return err
	}
	answer, err := c.send(s, request)
	if err != nil {
		return err
	}
	note, err := c.save(student, homework, answer.Result)
	if err != nil {
		return err
	}
	for line := range strings.Lines(answer.Report + note) {
		s.Console.Print(usertext.Escape(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return answer.Error
}

// save puts a result on disk, and returns the line that tells the student whether their teacher sees it.
func (c *check) save(student store.Student, homework *assignment.File, result *checker.Result) (note string, err error) {
	if result == nil {
		return "", nil
	}
	if student.Name == "" {
		return "Your teacher does not see this score. For that, add --name and your name.\n", nil
	}
	err = c.school.store.SaveCheck(student, store.Check{
		Homework: store.HomeworkKey(homework), Time: time.Now(),
		Score: result.Score, OutOf: result.OutOf, MendFirst: result.MendFirst,
	})
	refusal, isRefused := errors.AsType[store.Refusal](err)
	switch {
	case err == nil:
		return "Your teacher sees this score, but not your program.\n", nil
	case isRefused && refusal != store.ErrLost && refusal != store.ErrNotFound:
		note = "Your teacher does not see this score, because " + string(refusal) + ".\n"
		return note, nil //nolint:nilerr // the student still gets the report
	default:
		return "", c.school.explain(err)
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
