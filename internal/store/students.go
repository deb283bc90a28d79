package store

import (
	"database/sql"
	"errors"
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

// Enrol returns the student whose name has this key, adding them if they are new.
func (s *Store) Enrol(classID int64, name, key string) (student Student, err error) {
	err = s.write(func(tx *sql.Tx) (err error) {
		student, err = one(all(tx, scanStudent, "SELECT id, name FROM students WHERE class_id = ? AND name_key = ?", classID, key))
		if errors.Is(err, ErrNotFound) {
			student, err = addStudent(tx, classID, name, key)
		} else if err == nil {
			student.Rounds, err = all(tx, scanRound, selectRounds+"WHERE student_id = ? ORDER BY number", student.ID)
		}
		return err
	})
	return student, err
}

func addStudent(tx *sql.Tx, classID int64, name, key string) (Student, error) {
	switch class, err := one(all(tx, scanClass, selectClasses+"WHERE id = ?", classID)); {
	case err != nil:
		return Student{}, err
	case class.Closed:
		return Student{}, ErrClosed
	case class.Students >= MaxStudents:
		return Student{}, ErrFull
	}
	return one(all(tx, scanStudent, "INSERT INTO students (class_id, name, name_key) VALUES (?, ?, ?) RETURNING id, name", classID, name, key))
}

// RemoveStudent erases a student and their rounds.
func (s *Store) RemoveStudent(classID int64, key string) error {
	return s.erase("DELETE FROM students WHERE class_id = ? AND name_key = ?", classID, key)
}

// Students returns a class's students in the order they joined, with their rounds.
func (s *Store) Students(classID int64) ([]Student, error) {
	students, err := all(s.readers, scanStudent, "SELECT id, name FROM students WHERE class_id = ? ORDER BY id", classID)
	if err != nil {
		return nil, err
	}
	rounds, err := all(s.readers, scanRound, selectRounds+"JOIN students ON id = student_id WHERE class_id = ? ORDER BY number", classID)
	byStudent := map[int64][]Round{}
	for _, round := range rounds {
		byStudent[round.StudentID] = append(byStudent[round.StudentID], round)
	}
	for i := range students {
		students[i].Rounds = byStudent[students[i].ID]
	}
	return students, err
}
