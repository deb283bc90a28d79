// Package store keeps classes and their results in SQLite.
// A write is on disk when its method returns.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// A Refusal is a request that a healthy database has turned down.
type Refusal string

func (r Refusal) Error() string { return string(r) }

const (
	ErrNotFound  = Refusal("not found")
	ErrCodeTaken = Refusal("the code is taken")
	ErrClosed    = Refusal("the class is closed")
	ErrLocked    = Refusal("the class takes no new names")
	ErrFull      = Refusal("the class is full")
	ErrLost      = Refusal("the database has been removed or replaced")
)

// A Store is safe for many goroutines.
type Store struct {
	writer, eraser *sql.DB // one connection each
	readers        *sql.DB
	lock           *flock.Flock
	files          atomic.Pointer[map[string]fs.FileInfo]

	writes  chan write
	closing chan struct{}
	workers sync.WaitGroup

	assignments parsedAssignments

	erasing      sync.Mutex
	erasePending atomic.Bool

	mu        sync.Mutex
	followers []*Follower
}

const (
	// durable has every commit reach the disk itself, which on macOS takes fullfsync.
	durable = "_pragma=synchronous(full)&_pragma=fullfsync(on)"
	// smallLog keeps SQLite's log near 256 KiB. By default it grows to 4 MiB, however small the database.
	smallLog = "_pragma=wal_autocheckpoint(64)&_pragma=journal_size_limit(262144)"
	patient  = "_pragma=busy_timeout(5000)"
)

// Open opens the database at path, creating or upgrading it as needed.
func Open(path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	lock, err := lock(path)
	if err != nil {
		return nil, err
	}
	err = makePrivate(path)
	if err == nil {
		err = refuseNewer(path)
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	s := &Store{
		writer: connect(path, 1, patient, durable, smallLog,
			"_txlock=immediate&_pragma=journal_mode(wal)&_pragma=foreign_keys(on)&_pragma=secure_delete(on)"),
		eraser:  connect(path, 1, durable),
		readers: connect(path, 4, patient, "_pragma=query_only(on)"),
		lock:    lock,
		writes:  make(chan write),
		closing: make(chan struct{}),
	}
	s.workers.Go(s.writeBatches)
	if err := s.write(&change{}, func(tx *sql.Tx) error { return migrate(tx, migrations) }); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.rememberFiles(path)
	s.erasePending.Store(true) // it may have been when the last server stopped
	s.workers.Go(s.keepErasing)
	return s, nil
}

func connect(path string, connections int, options ...string) *sql.DB {
	source := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), // Windows paths have no leading slash
		RawQuery: strings.Join(options, "&"),
	}
	db, _ := sql.Open("sqlite", source.String()) // fails only for an unknown driver
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

// refuseNewer looks read-only, so that a newer release's file stays untouched.
func refuseNewer(path string) error {
	db := connect(path, 1, patient, "mode=ro")
	defer func() { _ = db.Close() }()
	var version int
	if err := db.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if known := len(migrations); version > known {
		return fmt.Errorf("its format is version %d, and this guessh knows only up to %d; upgrade guessh", version, known)
	}
	return nil
}

// Close must come after the last call of any other method.
func (s *Store) Close() error {
	close(s.writes)
	close(s.closing)
	s.workers.Wait()
	return errors.Join(s.readers.Close(), s.eraser.Close(), s.writer.Close(), s.lock.Close())
}

// Damaged reports whether err means a corrupt file or a full or failing disk,
// and not a mistake in the set-up.
func Damaged(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return errors.Is(err, syscall.ENOSPC)
	}
	const primaryCode = 0xff
	switch failure.Code() & primaryCode {
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
		return true
	default:
		return false
	}
}

// A querier is a database or a transaction.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

// all runs a query and reads every row with scan.
func all[T any](db querier, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	rows, err := db.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var values []T
	for rows.Next() {
		value, err := scan(rows)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// one takes the result of the function all, and returns its first row. No row is an error.
func one[T any](values []T, err error) (value T, _ error) {
	if err != nil {
		return value, err
	}
	if len(values) == 0 {
		return value, ErrNotFound
	}
	return values[0], nil
}
