package class

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/guessh/internal/assignment"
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
	h.school.noteHiddenChecks(s, class, file)
	switch {
	case !s.HasChecker:
		s.Console.Note("This server has no checker, so nobody can check it yet. Start the server with --checker.")
	case class.Closed:
		s.Console.Note("The class is closed, so nobody can check it yet. Open it again with class reopen.")
	default:
		s.Console.Note("Students run: " + checkCommand(s, class))
	}
	return nil
}

// noteHiddenChecks says how many results a change of homework takes out of the view.
// It is given the class from before the change.
func (school *School) noteHiddenChecks(s *cli.Session, class store.Class, homework *assignment.File) {
	count, err := school.store.CountChecks(class.ID, class.Homework())
	if err == nil && count > 0 && store.HomeworkKey(homework) != store.HomeworkKey(class.Homework()) {
		s.Console.Note(fmt.Sprintf("That hides %s for %s from class checks. They come back if that is the homework again.",
			draw.Plural(count, "result", "results"), class.Homework().Name))
	}
}

// A lab shows the teacher each student's latest check of the homework.
type lab struct {
	Class   chosen     `embed:""`
	Options projecting `embed:""`

	school  *School
	session *cli.Session
	results *store.Follower
	picture draw.Lab
	page    int
	follow  bool // turn to the chosen student's page
	isOpen  bool // the chosen student fills the screen
	drawnAt time.Time
}

func (l *lab) Run(s *cli.Session) error {
	class, err := l.school.find(l.Class.Code)
	if err != nil {
		return err
	}
	l.session, l.results = s, l.school.store.Follow(class, store.Detail{Checks: true})
	defer l.results.Close()
	if s.Console.HasTerminal() {
		return show(s, l, l.Options.NoColor)
	}
	if _, err := l.school.refresh(s, l.results); err != nil {
		return err
	}
	s.Console.Print(sheet.Header("student", "id", "score", "out of", "checks", "time", "mend first", "failed", "best"))
	for _, r := range l.rows() {
		s.Console.Print(r.csv(l.Options.Anonymous))
	}
	if hidden := l.hidden(); hidden > 0 {
		s.Console.Note(draw.OfOtherHomework(hidden))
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
		return sheet.Row(sheet.Text(name), idCell(id), "", "", "0", "", "", "", "")
	}
	score, outOf := rubric.Points(r.Score), rubric.Points(r.OutOf)
	if r.IsUnchecked {
		score, outOf = "", ""
	}
	return sheet.Row(sheet.Text(name), idCell(id), score, outOf, strconv.Itoa(r.Count), r.Time.Format(time.RFC3339),
		sheet.Text(r.MendFirst), sheet.Text(strings.Join(r.Failed, " ")), rubric.Points(r.Best))
}

// hidden counts the students who have checked, but only against another version of the homework.
func (l *lab) hidden() (count int) {
	homework := store.HomeworkKey(l.results.Class.Homework())
	for _, student := range l.results.Students {
		isCurrent := func(c store.Check) bool { return c.Homework == homework }
		if len(student.Checks) > 0 && !slices.ContainsFunc(student.Checks, isCurrent) {
			count++
		}
	}
	return count
}

func (l *lab) lines(style draw.Style, redraw bool) ([]string, error) {
	changed, err := l.school.refresh(l.session, l.results)
	now := time.Now()
	if err != nil || !changed && !redraw && now.Sub(l.drawnAt) < time.Second {
		return nil, err
	}
	class := l.results.Class
	l.picture = draw.Lab{
		Title: describe(class) + ": " + class.Homework().Title, HidesNames: l.Options.Anonymous,
		Chosen: l.picture.Chosen, OfOtherHomework: l.hidden(),
	}
	if l.session.HasChecker && !class.Closed {
		l.picture.Command = checkCommand(l.session, class)
	}
	for _, r := range l.rows() {
		l.picture.Students = append(l.picture.Students, draw.LabStudent{
			ID: r.student.ID, Name: r.label, Score: r.Score, Best: r.Best, OutOf: r.OutOf, Checks: r.Count, Ago: now.Sub(r.Time),
			MendFirst: r.MendFirst, Failed: r.Failed, IsUnchecked: r.IsUnchecked,
		})
	}
	l.picture.Students = l.picture.ByNeed()
	l.drawnAt = now
	l.isOpen = l.isOpen && l.picture.RowOfChosen() >= 0
	if l.isOpen {
		return l.picture.ChosenPage(class.Homework().Assignment, style), nil
	}
	if l.follow {
		l.page, l.follow = l.picture.PageOfChosen(style), false
	}
	var lines []string
	lines, l.page = l.picture.Page(l.page, style)
	return lines, nil
}

func (l *lab) press(key console.Key) error {
	switch students := l.picture.Students; {
	case key == '\r' || key == '\n', key == 'q' && l.isOpen:
		l.isOpen = !l.isOpen
	case key == 'q':
		return quit()
	case key == 'a':
		l.Options.Anonymous = !l.Options.Anonymous
	case (key == console.Down || key == console.Up) && len(students) > 0:
		l.picture.Chosen, l.follow = students[rowAfter(key, l.picture.RowOfChosen(), len(students))].ID, true
	case isForward(key) || key == 'n':
		l.page++
	case isBack(key) || key == 'p':
		l.page--
	}
	return nil
}
