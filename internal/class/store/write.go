package store

import (
	"database/sql"
	"errors"
	"fmt"
)

// A write is a change that is waiting for the disk. If apply returns a
// Refusal it must have changed nothing, since others share its transaction.
type write struct {
	apply func(*sql.Tx) error
	done  chan error
}

// write notifies the followers only after apply has run, so apply may fill in which student changed.
func (s *Store) write(c *change, apply func(*sql.Tx) error) error {
	done := make(chan error, 1)
	s.writes <- write{apply, done}
	err := <-done
	if err == nil {
		s.announce(*c)
	}
	return err
}

// exec runs one statement, which must affect a row.
func (s *Store) exec(c change, statement string, args ...any) error {
	return s.write(&c, func(tx *sql.Tx) error { return affect(tx, statement, args...) })
}

func affect(tx *sql.Tx, statement string, args ...any) error {
	result, err := tx.Exec(statement, args...)
	if err != nil {
		return err
	}
	if rows, err := result.RowsAffected(); err != nil || rows > 0 {
		return err
	}
	return ErrNotFound
}

// writeBatches commits everything that is waiting at once, so that a whole
// class shares each flush to disk.
func (s *Store) writeBatches() {
	for first := range s.writes {
		batch := s.gather(first)
		refusals, err := s.commit(batch)
		for i, w := range batch {
			if err != nil {
				w.done <- err
			} else {
				w.done <- refusals[i]
			}
		}
	}
}

func (s *Store) gather(first write) []write {
	const largest = 256
	batch := []write{first}
	for len(batch) < largest {
		select {
		case next := <-s.writes: // nobody closes the store while a write waits
			batch = append(batch, next)
		default:
			return batch
		}
	}
	return batch
}

func (s *Store) commit(batch []write) (refusals []error, err error) {
	defer func() { // ordinary games must outlive a fault in the database
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	if s.IsLost() {
		return nil, ErrLost
	}
	tx, err := s.writer.Begin()
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }()
	for _, w := range batch {
		err := w.apply(tx)
		if err != nil && !errors.As(err, new(Refusal)) {
			return nil, err
		}
		refusals = append(refusals, err)
	}
	return refusals, tx.Commit()
}
