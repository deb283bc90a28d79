package store

import (
	"database/sql"
	"fmt"
)

// migrations lists the steps from an empty file to today's format. A database's
// user_version is how many it has had. Never edit a released step: add one, and
// a fixture for it in testdata.
func migrations() []string {
	return []string{`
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
		) STRICT;`,
	}
}

func migrate(tx *sql.Tx, steps []string) error {
	var version int
	if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	for ; version < len(steps); version++ {
		if _, err := tx.Exec(fmt.Sprintf("%s; PRAGMA user_version = %d", steps[version], version+1)); err != nil {
			return fmt.Errorf("upgrading to version %d: %w", version+1, err)
		}
	}
	return nil
}
