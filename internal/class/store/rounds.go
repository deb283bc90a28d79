package store

import (
	"database/sql"
	"encoding/json"
	"math"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/skill"
)

// MaxGuesses is how many of a round's guesses are kept. Later ones still count.
const MaxGuesses = 1000

// A Round is all that is needed to report on a round, or to go on with it.
type Round struct {
	StudentID  int64
	Activity   int
	Number     int   // from 1 in each activity
	Secret     int64 // against the adversary, one that fits the replies so far
	Guesses    []int64
	Count      int
	TotalSkill float64
	Possible   game.Span
	Started    time.Time
	Ended      time.Time // zero until it is over
	Lost       bool
}

// Over reports whether the round has been won or lost.
func (r Round) Over() bool { return !r.Ended.IsZero() }

func (r Round) Won() bool { return r.Over() && !r.Lost }

func (r Round) Skill() int { return int(math.Round(r.TotalSkill / float64(max(1, r.Count)))) }

// Record adds a guess that was made at the time now.
func (r *Round) Record(turn game.Turn, now time.Time) {
	if len(r.Guesses) < MaxGuesses {
		r.Guesses = append(r.Guesses, turn.Guess)
	}
	r.Count, r.Possible = turn.Count, turn.After
	r.TotalSkill += skill.Of(turn)
	if turn.EndsRound() {
		r.Ended, r.Lost = now, turn.Lost()
	}
}

const selectRounds = `SELECT student_id, activity, number, secret, guesses, count, total_skill,
	possible_min, possible_max, started, ended, lost FROM rounds `

func scanRound(rows *sql.Rows) (r Round, err error) {
	var guesses []byte
	var started int64
	var ended sql.NullInt64
	err = rows.Scan(&r.StudentID, &r.Activity, &r.Number, &r.Secret, &guesses, &r.Count, &r.TotalSkill,
		&r.Possible.Min, &r.Possible.Max, &started, &ended, &r.Lost)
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
		closed, err := one(all(tx, func(rows *sql.Rows) (closed bool, err error) {
			err = rows.Scan(&closed)
			return closed, err
		}, "SELECT closed FROM classes JOIN students ON classes.id = class_id WHERE students.id = ?", r.StudentID))
		if err != nil {
			return err
		}
		if closed {
			return ErrClosed
		}
		return affect(tx, `INSERT INTO rounds
			(student_id, activity, number, secret, guesses, count, total_skill, possible_min, possible_max, started)
			VALUES (?, ?, ?, ?, '[]', 0, 0, ?, ?, ?) ON CONFLICT DO NOTHING`,
			r.StudentID, r.Activity, r.Number, r.Secret, r.Possible.Min, r.Possible.Max, r.Started.Unix())
	})
}

// SaveRound stores the guess that was last recorded.
func (s *Store) SaveRound(classID int64, r Round) error {
	guesses, err := json.Marshal(r.Guesses)
	if err != nil {
		return err
	}
	ended := sql.NullInt64{Int64: r.Ended.Unix(), Valid: r.Over()}
	return s.exec(change{classID, r.StudentID}, `UPDATE rounds
		SET secret = ?, guesses = ?, count = ?, total_skill = ?, possible_min = ?, possible_max = ?, ended = ?, lost = ?
		WHERE student_id = ? AND activity = ? AND number = ? AND ended IS NULL`,
		r.Secret, string(guesses), r.Count, r.TotalSkill, r.Possible.Min, r.Possible.Max, ended, r.Lost,
		r.StudentID, r.Activity, r.Number)
}
