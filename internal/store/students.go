package store

import (
	"database/sql"
	"errors"

	"example.com/guessh/internal/names"
)

// MaxStudents is the most that one class takes.
const MaxStudents = 2000

// A Student is one name in one class.
type Student struct {
	ID     int64
	Name   string // as first typed
	Rounds []Round
}

func scanStudent(rows *sql.Rows) (s Student, err error) {
	err = rows.Scan(&s.ID, &s.Name)
	return s, err
}

// studentNamed prefers the very same spelling, because an older release took O'Brien and O’Brien for two.
func studentNamed(db querier, classID int64, name string) (Student, error) {
	return one(all(db, scanStudent, `SELECT id, name FROM students WHERE class_id = ?1 AND name = ?2
		UNION ALL SELECT id, name FROM students WHERE class_id = ?1 AND name_key = ?3`, classID, name, names.Key(name)))
}

// StudentNamed finds a student, without their rounds.
func (s *Store) StudentNamed(classID int64, name string) (Student, error) {
	return studentNamed(s.readers, classID, name)
}

// Student returns a student with their rounds.
func (s *Store) Student(id int64) (Student, error) {
	student, err := one(all(s.readers, scanStudent, "SELECT id, name FROM students WHERE id = ?", id))
	if err == nil {
		student.Rounds, err = all(s.readers, scanRound, selectRounds+"WHERE student_id = ? ORDER BY activity, number", id)
	}
	return student, err
}

// Enrol is StudentNamed, but adds a student who is new.
func (s *Store) Enrol(classID int64, name string) (student Student, err error) {
	changed := change{classID: classID}
	err = s.write(&changed, func(tx *sql.Tx) (err error) {
		if student, err = studentNamed(tx, classID, name); errors.Is(err, ErrNotFound) {
			student, err = addStudent(tx, classID, name)
		}
		changed.studentID = student.ID
		return err
	})
	return student, err
}

func addStudent(tx *sql.Tx, classID int64, name string) (Student, error) {
	switch class, err := one(all(tx, scanClass, selectClasses+"WHERE id = ?", classID)); {
	case err != nil:
		return Student{}, err
	case class.Closed:
		return Student{}, ErrClosed
	case class.Students >= MaxStudents:
		return Student{}, ErrFull
	}
	return one(all(tx, scanStudent, "INSERT INTO students (class_id, name, name_key) VALUES (?, ?, ?) RETURNING id, name", classID, name, names.Key(name)))
}

// RemoveStudent erases a student and their rounds.
func (s *Store) RemoveStudent(classID, studentID int64) (pending bool, err error) {
	return s.erase(change{classID, studentID}, "DELETE FROM students WHERE id = ?", studentID)
}

// Students returns a class's students in the order they joined, with their rounds.
func (s *Store) Students(classID int64) ([]Student, error) {
	students, err := all(s.readers, scanStudent, "SELECT id, name FROM students WHERE class_id = ? ORDER BY id", classID)
	if err != nil {
		return nil, err
	}
	rounds, err := all(s.readers, scanRound, selectRounds+"JOIN students ON id = student_id WHERE class_id = ? ORDER BY activity, number", classID)
	byStudent := map[int64][]Round{}
	for _, round := range rounds {
		byStudent[round.StudentID] = append(byStudent[round.StudentID], round)
	}
	for i := range students {
		students[i].Rounds = byStudent[students[i].ID]
	}
	return students, err
}
