package mark

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/usertext"
)

const byHandFile = "by-hand.csv"

// The columns that guessh fills in.
const (
	nameColumn   = "real name"
	lateColumn   = "handed in"
	scoreColumn  = "checks gave"
	failedColumn = "checks failed"
	heldColumn   = "held"
	workIDColumn = "work id"
)

// maximumInTitle ends the title of a column for points, as in "style (of 5)".
var maximumInTitle = regexp.MustCompile(`\s*\(of ([\d.]+)\)$`)

// A byHand is the teacher's file. We add rows and columns to it, and write only in our own columns.
type byHand struct {
	sheet         *sheet.Sheet
	header        int
	own, teachers map[string]int // the columns, by name
	worth         float64        // that this copy was written under
	isChanged     bool
	unused        []string // the teacher's rows and columns that count for nothing
}

// A byHandColumn has a name, and a title that may say more.
type byHandColumn struct {
	name, title string
	isOwn       bool
}

func (m *marking) byHandColumns() (columns []byHandColumn) {
	teachers := func(names ...string) {
		for _, name := range names {
			columns = append(columns, byHandColumn{name: name, title: name})
		}
	}
	own := func(names ...string) {
		for _, name := range names {
			columns = append(columns, byHandColumn{name, m.ownTitle(name), true})
		}
	}
	teachers(assignment.StudentColumn, assignment.IDColumn)
	own(nameColumn, lateColumn, scoreColumn, failedColumn, heldColumn)
	for _, c := range m.limitedColumns() {
		columns = append(columns, byHandColumn{name: c.Name, title: c.Name + " (of " + rubric.Points(c.Points) + ")"})
	}
	teachers(assignment.AdjustColumn, assignment.BelongsToColumn, assignment.CommentColumn)
	own(workIDColumn)
	return columns
}

// limitedColumns are those for points up to a maximum.
func (m *marking) limitedColumns() []assignment.Criterion {
	return append(slices.Clip(m.ByHand), assignment.Criterion{Name: assignment.InsteadColumn, Points: m.checksOutOf()})
}

// ownTitle is the title of one of our own columns. It takes another if points by hand have that name.
func (m *marking) ownTitle(title string) string {
	if slices.ContainsFunc(m.ByHand, func(c assignment.Criterion) bool { return usertext.NameKey(c.Name) == title }) {
		return title + " (guessh)"
	}
	return title
}

// readByHand gives each row its ruling. An error names the line.
func (m *marking) readByHand() (*byHand, error) {
	path := filepath.Join(m.Out, byHandFile)
	file := &byHand{sheet: sheet.New(assignment.StudentColumn), worth: cmp.Or(m.record.Worth, m.checksOutOf())}
	data, err := usertext.ReadFile(path, sheet.MaxSize)
	if err == nil {
		file.sheet, err = sheet.Read(data)
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = file.findHeader()
	}
	if err == nil {
		m.renameNewWork(file)
		err = file.findColumns(m.byHandColumns())
	}
	if err == nil {
		err = m.readRulings(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func titleKey(title string) string { return cellKey(maximumInTitle.ReplaceAllString(title, "")) }

func (b *byHand) keysIn(row int) (keys []string) {
	for column := range b.sheet.Rows[row] {
		keys = append(keys, titleKey(b.sheet.Cell(row, column)))
	}
	return keys
}

func (b *byHand) findHeader() error {
	for b.header < len(b.sheet.Rows) && !slices.Contains(b.keysIn(b.header), assignment.StudentColumn) {
		b.header++
	}
	if b.header == len(b.sheet.Rows) {
		return errors.New("it has no line of titles, such as student and id; put that back, or remove the file to start afresh")
	}
	for row, cells := range b.sheet.Rows {
		if len(cells) > len(b.sheet.Rows[b.header]) && row > b.header {
			return fmt.Errorf("line %d has more cells than there are titles; put quotes around a cell with a comma in it", b.sheet.Lines[row])
		}
	}
	return nil
}

// findColumns finds each column, adds those that the file lacks, and gives the titles today's maxima.
func (b *byHand) findColumns(columns []byHandColumn) error {
	keys := b.keysIn(b.header)
	b.own, b.teachers = map[string]int{}, map[string]int{}
	for _, c := range columns {
		at := slices.Index(keys, titleKey(c.title))
		if at < 0 {
			at = len(b.sheet.Rows[b.header])
		} else {
			keys[at] = ""
		}
		if slices.Contains(keys, titleKey(c.title)) {
			return fmt.Errorf("line %d has the title %q twice; keep one", b.sheet.Lines[b.header], c.name)
		}
		if found := maximumInTitle.FindStringSubmatch(b.sheet.Cell(b.header, at)); found != nil &&
			c.name == assignment.InsteadColumn {
			b.worth, _ = sheet.Number(found[1])
		}
		b.setCell(b.header, at, c.title)
		if c.isOwn {
			b.own[c.name] = at
		} else {
			b.teachers[c.name] = at
		}
	}
	for _, key := range keys {
		if key != "" {
			b.unused = append(b.unused, "the column "+shown(key))
		}
	}
	return nil
}

func (b *byHand) cell(row int, name string) string { return b.sheet.Cell(row, b.teachers[name]) }

// set fills in one of our own columns.
func (b *byHand) set(row int, name, value string) { b.setCell(row, b.own[name], value) }

func (b *byHand) setCell(row, column int, value string) {
	if b.sheet.Cell(row, column) != value {
		b.sheet.Set(row, column, value)
		b.isChanged = true
	}
}

// cellKey is the same for a cell before and after a spreadsheet has had it.
func cellKey(cell string) string {
	cell, _ = sheet.ID(cell) // a number that has been rounded matches no student
	return sheet.WithoutLeadingZeros(usertext.NameKey(cell))
}

func shown(text string) string { return `"` + usertext.Escape(usertext.Cut(text, 40)) + `"` }

// writeByHand gives each student a row, holds those in doubt, and shows what the teacher needs in order to decide.
// It leaves the file alone if nothing in it changes.
func (m *marking) writeByHand(file *byHand) error {
	for _, r := range m.rows {
		if r.ruling.line == 0 {
			r.ruling.at = len(file.sheet.Rows)
			file.sheet.Rows = append(file.sheet.Rows, make([]string, len(file.sheet.Rows[file.header])))
			file.setCell(r.ruling.at, file.teachers[assignment.StudentColumn], sheet.KeptWhole(nameCell(r.Name)))
			file.setCell(r.ruling.at, file.teachers[assignment.IDColumn], sheet.KeptWhole(r.ID))
		}
		m.hold(r, file)
		m.describe(r, file)
	}
	if !file.isChanged {
		return nil
	}
	return m.folder.replace(byHandFile, file.sheet.Bytes())
}

func (m *marking) describe(r *row, file *byHand) {
	var names []string
	for _, p := range r.owners {
		names = append(names, p.Name)
	}
	late, score := "", "no score"
	if r.Late {
		late = "late"
	}
	if points, known := r.checksScore(); known {
		score = outOf(points, m.checksOutOf())
	}
	if m.Book != nil {
		file.set(r.ruling.at, nameColumn, nameCell(strings.Join(names, "; ")))
	}
	file.set(r.ruling.at, lateColumn, late)
	file.set(r.ruling.at, scoreColumn, score)
	file.set(r.ruling.at, failedColumn, strings.Join(r.checksWith(check.Failed), " "))
}
