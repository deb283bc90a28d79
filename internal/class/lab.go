package class

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/gradebook/sheet"
)

type setHomework struct {
	Class  chosen `embed:""`
	Rules  string `arg:"" help:"The game, as help lists it"`
	school *School
}

func (h *setHomework) Run(s *cli.Session) error {
	class, err := h.school.find(h.Class.Code)
	if err != nil {
		return err
	}
	file, err := s.Assignment(h.Rules)
	if err != nil {
		return err
	}
	if err := h.school.store.SetHomework(class.ID, file); err != nil {
		return h.school.failure(err)
	}
	s.Console.Print(fmt.Sprintf("The homework of %s is now %s.\n", class.Code, file.Name))
	if s.HasChecker {
		s.Console.Note("Students run: " + checkCommand(s, class))
	} else {
		s.Console.Note("This server has no checker, so nobody can check it yet. Start the server with --checker.")
	}
	return nil
}

// A lab shows the teacher each student's latest check of the homework.
type lab struct {
	Class   chosen     `embed:""`
	Options projecting `embed:""`

	school  *School
	session *cli.Session
	results *store.Follower
	page    int
	drawnAt time.Time
}

func (l *lab) Run(s *cli.Session) error {
	class, err := l.school.find(l.Class.Code)
	if err != nil {
		return err
	}
	l.session, l.results = s, l.school.store.Follow(class)
	defer l.results.Close()
	if s.Console.HasTerminal() {
		return show(s, l, l.Options.NoColor)
	}
	if _, err := l.school.refresh(s, l.results); err != nil {
		return err
	}
	s.Console.Print(sheet.Header("student", "id", "score", "out of", "checks", "time", "mend first"))
	for _, r := range l.rows() {
		s.Console.Print(r.csv(l.Options.Anonymous))
	}
	return nil
}

// A labRow is one student's. Its check has a Count of 0 if they have made none.
type labRow struct {
	student store.Student
	label   string
	store.Check
}

// rows leaves out those who have not checked, unless a roster says that they should have.
func (l *lab) rows() (rows []labRow) {
	homework, shown := store.HomeworkKey(l.results.Class.Homework()), labels(l.results.Students, l.Options.Anonymous)
	for i, student := range l.results.Students {
		r := labRow{student: student, label: shown[i]}
		if at := slices.IndexFunc(student.Checks, func(c store.Check) bool { return c.Homework == homework }); at >= 0 {
			r.Check = student.Checks[at]
		}
		if r.Count > 0 || l.results.Class.Roster {
			rows = append(rows, r)
		}
	}
	slices.SortStableFunc(rows, func(a, b labRow) int { return byName(a.label, b.label) })
	return rows
}

func (r labRow) csv(anonymous bool) string {
	name, id := r.student.Name, r.student.SchoolID
	if anonymous {
		name, id = r.label, ""
	}
	if r.Count == 0 {
		return sheet.Row(sheet.Text(name), idCell(id), "", "", "0", "", "")
	}
	return sheet.Row(sheet.Text(name), idCell(id), rubric.Points(r.Score), rubric.Points(r.OutOf),
		strconv.Itoa(r.Count), r.Time.Format(time.RFC3339), sheet.Text(r.MendFirst))
}

func (l *lab) lines(style draw.Style, redraw bool) ([]string, error) {
	changed, err := l.school.refresh(l.session, l.results)
	now := time.Now()
	if err != nil || !changed && !redraw && now.Sub(l.drawnAt) < time.Second {
		return nil, err
	}
	class := l.results.Class
	picture := draw.Lab{Title: describe(class) + ": " + class.Homework().Title, HidesNames: l.Options.Anonymous}
	if l.session.HasChecker && !class.Closed {
		picture.Command = checkCommand(l.session, class)
	}
	for _, r := range l.rows() {
		picture.Students = append(picture.Students, draw.LabStudent{
			Name: r.label, Score: r.Score, OutOf: r.OutOf, Checks: r.Count, Ago: now.Sub(r.Time), MendFirst: r.MendFirst,
		})
	}
	var lines []string
	lines, l.page = picture.Page(l.page, style)
	l.drawnAt = now
	return lines, nil
}

func (l *lab) press(key console.Key) error {
	switch {
	case key == 'q':
		return quit()
	case key == 'a':
		l.Options.Anonymous = !l.Options.Anonymous
	case isForward(key) || key == 'n':
		l.page++
	case isBack(key) || key == 'p':
		l.page--
	}
	return nil
}
