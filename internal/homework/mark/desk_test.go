package mark

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/submission"
	"example.com/guessh/internal/sshtest"
)

// A desk does all that mark does but play: each piece of work is a file that holds its score, out of 10.
type desk struct {
	*testing.T
	out            string
	work           map[string]string // by path in the download
	book           string
	column         string
	overwrite, add bool
	killedAt       int // the first change of a file that does not happen, counted from 1
	byHand         []assignment.Criterion
	remove         []string
	filled         string  // the whole gradebook, as the last upload would leave it
	isStopped      bool    // by Ctrl-C, before the download is played
	penalty        float64 // a change to the assignment, which costs every program this much
}

func newDesk(t *testing.T, book string, pathsAndScores ...string) *desk {
	d := &desk{T: t, out: t.TempDir(), book: book, work: map[string]string{}}
	for pair := range slices.Chunk(pathsAndScores, 2) {
		d.work[pair[0]] = pair[1]
	}
	return d
}

func (d *desk) download() *submission.Download {
	if len(d.work) == 0 {
		return &submission.Download{Closer: io.NopCloser(nil)}
	}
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

// deskRubric can make any score up to 10 in steps of 0.05.
var deskRubric = []rubric.Item{
	{Name: "a", Cost: 3.65}, {Name: "b", Cost: 3.2}, {Name: "c", Cost: 1.6}, {Name: "d", Cost: 0.8},
	{Name: "e", Cost: 0.4}, {Name: "f", Cost: 0.2}, {Name: rubric.Tries, Cost: 0.1}, {Name: rubric.Text, Cost: 0.05},
}

// play stands in for playOne.
func (d *desk) play(m *marking, r *row) {
	work := m.workToPlay(r)
	if work == nil {
		m.takeWithoutSource(r)
		return
	}
	folder := d.TempDir()
	unpacked, err := work.Unpack(folder)
	sshtest.Check(d, err)
	r.GameKey, r.ResultKey = m.gameKey(), m.resultKey(r.Digest)
	if !m.reuse(r) {
		m.take(r, d.resultOf(folder, unpacked))
	}
}

func (d *desk) resultOf(folder string, unpacked submission.Unpacked) Result {
	if len(unpacked.Files) != 1 {
		return Result{NoScoreReason: "there is not one program"}
	}
	content, err := os.ReadFile(filepath.Join(folder, unpacked.Files[0]))
	sshtest.Check(d, err)
	score, known := sheet.Number(strings.TrimSpace(string(content)))
	if !known {
		return Result{NoScoreReason: string(content)}
	}
	score = max(0, score-d.penalty)
	report := &check.Report{}
	for _, item := range deskRubric {
		c := check.Check{Name: item.Name, Status: check.Passed}
		if score >= item.Cost {
			score = rubric.Rounded(score - item.Cost)
		} else {
			c.Status, c.Advice = check.Failed, "Mend it."
		}
		report.Checks = append(report.Checks, c)
	}
	return Result{Report: report}
}

func (d *desk) try() (summary string, err error) {
	m := &marking{rubric: rubric.Scheme{Items: deskRubric, Worth: 10, IsOwn: true}}
	m.Config = Config{
		Job: Job{Assignment: game.Range.Assignment()}, Download: d.download(), Add: d.add, Planner: &build.Planner{},
		Out: d.out, ByHand: d.byHand, Column: d.column, Overwrite: d.overwrite, Remove: d.remove,
	}
	if !givesMaximum.MatchString(d.book) {
		m.OutOf = 10
	}
	if d.penalty > 0 {
		changed := *m.Job.Assignment
		changed.Title = fmt.Sprint("Harder by ", d.penalty)
		m.Job.Assignment = &changed
	}
	defer func() { _ = m.Download.Close() }()
	if d.book != "" {
		m.Book, err = gradebook.Read([]byte(d.book))
		sshtest.Check(d, err)
	}
	m.folder, err = openFolder(d.out)
	sshtest.Check(d, err)
	defer m.folder.close()
	renames := 0
	m.folder.rename = func(from, to string) error {
		renames++
		if d.killedAt > 0 && renames >= d.killedAt {
			return errKilled
		}
		return m.folder.root.Rename(from, to)
	}
	if err := m.begin(); err != nil {
		return "", err
	}
	for _, r := range m.undone() {
		if r.work == nil || !d.isStopped {
			d.play(m, r)
		}
	}
	if len(m.undone()) > 0 {
		return m.keepFinished()
	}
	summary, err = m.writeAll()
	if m.Book != nil {
		d.filled = string(m.Book.Bytes())
	}
	return summary, err
}

var givesMaximum = regexp.MustCompile(`Points Possible|Maximum|Bestwertung|maximale|Total Pts|MaxPoints`)

// filledBook is no file. Reading it gives the desk's filled gradebook.
const filledBook = "the gradebook"

// edit changes a student's cell in by-hand.csv, or with no student everybody's.
func (d *desk) edit(student, title, value string) {
	table := d.table(byHandFile)
	column := slices.IndexFunc(table.Rows[0], func(cell string) bool { return strings.HasPrefix(cell, title) })
	for at := 1; at < len(table.Rows); at++ {
		if student == "" || table.Cell(at, 0) == student {
			table.Set(at, column, value)
		}
	}
	d.write(byHandFile, string(table.Bytes()))
}

var errKilled = errors.New("killed")

// mark fails the test unless the screen says each thing.
func (d *desk) mark(said ...string) string {
	d.Helper()
	summary, err := d.try()
	sshtest.Check(d, err)
	d.wantIn(summary, said...)
	return summary
}

// markAndRead accepts every hold. It fails the test unless the screen or the page for reading says each thing.
func (d *desk) markAndRead(said ...string) {
	d.Helper()
	first := d.mark()
	d.edit("", heldColumn, "")
	d.wantIn(first+d.mark()+html.UnescapeString(d.read(pageFile)), said...)
}

func (d *desk) wantIn(text string, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) && !strings.Contains(strings.Join(strings.Fields(text), " "), part) {
			d.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func (d *desk) read(name string) string {
	d.Helper()
	if name == filledBook {
		return d.filled
	}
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

// wantColumn compares the first line of a column's cells, with _ for an empty one.
func (d *desk) wantColumn(file, title, want string) {
	d.Helper()
	table := d.table(file)
	column := slices.IndexFunc(table.Rows[0], func(cell string) bool { return strings.HasPrefix(cell, title) })
	var cells []string
	for row := 1; row < len(table.Rows); row++ {
		firstLine, _, _ := strings.Cut(table.Cell(row, column), "<br>")
		cells = append(cells, cmp.Or(firstLine, "_"))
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
