package class

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/joincode"
	"example.com/guessh/internal/usertext"
)

const maxRosterFile, maxRosterName, maxSchoolID = 2 << 20, 100, 64

var lostAccent = regexp.MustCompile(`[?\x{fffd}]`)

// readRoster also returns an account of how the file was read. A known student keeps their name if the file has a poorer one.
func (school *School) readRoster(s *cli.Session, known ...store.Student) (roster []store.Student, account string, err error) {
	book, err := receiveBook(s)
	if err != nil {
		return nil, "", err
	}
	people, account := book.Roster()
	if len(people) > store.MaxStudents {
		return nil, "", fmt.Errorf("it has %d students, and a class takes %d", len(people), store.MaxStudents)
	}
	for _, person := range people {
		i := slices.IndexFunc(known, func(student store.Student) bool { return student.SchoolID == person.ID })
		if i >= 0 && person.ID != "" && person.HasPoorerNameThan(known[i].Name) {
			person.Name = known[i].Name
		}
		student, err := school.newStudent(person.Name, person.ID)
		if err != nil {
			return nil, "", fmt.Errorf("line %d: %w", person.Line, err)
		}
		roster = append(roster, student)
	}
	return roster, account, nil
}

func receiveBook(s *cli.Session) (*gradebook.Book, error) {
	if s.Console.HasTerminal() {
		return nil, errors.New("it comes from a file, so leave out ssh's -t, and end the command with < FILE")
	}
	s.Channel.ExpectInput(maxRosterFile)
	data, err := usertext.ReadAll(s.Console, maxRosterFile)
	switch {
	case errors.Is(err, usertext.ErrTooLarge):
		return nil, errors.New("it is over 2 MiB; keep only the columns of names and ids")
	case err != nil:
		return nil, err
	case len(data) == 0:
		return nil, errors.New("nothing was sent; end the command with < FILE")
	}
	return gradebook.Read(data)
}

func (school *School) newStudent(name, id string) (student store.Student, err error) {
	withoutMarks := func(r rune) rune { // exports put these around Arabic and Hebrew names
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}
	if lostAccent.MatchString(name) {
		return student, fmt.Errorf(`%q has ? for its accents, as when PowerShell pipes a file; save it as "CSV UTF-8", and send it from cmd`,
			usertext.Cut(name, 40))
	}
	student.Name, err = usertext.CleanName(strings.Map(withoutMarks, name), maxRosterName)
	if err == nil {
		student.SchoolID, err = usertext.CleanText("id", id, maxSchoolID)
	}
	student.Code = joincode.New(school.random, joincode.PersonalLength)
	return student, err
}

func printCodes(s *cli.Session, students ...store.Student) {
	s.Console.Print(sheet.Header("name", "id", "code"))
	for _, student := range students {
		s.Console.Print(sheet.Row(sheet.Text(student.Name), idCell(student.SchoolID), student.Code))
	}
}

func idCell(id string) string {
	if strings.Trim(id, "0123456789") == "" {
		return id
	}
	return sheet.Text(id)
}

// roster returns a class that has one, and its students.
func (school *School) roster(code string) (store.Class, []store.Student, error) {
	class, students, err := school.load(code, store.Detail{})
	if err == nil && !class.Roster {
		err = exit.BadUsage.Errorf("%s has no roster: students choose their own names; for one that has, use class new --roster < FILE", class.Code)
	}
	return class, students, err
}

type printRoster struct {
	Class  chosen `embed:""`
	Update bool   `help:"First read a later list from standard input. It adds and corrects, and removes nobody."`
	school *School
}

func (p *printRoster) Run(s *cli.Session) error {
	const glance = 100 * time.Millisecond
	if p.Update {
		if err := p.school.updateRoster(s, p.Class.Code); err != nil {
			return err
		}
	}
	_, students, err := p.school.roster(p.Class.Code)
	if err != nil {
		return err
	}
	printCodes(s, students...)
	if !p.Update && !s.Console.HasTerminal() && s.Console.HasInputWithin(glance) {
		s.Console.Note("guessh: the file that you sent was not read; to bring the roster up to date, add --update")
	}
	return nil
}

type addStudent struct {
	Class  chosen   `embed:""`
	Name   []string `arg:"" help:"The student's name"`
	ID     string   `placeholder:"ID" help:"Their id, as in your gradebook"`
	school *School
}

func (a *addStudent) Run(s *cli.Session) error {
	class, students, err := a.school.roster(a.Class.Code)
	if err != nil {
		return err
	}
	student, err := a.school.newStudent(strings.Join(a.Name, " "), a.ID)
	if err != nil {
		return exit.BadUsage.Errorf("%v", err)
	}
	i := slices.IndexFunc(students, func(other store.Student) bool { return other.SchoolID == student.SchoolID })
	if i >= 0 && student.SchoolID != "" {
		return exit.BadUsage.Errorf("%s has that id already; for a new code, use class recode", students[i].Name)
	}
	if err := a.school.store.UpdateStudents(class.ID, student); errors.Is(err, store.ErrFull) {
		return a.school.explain(err)
	} else if err != nil {
		return a.school.failure(err)
	}
	printCodes(s, student)
	if len(namesakes(students, student.Name)) > 0 {
		s.Console.Note("guessh: that name was on the roster already, so there is now one more student of that name; class remove takes one off")
	}
	return nil
}

type recode struct {
	Class   chosen        `embed:""`
	Student chosenStudent `embed:""`
	school  *School
}

func (r *recode) Run(s *cli.Session) error {
	class, students, err := r.school.roster(r.Class.Code)
	if err != nil {
		return err
	}
	i, err := pick(class, students, r.Student.name())
	if err != nil {
		return err
	}
	student := students[i]
	student.Code = joincode.New(r.school.random, joincode.PersonalLength)
	if err := r.school.store.SetCode(student, student.Code); err != nil {
		return r.school.failure(err)
	}
	r.school.seats.dismiss(func(id seatID) bool { return id.studentID == student.ID },
		exit.Error{Outcome: exit.Forbidden, Message: "your teacher has replaced your code; join again with the new one"})
	printCodes(s, student)
	return nil
}
