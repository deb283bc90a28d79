package mark

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const scratchPrefix = "guessh-scratch-"

// NewScratch makes a folder to build in, and clears those of any run that was killed.
// A run holds the lock in its folder for as long as it lives.
func NewScratch() (folder string, remove func(), err error) {
	RemoveAbandonedScratch()
	folder, err = os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return "", nil, err
	}
	lock := flock.New(filepath.Join(folder, "new"))
	if lock.Lock() == nil { // the file is named "lock" only once it is held, so that no other run finds it free
		_ = os.Rename(lock.Path(), filepath.Join(folder, "lock"))
	}
	return folder, func() {
		RemoveScratch(folder)
		_ = lock.Close()
	}, nil
}

// RemoveAbandonedScratch clears the folders of runs that were killed.
func RemoveAbandonedScratch() {
	entries, _ := os.ReadDir(os.TempDir()) // if that cannot be listed, there is nothing to clear
	for _, entry := range entries {
		if isScratch, _ := filepath.Match(scratchPrefix+"*", entry.Name()); isScratch && entry.IsDir() {
			removeIfAbandoned(filepath.Join(os.TempDir(), entry.Name()))
		}
	}
}

func removeIfAbandoned(folder string) {
	lock := flock.New(filepath.Join(folder, "lock"), flock.SetFlag(os.O_RDONLY))
	defer func() { _ = lock.Close() }()
	if info, err := os.Lstat(lock.Path()); err != nil || !info.Mode().IsRegular() {
		return
	}
	if isFree, _ := lock.TryLock(); isFree {
		RemoveScratch(folder)
	}
}

// RemoveScratch removes a folder in which a program may have made others that it cannot enter.
func RemoveScratch(folder string) {
	if os.RemoveAll(folder) == nil {
		return
	}
	_ = filepath.WalkDir(folder, func(path string, item fs.DirEntry, _ error) error {
		if item != nil && item.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(folder)
}
