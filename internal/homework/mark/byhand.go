package mark

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/usertext"
)

const byHandFile = "by-hand.csv"

// The columns that guessh fills in.
const newWorkColumn, workIDColumn = "new work", "work id"

// A ruling is what the teacher has written about one piece of work.
type ruling struct {
	line, at int                // the line in the file, and the index among its rows; line is 0 if the work has no row yet
	points   map[string]float64 // by title; an empty cell has no entry
	owners   []int              // places in the gradebook's people
	comment  string
	newWork  string // the name of any work that came after the judgement, until the teacher has looked at it
	workID   string // of the student's work when guessh last wrote this copy of the file
}

// isJudgement reports whether the teacher has said anything of the work itself.
func (r ruling) isJudgement() bool { return len(r.points) > 0 || r.comment != "" }

// A byHand is the teacher's file. We add rows and columns to it, and write only in our own columns.
type byHand struct {
	sheet   *sheet.Sheet
	header  int
	columns map[string]int // by title
	grown   bool
	unused  []string // the teacher's rows and columns that count for nothing
}

func (m *marking) byHandTitles() []string {
	titles := []string{assignment.StudentColumn, assignment.IDColumn}
	for _, criterion := range m.ByHand {
		titles = append(titles, criterion.Name)
	}
	return append(titles, assignment.AdjustColumn, assignment.InsteadColumn, assignment.BelongsToColumn, assignment.CommentColumn,
		m.ownTitle(newWorkColumn), m.ownTitle(workIDColumn))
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
	file := &byHand{sheet: sheet.New(m.byHandTitles()...), grown: true}
	data, err := usertext.ReadFile(path, sheet.MaxSize)
	if err == nil {
		file.grown = false
		file.sheet, err = sheet.Read(data)
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = file.findColumns(m.byHandTitles())
	}
	if err == nil {
		err = m.readRulings(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// findColumns finds the row of titles and each title's column, and adds those that the file lacks.
func (b *byHand) findColumns(titles []string) error {
	keysIn := func(row int) (keys []string) {
		for column := range b.sheet.Rows[row] {
			keys = append(keys, cellKey(b.sheet.Cell(row, column)))
		}
		return keys
	}
	for b.header < len(b.sheet.Rows) && !slices.Contains(keysIn(b.header), assignment.StudentColumn) {
		b.header++
	}
	if b.header == len(b.sheet.Rows) {
		return errors.New("it has no line of titles, such as student and id; put that back, or remove the file to start afresh")
	}
	keys := keysIn(b.header)
	for row, cells := range b.sheet.Rows {
		if len(cells) > len(keys) && row > b.header {
			return fmt.Errorf("line %d has more cells than there are titles; put quotes around a cell with a comma in it", b.sheet.Lines[row])
		}
	}
	b.columns = map[string]int{}
	for _, title := range titles {
		column := slices.Index(keys, cellKey(title))
		if column < 0 {
			column = len(b.sheet.Rows[b.header])
			b.sheet.Set(b.header, column, title)
			b.grown = true
		} else {
			keys[column] = ""
		}
		if slices.Contains(keys, cellKey(title)) {
			return fmt.Errorf("line %d has the title %q twice; keep one", b.sheet.Lines[b.header], title)
		}
		b.columns[title] = column
	}
	for _, key := range keys {
		if key != "" {
			b.unused = append(b.unused, "the column "+shown(key))
		}
	}
	return nil
}

func (b *byHand) cell(row int, title string) string { return b.sheet.Cell(row, b.columns[title]) }

func (b *byHand) set(row int, title, value string) {
	b.sheet.Set(row, b.columns[title], value)
	b.grown = true
}

// cellKey is the same for a cell before and after a spreadsheet has had it.
func cellKey(cell string) string {
	cell, _ = sheet.ID(cell) // a number that has been rounded matches no student
	return sheet.WithoutLeadingZeros(usertext.NameKey(cell))
}

func shown(text string) string { return `"` + usertext.Escape(usertext.Cut(text, 40)) + `"` }

func (m *marking) readRulings(file *byHand) error {
	var absent []*row
	for _, e := range m.absent {
		absent = append(absent, &row{entry: e})
	}
	finder := newRowFinder(slices.Concat(m.rows, absent))
	ownerLines := map[int]int{}
	for _, r := range m.rows {
		r.ruling = ruling{}
	}
	for at := range file.sheet.Rows {
		if at == file.header || len(file.sheet.FilledCells(at)) == 0 {
			continue
		}
		line := file.sheet.Lines[at]
		student := file.cell(at, assignment.StudentColumn)
		r, err := finder.find(student, file.cell(at, assignment.IDColumn))
		switch {
		case err != nil:
			return fmt.Errorf("line %d has %w", line, err)
		case r == nil:
			file.unused = append(file.unused,
				fmt.Sprintf("line %d, %s, which fits no work in this download", line, shown(student)))
			continue
		case r.feedbackFile == "": // the row is for work of an earlier download
			continue
		case r.ruling.line > 0:
			return fmt.Errorf("lines %d and %d are both for %s; keep one", r.ruling.line, line, r.label())
		}
		r.ruling, err = m.readRuling(file, at)
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		for _, owner := range r.ruling.owners {
			if earlier := ownerLines[owner]; earlier > 0 {
				return fmt.Errorf("lines %d and %d both belong to %s; keep one", earlier, line, m.Book.People[owner].Label())
			}
			ownerLines[owner] = line
		}
	}
	return nil
}

func (m *marking) readRuling(file *byHand, at int) (ruling, error) {
	r := ruling{line: file.sheet.Lines[at], points: map[string]float64{}, at: at}
	r.comment, r.newWork = file.cell(at, assignment.CommentColumn), file.cell(at, m.ownTitle(newWorkColumn))
	r.workID = file.cell(at, m.ownTitle(workIDColumn))
	limited := append(slices.Clip(m.ByHand), assignment.Criterion{Name: assignment.InsteadColumn, Points: m.checksOutOf()})
	for _, column := range append(limited, assignment.Criterion{Name: assignment.AdjustColumn}) {
		cell := file.cell(at, column.Name)
		if cell == "" {
			continue
		}
		points, isNumber := sheet.Number(cell)
		if !isNumber {
			return r, fmt.Errorf("%s is %s; write a number, or leave it empty", column.Name, shown(cell))
		}
		if column.Name != assignment.AdjustColumn && (points < 0 || points > column.Points) {
			return r, fmt.Errorf("%s is %s; it must be from 0 to %s", column.Name, cell, rubric.Points(column.Points))
		}
		r.points[column.Name] = points
	}
	for typed := range strings.SplitSeq(file.cell(at, assignment.BelongsToColumn), ";") {
		if m.Book == nil || strings.TrimSpace(typed) == "" {
			continue
		}
		owner, err := m.Book.Find(strings.TrimSpace(typed))
		if err != nil {
			return r, fmt.Errorf("%s: %w; write an id, a login or a name, or two of them", assignment.BelongsToColumn, err)
		}
		if !slices.Contains(r.owners, owner) {
			r.owners = append(r.owners, owner)
		}
	}
	return r, nil
}

// addRows gives each new piece of work a row in the file.
func (m *marking) addRows(file *byHand) {
	for _, r := range m.rows {
		if r.ruling.line > 0 {
			continue
		}
		cells := make([]string, len(file.sheet.Rows[file.header]))
		cells[file.columns[assignment.StudentColumn]] = sheet.KeptWhole(r.nameCell())
		cells[file.columns[assignment.IDColumn]] = sheet.KeptWhole(r.ID)
		r.ruling.at = len(file.sheet.Rows)
		file.sheet.Rows = append(file.sheet.Rows, cells)
		file.grown = true
	}
}

// writeByHand leaves the file alone if there is nothing to add.
func (m *marking) writeByHand(file *byHand) error {
	if !file.grown {
		return nil
	}
	return m.folder.replace(byHandFile, file.sheet.Bytes())
}
