package mark

import (
	"archive/zip"
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/submission"
	"example.com/guessh/internal/sshtest"
)

// A desk does all that mark does but play: each piece of work is a file that holds its score, out of 10.
type desk struct {
	*testing.T
	out       string
	work      map[string]string // by path in the download
	book      string
	column    string
	overwrite bool
	byHand    []assignment.Criterion
}

func newDesk(t *testing.T, book string, pathsAndScores ...string) *desk {
	d := &desk{T: t, out: t.TempDir(), book: book, work: map[string]string{}}
	for pair := range slices.Chunk(pathsAndScores, 2) {
		d.work[pair[0]] = pair[1]
	}
	return d
}

func (d *desk) download() *submission.Download {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for path, score := range d.work {
		sshtest.Check(d, addToZip(archive, path, []byte(score)))
	}
	sshtest.Check(d, archive.Close())
	path := filepath.Join(d.TempDir(), "all.zip")
	sshtest.Check(d, os.WriteFile(path, packed.Bytes(), 0o600))
	download, err := submission.Open(path)
	sshtest.Check(d, err)
	return download
}

func (d *desk) resultOf(r *row) Result {
	folder := d.TempDir()
	unpacked, err := r.Unpack(folder)
	sshtest.Check(d, err)
	if len(unpacked.Files) != 1 {
		return Result{NoScoreReason: "there is not one program"}
	}
	content, err := os.ReadFile(filepath.Join(folder, unpacked.Files[0]))
	sshtest.Check(d, err)
	score, known := sheet.Number(string(content))
	if !known {
		return Result{NoScoreReason: string(content)}
	}
	return Result{Report: &check.Report{Score: score, MaxScore: 10}}
}

func (d *desk) try() (summary string, err error) {
	m := &marking{rubric: []rubric.Item{{Name: "runs", Points: 10}}}
	m.Config = Config{Job: Job{Assignment: game.Range.Assignment()}, Out: d.out, ByHand: d.byHand, Overwrite: d.overwrite}
	if d.book != "" {
		m.Book, err = gradebook.Read([]byte(d.book))
		sshtest.Check(d, err)
		m.Column, err = m.Book.Column(d.column)
		if err != nil {
			return "", err
		}
	}
	m.Download = d.download()
	defer func() { _ = m.Download.Close() }()
	m.rows = rowsFor(m.Download.Submissions)
	for _, r := range m.rows {
		r.done, r.result = true, d.resultOf(r)
	}
	m.folder, err = openFolder(d.out)
	sshtest.Check(d, err)
	defer m.folder.close()
	return m.writeAll()
}

// mark fails the test unless the screen says each thing.
func (d *desk) mark(said ...string) string {
	d.Helper()
	summary, err := d.try()
	sshtest.Check(d, err)
	d.wantIn(summary, said...)
	return summary
}

func (d *desk) wantIn(text string, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			d.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func (d *desk) read(name string) string {
	d.Helper()
	data, err := os.ReadFile(filepath.Join(d.out, name))
	sshtest.Check(d, err)
	return strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n")
}

func (d *desk) write(name, text string) {
	sshtest.Check(d, os.WriteFile(filepath.Join(d.out, name), []byte(text), 0o600))
}

func (d *desk) table(name string) *sheet.Sheet {
	table, err := sheet.Read([]byte(d.read(name)))
	sshtest.Check(d, err)
	return table
}

// wantColumn compares a column's cells, with _ for an empty one.
func (d *desk) wantColumn(file, title, want string) {
	d.Helper()
	table := d.table(file)
	column := slices.IndexFunc(table.Rows[0], func(cell string) bool { return strings.HasPrefix(cell, title) })
	var cells []string
	for row := 1; row < len(table.Rows); row++ {
		cells = append(cells, cmp.Or(table.Cell(row, column), "_"))
	}
	if got := strings.Join(cells, " "); got != want || column < 0 {
		d.Errorf("%s has under %s: %s\nwant: %s", file, title, got, want)
	}
}

func (d *desk) zipped() map[string]string {
	archive, err := zip.OpenReader(filepath.Join(d.out, feedbackZip))
	sshtest.Check(d, err)
	defer func() { _ = archive.Close() }()
	files := map[string]string{}
	for _, file := range archive.File {
		content, err := file.Open()
		sshtest.Check(d, err)
		var text bytes.Buffer
		_, err = text.ReadFrom(content)
		sshtest.Check(d, err)
		files[file.Name] = text.String()
	}
	return files
}
