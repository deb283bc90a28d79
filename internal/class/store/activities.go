package store

import (
	"database/sql"
	"sync"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
)

// An Activity is an assignment, with the teacher's answers to its set-up questions.
type Activity struct {
	Number     int // from 1
	Assignment *assignment.File
	Range      game.Span
	Tries      int // 0 for no limit
	Rounds     int
	Level      string // "" if the assignment has none
	Adversary  bool
}

func (a Activity) NewRound(secret int64) *game.Round {
	round := a.Assignment.NewRound(a.Range, secret)
	round.Tries, round.Level, round.Adversary = a.Tries, a.Level, a.Adversary
	return round
}

func addActivity(tx *sql.Tx, classID int64, a Activity) error {
	_, err := tx.Exec(`INSERT INTO activities (class_id, number, rules, source, min, max, tries, rounds, level, adversary)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		classID, a.Number, a.Assignment.Name, a.Assignment.Source,
		a.Range.Min, a.Range.Max, a.Tries, a.Rounds, a.Level, a.Adversary)
	return err
}

func (s *Store) activities(classID int64) ([]Activity, error) {
	return all(s.readers, func(rows *sql.Rows) (a Activity, err error) {
		var stored storedAssignment
		err = rows.Scan(&a.Number, &stored.name, &stored.source, &a.Range.Min, &a.Range.Max,
			&a.Tries, &a.Rounds, &a.Level, &a.Adversary)
		if err == nil {
			a.Assignment, err = s.assignments.parse(stored)
		}
		return a, err
	}, `SELECT number, rules, source, min, max, tries, rounds, level, adversary
		FROM activities WHERE class_id = ? ORDER BY number`, classID)
}

type storedAssignment struct{ name, source string }

// parsedAssignments lets all of a class's students share one copy of its assignment.
type parsedAssignments struct {
	mu    sync.Mutex
	files map[storedAssignment]*assignment.File
}

func (p *parsedAssignments) parse(stored storedAssignment) (file *assignment.File, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	file = p.files[stored]
	if file != nil {
		return file, nil
	}
	file, err = assignment.Stored(stored.name, stored.source)
	if p.files == nil {
		p.files = map[storedAssignment]*assignment.File{}
	}
	p.files[stored] = file
	return file, err
}

func (p *parsedAssignments) forget() {
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(p.files)
}
