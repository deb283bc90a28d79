package mark

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// stateFolder, inside the results' folder, holds the record and a list of what we wrote.
const stateFolder = ".guessh-mark"

// A folder is where the results go. It replaces only files that are just as it wrote them.
type folder struct {
	path string
	root *os.Root
	lock *flock.Flock
	// rename is the one step in which a file changes, and so where a test can stop a run.
	rename func(from, to string) error

	log     *os.File
	written map[string]bool // files and gradebook cells, by fingerprint
	logErr  error
}

type notOurs struct{ path string }

func (n notOurs) Error() string {
	return n.path + " was not written by guessh, or has been edited since; move it, or choose another --out"
}

func openFolder(path string) (_ *folder, err error) {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, err
	}
	f := &folder{path: path, written: map[string]bool{}, lock: flock.New(filepath.Join(path, stateFolder, "lock"))}
	f.root, err = os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	f.rename = f.root.Rename
	for _, name := range []string{stateFolder, feedbackFolder, sourceFolder} {
		err = errors.Join(err, f.root.MkdirAll(name, 0o700))
	}
	if err == nil {
		f.log, err = f.root.OpenFile(stateFolder+"/written", os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	}
	if err == nil {
		if locked, lockErr := f.lock.TryLock(); lockErr == nil && !locked { // some network disks have no locks
			err = fmt.Errorf("another guessh mark is writing to %s; wait for it", path)
		}
	}
	if err != nil {
		f.close()
		return nil, err
	}
	for lines := bufio.NewScanner(f.log); lines.Scan(); {
		f.written[lines.Text()] = true
	}
	return f, nil
}

func (f *folder) close() { _, _, _ = f.log.Close(), f.lock.Close(), f.root.Close() }

func fingerprint(name string, content []byte) string {
	digest := sha256.Sum256(append([]byte(name+"\n"), content...))
	return hex.EncodeToString(digest[:16])
}

func (f *folder) mayWrite(name string) error {
	info, err := f.root.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var content []byte
	if info.Mode().IsRegular() {
		content, _ = f.root.ReadFile(name) // what we cannot read is not ours
	}
	if !f.written[fingerprint(name, content)] {
		return notOurs{filepath.Join(f.path, name)}
	}
	return nil
}

// write records the new content before it replaces the file, so that the file is known to be ours wherever a run is stopped.
func (f *folder) write(name string, content []byte) error {
	if err := f.mayWrite(name); err != nil {
		return err
	}
	f.note(fingerprint(name, content))
	if f.logErr != nil {
		return f.logErr
	}
	return f.replace(name, content)
}

func (f *folder) note(fingerprint string) {
	if !f.written[fingerprint] && f.logErr == nil {
		f.written[fingerprint] = true
		_, f.logErr = f.log.WriteString(fingerprint + "\n")
	}
}

// Note records that we filled in a gradebook's cell. A failure shows in the next write.
func (f *folder) Note(cell string) { f.note(fingerprint("cell", []byte(cell))) }

// Knows reports whether Note was ever called for a cell.
func (f *folder) Knows(cell string) bool { return f.written[fingerprint("cell", []byte(cell))] }

func (f *folder) replace(name string, content []byte) error {
	const partial = stateFolder + "/partial"
	if err := f.root.WriteFile(partial, content, 0o600); err != nil {
		return err
	}
	return f.rename(partial, name)
}
