// Package submission sorts a course's download by student, and unpacks each one's work safely.
package submission

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/guessh/internal/usertext"
)

// Limits on a download.
const (
	MaxStudents = 10_000
	maxEntries  = 1_000_000
)

// An entry is one file of a download, or of a zip inside it.
type entry struct {
	path     string // with slashes
	isLink   bool   // or anything else that is no plain file
	modified time.Time
	open     func() (io.ReadCloser, error)
}

// A Download is everybody's work, still packed.
type Download struct {
	Submissions []*Submission
	// Strays are files that are nobody's.
	Strays []string
	io.Closer
}

// Open reads a zip or a folder, or one student's file. Paths in ignore, such as the results', are no part of it.
func Open(path string, ignore ...string) (*Download, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if name := filepath.Base(path); isOneStudents(name, info) {
		return OpenOne(path, ignore...)
	}
	var entries []entry
	d := &Download{Closer: io.NopCloser(nil)}
	if info.IsDir() {
		entries, err = listFolder(path, ignore)
	} else if archive, zipErr := zip.OpenReader(path); archive == nil {
		err = fmt.Errorf("%s is not a folder, or a zip that can be read (%w); download it again", path, zipErr)
	} else {
		d.Closer, entries = archive, listZip(&archive.Reader)
	}
	if err == nil && !info.IsDir() && slices.ContainsFunc(entries, isPartOfDocument) {
		err = fmt.Errorf("%s is a spreadsheet or a document, not students' work; a gradebook goes after --gradebook, as CSV", path)
	}
	if err == nil {
		d.sort(withoutWrappers(entries, !info.IsDir()))
	}
	switch {
	case err != nil:
	case len(d.Submissions) == 0:
		err = fmt.Errorf("%s has no submissions in it; it should hold a file or a folder for each student", path)
	case len(d.Submissions) > MaxStudents || len(entries) > maxEntries:
		err = fmt.Errorf("%s has more than %d students or %d files; split it", path, MaxStudents, maxEntries)
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// isOneStudents reports whether a path is one student's work: a learning system has named it so, or it is a file that is not a
// zip.
func isOneStudents(name string, info fs.FileInfo) bool {
	if info.IsDir() {
		r, fits := readByLayout(entry{path: name + "/"})
		return fits && r.file == ""
	}
	_, fits := readByLayout(entry{path: name})
	return fits || extension.MatchString(name) && !strings.EqualFold(filepath.Ext(name), ".zip") && !isStray(name, false)
}

// OpenOne takes a file or a folder for one student's work, and its name for theirs.
func OpenOne(path string, ignore ...string) (*Download, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	name := filepath.Base(path)
	entries := []entry{fileEntry(name, path)}
	entries[0].modified = info.ModTime()
	if info.IsDir() {
		entries, err = listFolder(path, ignore)
		for i := range entries {
			entries[i].path = name + "/" + entries[i].path
		}
	}
	d := &Download{Closer: io.NopCloser(nil)}
	d.sort(entries)
	if err != nil || len(d.Submissions) != 1 {
		return nil, cmp.Or(err, fmt.Errorf("%s has no student's work in it", path))
	}
	return d, nil
}

// isPartOfDocument reports whether an entry marks its zip as a document of Office or LibreOffice.
func isPartOfDocument(e entry) bool { return e.path == "[Content_Types].xml" || e.path == "mimetype" }

// One treats a source file, a zip or a folder as one student's work.
func One(path string) (*Submission, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	s := &Submission{Sender: Sender{Name: filepath.Base(path)}}
	s.entries = []entry{fileEntry(s.Name, path)}
	if info.IsDir() {
		s.entries, err = listFolder(path, nil)
	}
	return s, err
}

// FromFiles treats some contents, by their paths, as one student's work.
func FromFiles(files map[string]string) *Submission {
	s := &Submission{}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(files[path])), nil }
		s.entries = append(s.entries, entry{path: path, open: open})
	}
	return s
}

func fileEntry(name, path string) entry {
	return entry{path: name, open: func() (io.ReadCloser, error) { return os.Open(path) }}
}

func listFolder(root string, ignore []string) (entries []entry, err error) {
	var ignored []fs.FileInfo
	for _, path := range ignore {
		if info, err := os.Stat(path); err == nil {
			ignored = append(ignored, info)
		}
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, item fs.DirEntry, err error) error {
		if name == "." {
			return err
		}
		info, _ := item.Info()
		switch {
		case len(entries) > maxEntries:
			return fs.SkipAll
		case isClutter(name) || slices.ContainsFunc(ignored, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
			if item.IsDir() {
				return fs.SkipDir
			}
		case err != nil:
			entries = append(entries, entry{path: name + "/?", open: func() (io.ReadCloser, error) { return nil, err }})
		case item.IsDir():
			entries = append(entries, entry{path: name + "/"})
		default:
			e := fileEntry(name, filepath.Join(root, name))
			e.isLink = !item.Type().IsRegular()
			if info != nil {
				e.modified = info.ModTime()
			}
			entries = append(entries, e)
		}
		return nil
	})
	return entries, err
}

func listZip(archive *zip.Reader) (entries []entry) {
	for _, file := range archive.File {
		name := usertext.DecodeZipName(file.Name)
		name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
		if name != "" && !isClutter(name) {
			isLink := file.Mode().Type()&^fs.ModeDir != 0
			entries = append(entries, entry{path: name, isLink: isLink, modified: file.Modified, open: file.Open})
		}
	}
	return entries
}

var (
	systemsClutter = regexp.MustCompile(`^(__MACOSX|Thumbs\.db|desktop\.ini)$`)
	buildClutter   = regexp.MustCompile(`^(__pycache__|venv|(site|dist)-packages|target|CMakeFiles|cmake-build-.*)$`)
)

// isClutter is true of what systems, editors and build tools leave lying about.
func isClutter(name string) bool {
	for i, part := range strings.Split(strings.TrimSuffix(name, "/"), "/") {
		isHidden := strings.HasPrefix(part, ".") && part != ".." && part != "."
		if isHidden || systemsClutter.MatchString(part) || i > 0 && buildClutter.MatchString(part) {
			return true
		}
	}
	return false
}

func (e entry) isFolder() bool { return strings.HasSuffix(e.path, "/") }
