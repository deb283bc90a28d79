package store

import (
	"database/sql"

	"example.com/guessh/internal/usertext"
)

const MaxStudents = 2000

// A Student is one person in one class.
type Student struct {
	ID      int64
	ClassID int64
	Name    string // as first typed, or as on the roster
	// SchoolID and Code are for a student on a roster.
	SchoolID, Code string
	Joined         bool // at some time before
	Rounds         []Round
	Checks         []Check
}

const selectStudents = "SELECT id, class_id, name, school_id, coalesce(code, ''), joined FROM students "

func scanStudent(rows *sql.Rows) (s Student, err error) {
	err = rows.Scan(&s.ID, &s.ClassID, &s.Name, &s.SchoolID, &s.Code, &s.Joined)
	return s, err
}

// studentNamed prefers the very same spelling, because an older release took O'Brien and O’Brien for two.
func studentNamed(db querier, classID int64, name string) (Student, error) {
	const query = selectStudents + "WHERE class_id = ?1 AND name = ?2 UNION ALL " +
		selectStudents + "WHERE class_id = ?1 AND name_key = ?3"
	return one(all(db, scanStudent, query,
		classID, name, usertext.NameKey(name)))
}

// StudentWithCode finds a student by their personal code, without their rounds.
func (s *Store) StudentWithCode(code string) (Student, error) {
	return one(all(s.readers, scanStudent, selectStudents+"WHERE code = ?", code))
}

// Student returns a student with their rounds and checks.
func (s *Store) Student(id int64) (Student, error) {
	student, err := one(all(s.readers, scanStudent, selectStudents+"WHERE id = ?", id))
	if err == nil {
		student.Rounds, err = all(s.readers, scanRound, selectRounds+"WHERE student_id = ? ORDER BY activity, number", id)
	}
	if err == nil {
		student.Checks, err = all(s.readers, scanCheck, selectChecks+"WHERE student_id = ?", id)
	}
	return student, err
}

// Enrol finds the student of that name, without their rounds, or adds one.
func (s *Store) Enrol(classID int64, name string) (student Student, err error) {
	changed := change{classID: classID}
	err = s.write(&changed, func(tx *sql.Tx) (err error) {
		student, err = findOrAdd(tx, Student{ClassID: classID, Name: name, Joined: true})
		changed.studentID = student.ID
		return err
	})
	return student, err
}

// UpdateStudents stores the names and ids of students who have an ID, and adds those who have none. It does all or nothing.
func (s *Store) UpdateStudents(classID int64, students ...Student) error {
	return s.write(&change{classID: classID, studentID: everyStudent}, func(tx *sql.Tx) (err error) {
		for _, student := range students {
			if student.ID == 0 {
				_, err = addStudent(tx, classID, student)
			} else {
				err = affect(tx, "UPDATE students SET name = ?, name_key = ?, school_id = ? WHERE id = ?",
					student.Name, usertext.NameKey(student.Name), student.SchoolID, student.ID)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func addStudent(tx *sql.Tx, classID int64, student Student) (Student, error) {
	switch class, err := one(all(tx, scanClass, selectClasses+"WHERE id = ?", classID)); {
	case err != nil:
		return Student{}, err
	case class.Closed && student.Code == "":
		return Student{}, ErrClosed
	case class.Locked && student.Code == "":
		return Student{}, ErrLocked
	case class.Students >= MaxStudents:
		return Student{}, ErrFull
	}
	return insertStudent(tx, classID, student)
}

func insertStudent(tx *sql.Tx, classID int64, s Student) (Student, error) {
	err := tx.QueryRow("INSERT INTO students (class_id, name, name_key, school_id, code, joined) VALUES (?, ?, ?, ?, nullif(?, ''), ?) RETURNING id",
		classID, s.Name, usertext.NameKey(s.Name), s.SchoolID, s.Code, s.Joined).Scan(&s.ID)
	s.ClassID, s.Joined = classID, false // it had not joined before
	return s, err
}

// MarkJoined records that a student who was on a roster, or had only checked homework, has come to play.
func (s *Store) MarkJoined(student Student) error {
	return s.exec(change{student.ClassID, student.ID}, "UPDATE students SET joined = 1 WHERE id = ?", student.ID)
}

func (s *Store) SetCode(student Student, code string) error {
	return s.exec(change{student.ClassID, student.ID}, "UPDATE students SET code = ? WHERE id = ?", code, student.ID)
}

// RemoveStudent erases a student, with their rounds and checks.
func (s *Store) RemoveStudent(classID, studentID int64) (pending bool, err error) {
	return s.erase(change{classID, studentID}, "DELETE FROM students WHERE id = ?", studentID)
}

// A Detail says what is read along with a class's students. A whole term's rounds take seconds to read.
type Detail struct {
	Checks   bool
	Rounds   bool
	Activity int // the only one whose rounds are read, or 0 for all
}

// Students returns a class's students, in the order of the roster or else of joining.
func (s *Store) Students(classID int64, detail Detail) ([]Student, error) {
	const ofClass = "JOIN students ON id = student_id WHERE class_id = ? "
	var rounds []Round
	var checks []Check
	students, err := all(s.readers, scanStudent, selectStudents+"WHERE class_id = ? ORDER BY id", classID)
	if err == nil && detail.Rounds && detail.Activity > 0 {
		rounds, err = all(s.readers, scanRound, selectRounds+ofClass+"AND activity = ? ORDER BY number", classID, detail.Activity)
	} else if err == nil && detail.Rounds {
		rounds, err = all(s.readers, scanRound, selectRounds+ofClass+"ORDER BY activity, number", classID)
	}
	if err == nil && detail.Checks {
		checks, err = all(s.readers, scanCheck, selectChecks+ofClass, classID)
	}
	roundsOf, checksOf := map[int64][]Round{}, map[int64][]Check{}
	for _, round := range rounds {
		roundsOf[round.StudentID] = append(roundsOf[round.StudentID], round)
	}
	for _, check := range checks {
		checksOf[check.StudentID] = append(checksOf[check.StudentID], check)
	}
	for i, student := range students {
		students[i].Rounds, students[i].Checks = roundsOf[student.ID], checksOf[student.ID]
	}
	return students, err
}
