package store

import (
	"database/sql"
	"encoding/json"
	"math"
	"time"

	"example.com/guessh/game"
)

// MaxGuesses is how many of a round's guesses are kept. Later ones still count.
const MaxGuesses = 1000

// A Round is all that is needed to report on a round, or to go on with it.
type Round struct {
	StudentID  int64
	Number     int
	Secret     int64
	Guesses    []int64
	Count      int
	TotalSkill float64
	Possible   game.Span
	Started    time.Time
	Ended      time.Time // zero until it is won
}

// Won reports whether the round is over.
func (r Round) Won() bool { return !r.Ended.IsZero() }

// Skill is the mean skill of the guesses so far.
func (r Round) Skill() int { return int(math.Round(r.TotalSkill / float64(max(1, r.Count)))) }

// Record adds a guess that was made at the time now.
func (r *Round) Record(turn game.Turn, now time.Time) {
	if len(r.Guesses) < MaxGuesses {
		r.Guesses = append(r.Guesses, turn.Guess)
	}
	r.Count, r.Possible = turn.Count, turn.After
	r.TotalSkill += turn.Skill()
	if turn.Reply == game.Correct {
		r.Ended = now
	}
}

const selectRounds = `SELECT student_id, number, secret, guesses, count, total_skill,
	possible_min, possible_max, started, ended FROM rounds `

func scanRound(rows *sql.Rows) (r Round, err error) {
	var guesses []byte
	var started int64
	var ended sql.NullInt64
	err = rows.Scan(&r.StudentID, &r.Number, &r.Secret, &guesses, &r.Count, &r.TotalSkill, &r.Possible.Min, &r.Possible.Max, &started, &ended)
	if err != nil {
		return r, err
	}
	r.Started = time.Unix(started, 0).UTC()
	if ended.Valid {
		r.Ended = time.Unix(ended.Int64, 0).UTC()
	}
	err = json.Unmarshal(guesses, &r.Guesses)
	return r, err
}

// StartRound fixes a round's secret, unless the class is closed.
func (s *Store) StartRound(classID int64, r Round) error {
	return s.write(&change{classID, r.StudentID}, func(tx *sql.Tx) error {
		class, err := one(all(tx, scanClass, selectClasses+"WHERE id = (SELECT class_id FROM students WHERE id = ?)", r.StudentID))
		if err != nil {
			return err
		}
		if class.Closed {
			return ErrClosed
		}
		return affect(tx, `INSERT INTO rounds (student_id, number, secret, guesses, count, total_skill, possible_min, possible_max, started)
			VALUES (?, ?, ?, '[]', 0, 0, ?, ?, ?) ON CONFLICT DO NOTHING`,
			r.StudentID, r.Number, r.Secret, r.Possible.Min, r.Possible.Max, r.Started.Unix())
	})
}

// SaveRound stores the guess that was last recorded.
func (s *Store) SaveRound(classID int64, r Round) error {
	guesses, err := json.Marshal(r.Guesses)
	if err != nil {
		return err
	}
	ended := sql.NullInt64{Int64: r.Ended.Unix(), Valid: r.Won()}
	return s.exec(change{classID, r.StudentID}, `UPDATE rounds SET guesses = ?, count = ?, total_skill = ?, possible_min = ?, possible_max = ?, ended = ?
		WHERE student_id = ? AND number = ? AND ended IS NULL`,
		string(guesses), r.Count, r.TotalSkill, r.Possible.Min, r.Possible.Max, ended, r.StudentID, r.Number)
}
