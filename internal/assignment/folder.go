package assignment

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/guessh/game"
	"example.com/guessh/internal/usertext"
)

// A Folder offers each of its files by name. It looks again whenever it is
// asked, so edits need no restart. Any goroutine may use it.
type Folder struct {
	path     string
	reserved []string
	log      *slog.Logger

	mu       sync.Mutex
	entries  map[string]*entry // by file name
	unlisted bool              // the last look failed, and that is in the log
}

// An entry is one file, as last seen.
type entry struct {
	info    fs.FileInfo
	readAt  time.Time
	data    []byte
	problem string
	good    *File // the last version that had no problem
}

// OpenFolder reads a folder for the first time. No assignment may have a reserved name.
func OpenFolder(path string, reserved []string, log *slog.Logger) (*Folder, error) {
	if _, err := os.ReadDir(path); err != nil {
		return nil, fmt.Errorf("cannot read the folder of assignments: %w", err)
	}
	for _, rules := range game.BuiltIn() {
		reserved = append(slices.Clip(reserved), rules.String())
	}
	f := &Folder{path: path, reserved: reserved, log: log}
	f.Files()
	return f, nil
}

// Files returns the assignments in order of name. A nil folder has none.
func (f *Folder) Files() (files []*File) {
	if f == nil {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.rescan()
	for _, e := range f.entries {
		if e.good != nil {
			files = append(files, e.good)
		}
	}
	slices.SortFunc(files, func(a, b *File) int { return strings.Compare(a.Name, b.Name) })
	return files
}

func (f *Folder) rescan() {
	listing, err := os.ReadDir(f.path)
	if err != nil && !f.unlisted {
		f.log.Error("cannot read the folder of assignments; the last good ones stay", "error", usertext.Escape(err.Error()))
	}
	f.unlisted = err != nil
	if f.unlisted {
		return
	}
	entries, taken := map[string]*entry{}, slices.Clone(f.reserved)
	for _, item := range listing {
		if !IsPath(item.Name()) || strings.HasPrefix(item.Name(), ".") {
			continue
		}
		e, name := cmp.Or(f.entries[item.Name()], &entry{}), nameKey(nameOf(item.Name()))
		err := checkName(item.Name(), name, taken)
		if err == nil {
			err = f.reread(e, filepath.Join(f.path, item.Name()), name)
		} else {
			*e = entry{problem: e.problem}
		}
		f.report(e, err)
		entries[item.Name()], taken = e, append(taken, name)
	}
	f.entries = entries
}

func nameKey(word string) string { return strings.ToLower(norm.NFC.String(word)) }

func checkName(file, name string, taken []string) error {
	const longest = 32
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("-_.", r)
	}
	switch {
	case slices.Contains(taken, name):
		return fmt.Errorf("%s: a command or another assignment is called %s; rename the file", file, name)
	case strings.ContainsFunc(name, odd) || strings.HasPrefix(name, "-") || utf8.RuneCountInString(name) > longest:
		return fmt.Errorf("%s: a name has up to %d letters, digits, dots and dashes, and no spaces; rename the file", file, longest)
	}
	return nil
}

// reread returns the file's present problem, if it has one.
func (f *Folder) reread(e *entry, path, name string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return fmt.Errorf("%s: this is not an ordinary file", path)
	}
	if e.problem == "" && e.isCurrent(info) {
		return nil
	}
	now := time.Now()
	data, err := read(path)
	if err != nil {
		return err
	}
	e.info, e.readAt = info, now
	if e.good != nil && bytes.Equal(data, e.data) {
		return nil
	}
	file, err := Parse(path, data)
	if err != nil {
		return err
	}
	file.Name, e.good, e.data = name, file, data
	f.log.Info("assignment loaded", "name", name)
	for _, warning := range file.Warnings {
		f.log.Warn(usertext.Escape(warning))
	}
	return nil
}

// isCurrent distrusts a recent time, because two quick edits can be given the same one.
func (e *entry) isCurrent(info fs.FileInfo) bool {
	return e.info != nil && os.SameFile(e.info, info) && e.info.Size() == info.Size() &&
		e.info.ModTime().Equal(info.ModTime()) && e.readAt.Sub(info.ModTime()) > 2*time.Second
}

// report logs a problem once.
func (f *Folder) report(e *entry, err error) {
	switch {
	case err == nil:
		e.problem = ""
	case err.Error() != e.problem:
		e.problem = err.Error()
		f.log.Warn("assignment skipped", "problem", usertext.Escape(e.problem), "last_good_version_stays", e.good != nil)
	}
}
