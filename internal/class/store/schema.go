package store

import (
	"database/sql"
	"errors"
	"fmt"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/usertext"
)

// migrations lists the steps from an empty file to today's format. A database's
// user_version is how many it has had. Never edit a released step: add one, and
// a fixture for it in testdata.
var migrations = []migration{statements(version1), toVersion2, statements(version3), statements(version4), toVersion5, toVersion6}

type migration func(*sql.Tx) error

func statements(text string) migration {
	return func(tx *sql.Tx) error {
		_, err := tx.Exec(text)
		return err
	}
}

const version1 = `
		CREATE TABLE classes (
			id     INTEGER PRIMARY KEY AUTOINCREMENT,
			code   TEXT NOT NULL UNIQUE,
			title  TEXT NOT NULL,
			rules  TEXT NOT NULL,
			min    INTEGER NOT NULL,
			max    INTEGER NOT NULL,
			rounds INTEGER NOT NULL,
			review INTEGER NOT NULL,
			closed INTEGER NOT NULL DEFAULT 0
		) STRICT;
		CREATE TABLE students (
			id       INTEGER PRIMARY KEY AUTOINCREMENT,
			class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
			name     TEXT NOT NULL,
			name_key TEXT NOT NULL, -- the name with letter case folded away
			UNIQUE (class_id, name_key)
		) STRICT;
		CREATE TABLE rounds (
			student_id   INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
			number       INTEGER NOT NULL,
			secret       INTEGER NOT NULL,
			guesses      TEXT NOT NULL, -- a JSON array
			count        INTEGER NOT NULL,
			total_skill  REAL NOT NULL,
			possible_min INTEGER NOT NULL,
			possible_max INTEGER NOT NULL,
			started      INTEGER NOT NULL, -- Unix seconds
			ended        INTEGER,          -- NULL until it is won
			PRIMARY KEY (student_id, number)
		) STRICT;`

// version2 gives a class activities, a pace and a roster. SQLite changes a key only by copying the table.
const version2 = `
		CREATE TABLE activities (
			id       INTEGER PRIMARY KEY AUTOINCREMENT,
			class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
			number   INTEGER NOT NULL,
			rules    TEXT NOT NULL,
			source   TEXT NOT NULL, -- the class's own copy of the assignment file; empty for a built-in
			min      INTEGER NOT NULL,
			max      INTEGER NOT NULL,
			tries    INTEGER NOT NULL, -- 0 for no limit
			rounds   INTEGER NOT NULL,
			UNIQUE (class_id, number)
		) STRICT;
		INSERT INTO activities SELECT id, id, 1, rules, '', min, max, 0, rounds FROM classes;
		ALTER TABLE classes DROP COLUMN rules;
		ALTER TABLE classes DROP COLUMN min;
		ALTER TABLE classes DROP COLUMN max;
		ALTER TABLE classes DROP COLUMN rounds;
		ALTER TABLE classes ADD COLUMN pace TEXT NOT NULL DEFAULT 'own' CHECK (pace IN ('own', 'lobby', 'playing', 'paused'));
		ALTER TABLE classes ADD COLUMN number_line INTEGER NOT NULL DEFAULT 0;
		ALTER TABLE classes ADD COLUMN roster INTEGER NOT NULL DEFAULT 0;
		ALTER TABLE classes ADD COLUMN locked INTEGER NOT NULL DEFAULT 0;

		ALTER TABLE rounds RENAME TO old_rounds;
		ALTER TABLE students RENAME TO old_students;
		CREATE TABLE students (
			id        INTEGER PRIMARY KEY AUTOINCREMENT,
			class_id  INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
			name      TEXT NOT NULL,
			name_key  TEXT NOT NULL,
			school_id TEXT NOT NULL DEFAULT '',
			code      TEXT UNIQUE, -- only on a roster, where names may repeat
			joined    INTEGER NOT NULL DEFAULT 1
		) STRICT;
		CREATE TABLE rounds (
			student_id   INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
			activity     INTEGER NOT NULL, -- its number in the class
			number       INTEGER NOT NULL,
			secret       INTEGER NOT NULL,
			guesses      TEXT NOT NULL, -- a JSON array
			count        INTEGER NOT NULL,
			total_skill  REAL NOT NULL,
			possible_min INTEGER NOT NULL,
			possible_max INTEGER NOT NULL,
			started      INTEGER NOT NULL, -- Unix seconds
			ended        INTEGER,          -- NULL until it is won or lost
			lost         INTEGER NOT NULL DEFAULT 0,
			PRIMARY KEY (student_id, activity, number)
		) STRICT;
		INSERT INTO students (id, class_id, name, name_key) SELECT id, class_id, name, name_key FROM old_students;
INSERT INTO rounds
	SELECT student_id, 1, number, secret, guesses, count, total_skill, possible_min, possible_max, started, ended, 0
	FROM old_rounds;
		DROP TABLE old_rounds;
		DROP TABLE old_students;
		CREATE INDEX students_by_name ON students (class_id, name);
		CREATE INDEX students_by_key ON students (class_id, name_key);
		CREATE UNIQUE INDEX typed_names ON students (class_id, name_key) WHERE code IS NULL;`

// toVersion2 also gives names today's keys. Of two that now have the same one, the later keeps its old key.
func toVersion2(tx *sql.Tx) error {
	students, err := all(tx, func(rows *sql.Rows) (s Student, err error) {
		err = rows.Scan(&s.ID, &s.Name)
		return s, err
	}, "SELECT id, name FROM students ORDER BY id")
	if err != nil {
		return err
	}
	for _, student := range students {
		if _, err := tx.Exec("UPDATE OR IGNORE students SET name_key = ?1 WHERE id = ?2 AND name_key != ?1",
			usertext.NameKey(student.Name), student.ID); err != nil {
			return err
		}
	}
	return statements(version2)(tx)
}

func migrate(tx *sql.Tx, steps []migration) error {
	var version int
	if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	for ; version < len(steps); version++ {
		err := steps[version](tx)
		if err == nil {
			_, err = tx.Exec(fmt.Sprint("PRAGMA user_version = ", version+1))
		}
		if err != nil {
			return fmt.Errorf("upgrading to version %d: %w", version+1, err)
		}
	}
	return nil
}

// version3 gives an activity a level and an adversary.
const version3 = `
		ALTER TABLE activities ADD COLUMN level TEXT NOT NULL DEFAULT '';
		ALTER TABLE activities ADD COLUMN adversary INTEGER NOT NULL DEFAULT 0;`

// version4 gives a class homework, and each student the latest result of checking it.
const version4 = `
		ALTER TABLE classes ADD COLUMN homework_rules TEXT NOT NULL DEFAULT ''; -- empty until the teacher sets it
		ALTER TABLE classes ADD COLUMN homework_source TEXT NOT NULL DEFAULT '';
		CREATE TABLE checks (
			student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
			homework   TEXT NOT NULL, -- a digest of the assignment's name and file
			score      REAL NOT NULL,
			out_of     REAL NOT NULL,
			mend_first TEXT NOT NULL,
			count      INTEGER NOT NULL,
			time       INTEGER NOT NULL, -- Unix seconds
			PRIMARY KEY (student_id, homework)
		) STRICT;`

// version5 gives a result the checks that failed, and room for work that could not be checked.
const version5 = `
		ALTER TABLE checks ADD COLUMN failed TEXT NOT NULL DEFAULT ''; -- names, with spaces between
		ALTER TABLE checks ADD COLUMN unchecked INTEGER NOT NULL DEFAULT 0;`

// toVersion5 also files each result under what its assignment means. Version 4 used a digest of the name and the file.
func toVersion5(tx *sql.Tx) error {
	nameAndFile := func(stored storedAssignment, _ *assignment.File) string {
		return digest(stored.name + "\n" + stored.source)
	}
	return errors.Join(refileChecks(tx, nameAndFile), statements(version5)(tx))
}

const version6 = `
		ALTER TABLE checks ADD COLUMN best REAL NOT NULL DEFAULT 0;
		UPDATE checks SET best = score;`

// toVersion6 also files each result under a key that does not depend on the usual costs.
func toVersion6(tx *sql.Tx) error {
	return errors.Join(refileChecks(tx, keyInVersion5), statements(version6)(tx))
}
