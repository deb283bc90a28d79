package store

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// lock keeps a second server out, which would overwrite the first one's guesses.
// Its file is not named classes.db*, so that removing those leaves it.
func lock(path string) (*flock.Flock, error) {
	lock := flock.New(strings.TrimSuffix(path, ".db") + ".lock")
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = errors.New("another guessh is using it, and classes need a single server; stop that one")
	}
	return lock, err
}

// makePrivate creates the file, since SQLite would let other users read it, and mends a restored one.
func makePrivate(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		_ = os.Chmod(path+suffix, 0o600) // it may be missing, or on a disk that has no modes
	}
	return file.Close()
}

// rememberFiles notes which files the database is in, once it is open.
func (s *Store) rememberFiles(path string) {
	files := map[string]fs.FileInfo{}
	for _, name := range []string{path, path + "-wal"} {
		if info, err := os.Stat(name); err == nil {
			files[name] = info
		}
	}
	s.files.Store(&files)
}

// IsLost reports whether the database's files have been removed or replaced.
// SQLite would go on writing to them, and all of it would vanish at the stop.
func (s *Store) IsLost() bool {
	files := s.files.Load()
	if files == nil {
		return false
	}
	for name, opened := range *files {
		if now, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(opened, now) {
			return true
		}
	}
	return false
}

// AwaitLoss returns true within a second of IsLost, or false when the store is closed.
func (s *Store) AwaitLoss() bool {
	for ticks := time.Tick(time.Second); ; {
		select {
		case <-ticks:
			if s.IsLost() {
				return true
			}
		case <-s.closing:
			return false
		}
	}
}
