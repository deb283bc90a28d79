package store

import (
	"cmp"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
)

// A Check is the latest result of a student's checks of one homework. It has nothing of their program.
type Check struct {
	StudentID    int64
	Homework     string // as HomeworkKey gives it
	Score, OutOf float64
	Best         float64 // of them all, so that somebody who uses the same name erases nothing
	MendFirst    string
	Failed       []string // the names of checks
	IsUnchecked  bool     // it has no score, and MendFirst says why
	Count        int
	Time         time.Time
}

// HomeworkKey changes with what an assignment means: its rules, its lines and the points that its teacher has set.
// Its name, its title, its comments and the layout of its file do not count.
func HomeworkKey(file *assignment.File) string {
	scheme := rubric.For(file.Assignment, file.Marking)
	points := fmt.Sprintln("worth", scheme.Worth, scheme.IsOwn)
	for _, name := range rubric.Names() {
		if cost, isNamed := file.Marking.Points[name]; isNamed && rubric.Applies(file.Assignment, name) {
			points += fmt.Sprintln(name, cost)
		}
	}
	return digest(gameOf(file) + points)
}

func gameOf(file *assignment.File) string {
	untitled := *file.Assignment
	untitled.Title = ""
	return fmt.Sprintln(assignment.Write(&untitled), cmp.Or(file.Marking.Spacing, rubric.ForgiveEnds), file.Marking.ExtraLines)
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))[:32] }

const selectChecks = "SELECT student_id, homework, score, out_of, mend_first, count, time, failed, unchecked, best FROM checks "

func scanCheck(rows *sql.Rows) (c Check, err error) {
	var seconds int64
	var failed string
	err = rows.Scan(&c.StudentID, &c.Homework, &c.Score, &c.OutOf, &c.MendFirst, &c.Count, &seconds, &failed,
		&c.IsUnchecked, &c.Best)
	c.Time = time.Unix(seconds, 0).UTC()
	if failed != "" {
		c.Failed = strings.Fields(failed)
	}
	return c, err
}

// CountChecks is how many of a class's students have a result for one homework.
func (s *Store) CountChecks(classID int64, homework *assignment.File) (count int, err error) {
	const query = "SELECT count(*) FROM checks JOIN students ON id = student_id WHERE class_id = ? AND homework = ?"
	err = s.readers.QueryRow(query, classID, HomeworkKey(homework)).Scan(&count)
	return count, err
}

// SaveCheck replaces a student's latest result, counts it, and keeps the best, in the latest one's scale.
// A student with no ID is found by name, or added as one who has not joined.
func (s *Store) SaveCheck(student Student, c Check) error {
	changed := change{classID: student.ClassID}
	return s.write(&changed, func(tx *sql.Tx) (err error) {
		student, err = findOrAdd(tx, student)
		if err != nil {
			return err
		}
		changed.studentID = student.ID
		_, err = tx.Exec(`INSERT INTO checks VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6, ?7, ?8, ?3)
			ON CONFLICT DO UPDATE SET score = ?3, out_of = ?4, mend_first = ?5, count = count + 1,
				time = ?6, failed = ?7, unchecked = ?8,
				best = max(?3, iif(out_of * ?4 = 0, best, round(best * ?4 / out_of, 4)))`,
			student.ID, c.Homework, c.Score, c.OutOf, c.MendFirst, c.Time.Unix(), strings.Join(c.Failed, " "), c.IsUnchecked)
		return err
	})
}

func findOrAdd(tx *sql.Tx, student Student) (Student, error) {
	if student.ID != 0 {
		return one(all(tx, scanStudent, selectStudents+"WHERE id = ?", student.ID))
	}
	found, err := studentNamed(tx, student.ClassID, student.Name)
	if errors.Is(err, ErrNotFound) {
		return addStudent(tx, student.ClassID, student)
	}
	return found, err
}

// SetHomework stores a copy of the assignment that the class's programs are checked against.
func (s *Store) SetHomework(classID int64, file *assignment.File) error {
	return s.exec(change{classID: classID},
		"UPDATE classes SET homework_rules = ?, homework_source = ? WHERE id = ?", file.Name, file.Source, classID)
}

// homework returns nil for a class that has none of its own.
func (s *Store) homework(classID int64) (*assignment.File, error) {
	found, err := all(s.readers, func(rows *sql.Rows) (stored storedAssignment, err error) {
		err = rows.Scan(&stored.name, &stored.source)
		return stored, err
	}, "SELECT homework_rules, homework_source FROM classes WHERE id = ? AND homework_rules != ''", classID)
	if len(found) == 0 {
		return nil, err
	}
	return s.assignments.parse(found[0])
}
