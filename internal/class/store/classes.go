package store

import (
	"cmp"
	"database/sql"
	"errors"
	"slices"

	"example.com/guessh/internal/assignment"
)

// A Class is a group of students, and what they play.
type Class struct {
	ID      int64
	Code    string
	Title   string
	Review  bool
	Explain bool
	Roster  bool // only students with personal codes get in
	State
	Students   int
	Players    int        // the students, without those who are known only from checking homework
	Activities []Activity // never empty
	// OwnHomework is nil until the teacher sets it.
	OwnHomework *assignment.File
}

// A State is what a teacher can change of a class.
type State struct {
	Pace   Pace
	Locked bool // no new names
	Closed bool
}

// A Pace says who decides when students play, and if it is the teacher, what has been decided.
type Pace string

const (
	OwnPace Pace = "own"
	Lobby   Pace = "lobby"
	Playing Pace = "playing"
	Paused  Pace = "paused"
)

// Current is the activity that the class has reached.
func (c Class) Current() Activity { return c.Activities[len(c.Activities)-1] }

// Homework is the assignment that students' programs are checked against: the class's game, unless the teacher has set another.
func (c Class) Homework() *assignment.File { return cmp.Or(c.OwnHomework, c.Current().Assignment) }

const selectClasses = `SELECT id, code, title, review, number_line, roster, pace, locked, closed,
	(SELECT count(*) FROM students WHERE class_id = classes.id),
	(SELECT count(*) FROM students WHERE class_id = classes.id AND (joined OR roster)) FROM classes `

// scanClass leaves out the activities and the homework.
func scanClass(rows *sql.Rows) (c Class, err error) {
	err = rows.Scan(&c.ID, &c.Code, &c.Title, &c.Review, &c.Explain, &c.Roster, &c.Pace, &c.Locked, &c.Closed,
		&c.Students, &c.Players)
	return c, err
}

func (s *Store) classes(condition string, args ...any) ([]Class, error) {
	classes, err := all(s.readers, scanClass, selectClasses+condition, args...)
	for i := 0; i < len(classes) && err == nil; i++ {
		classes[i].Activities, err = s.activities(classes[i].ID)
		if err == nil {
			classes[i].OwnHomework, err = s.homework(classes[i].ID)
		}
	}
	return slices.DeleteFunc(classes, func(c Class) bool { return len(c.Activities) == 0 }), err // deleted meanwhile
}

// AddClass opens a class with its first activity, and the students on its roster.
func (s *Store) AddClass(c Class, roster ...Student) error {
	return s.write(&change{}, func(tx *sql.Tx) error {
		err := tx.QueryRow(`INSERT INTO classes (code, title, review, number_line, roster, pace) VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT (code) DO NOTHING RETURNING id`,
			c.Code, c.Title, c.Review, c.Explain, c.Roster, cmp.Or(c.Pace, OwnPace)).Scan(&c.ID)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrCodeTaken
		} else if err != nil {
			return err
		}
		for _, student := range roster {
			if _, err := insertStudent(tx, c.ID, student); err != nil {
				return err
			}
		}
		return addActivity(tx, c.ID, c.Current())
	})
}

// Classes returns every class, oldest first.
func (s *Store) Classes() ([]Class, error) { return s.classes("ORDER BY id") }

func (s *Store) Class(code string) (Class, error) { return one(s.classes("WHERE code = ?", code)) }

// ClassByID is Class, for a class that is already known.
func (s *Store) ClassByID(id int64) (Class, error) { return one(s.classes("WHERE id = ?", id)) }

// UpdateClass stores a class's State, and its current activity if that is new.
func (s *Store) UpdateClass(c Class) error {
	return s.write(&change{classID: c.ID}, func(tx *sql.Tx) error {
		if err := affect(tx, "UPDATE classes SET pace = ?, locked = ?, closed = ? WHERE id = ?", c.Pace, c.Locked, c.Closed, c.ID); err != nil {
			return err
		}
		return addActivity(tx, c.ID, c.Current())
	})
}

// DeleteClass erases a class, its students, and their rounds and checks.
func (s *Store) DeleteClass(id int64) (pending bool, err error) {
	defer s.assignments.forget()
	return s.erase(change{classID: id}, "DELETE FROM classes WHERE id = ?", id)
}
