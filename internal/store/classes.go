package store

import (
	"database/sql"
	"errors"

	"example.com/guessh/game"
)

// A Class is a teacher's answers to the set-up questions.
type Class struct {
	ID       int64
	Code     string
	Title    string
	Rules    game.Rules
	Range    game.Span
	Rounds   int
	Review   bool
	Closed   bool
	Students int
}

const selectClasses = `SELECT id, code, title, rules, min, max, rounds, review, closed,
	(SELECT count(*) FROM students WHERE class_id = classes.id) FROM classes `

func scanClass(rows *sql.Rows) (c Class, err error) {
	var rules []byte
	err = rows.Scan(&c.ID, &c.Code, &c.Title, &rules, &c.Range.Min, &c.Range.Max, &c.Rounds, &c.Review, &c.Closed, &c.Students)
	if err == nil {
		err = c.Rules.UnmarshalText(rules)
	}
	return c, err
}

// AddClass opens a class with no students.
func (s *Store) AddClass(c Class) error {
	err := s.exec(change{}, `INSERT INTO classes (code, title, rules, min, max, rounds, review) VALUES (?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (code) DO NOTHING`, c.Code, c.Title, c.Rules.String(), c.Range.Min, c.Range.Max, c.Rounds, c.Review)
	if errors.Is(err, ErrNotFound) {
		return ErrCodeTaken
	}
	return err
}

// Classes returns them all, oldest first.
func (s *Store) Classes() ([]Class, error) {
	return all(s.readers, scanClass, selectClasses+"ORDER BY id")
}

// Class finds a class by its code.
func (s *Store) Class(code string) (Class, error) {
	return one(all(s.readers, scanClass, selectClasses+"WHERE code = ?", code))
}

func classByID(db querier, id int64) (Class, error) {
	return one(all(db, scanClass, selectClasses+"WHERE id = ?", id))
}

// CloseClass stops new students and new rounds.
func (s *Store) CloseClass(id int64) error {
	return s.exec(change{classID: id}, "UPDATE classes SET closed = 1 WHERE id = ?", id)
}

// DeleteClass erases a class, its students and their rounds.
func (s *Store) DeleteClass(id int64) (pending bool, err error) {
	return s.erase(change{classID: id}, "DELETE FROM classes WHERE id = ?", id)
}
