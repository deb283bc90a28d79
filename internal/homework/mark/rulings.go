package mark

import (
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/gradebook/sheet"
)

// A ruling is what the teacher has written about one piece of work.
type ruling struct {
	line, at int                // the line in the file, and the index among its rows; line is 0 if the work has no row yet
	points   map[string]float64 // by title; an empty cell has no entry
	owners   []int              // places in the gradebook's people
	comment  string
	held     string
	// workID and codes say which work and which doubts guessh showed in this copy of the file.
	workID string
	codes  []string
}

// isJudgement reports whether the teacher has said anything of the work itself.
func (r ruling) isJudgement() bool { return len(r.points) > 0 || r.comment != "" }

func (r ruling) isHeldFor(kind doubtKind) bool {
	return r.held != "" && slices.ContainsFunc(r.codes, func(code string) bool { return strings.HasPrefix(code, string(kind)) })
}

func (m *marking) readRulings(file *byHand) error {
	finder := newRowFinder(slices.Concat(m.rows, m.removed))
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
				fmt.Sprintf("line %d, %s, which fits no work", line, shown(student)))
			continue
		case r.IsRemoved && r.work == nil, r.isToRemove:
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
	r.comment, r.held = file.cell(at, assignment.CommentColumn), file.sheet.Cell(at, file.own[heldColumn])
	id := strings.Split(file.sheet.Cell(at, file.own[workIDColumn]), "-")
	r.workID, r.codes = id[0], id[1:]
	for _, column := range append(m.limitedColumns(), assignment.Criterion{Name: assignment.AdjustColumn}) {
		cell := file.cell(at, column.Name)
		if cell == "" {
			continue
		}
		points, isNumber := sheet.Number(cell)
		if !isNumber {
			return r, fmt.Errorf("%s is %s; write a number, or leave it empty", column.Name, shown(cell))
		}
		isOfOtherWorth := column.Name == assignment.InsteadColumn && (file.worth != column.Points || r.isHeldFor(ofWorth))
		if column.Name != assignment.AdjustColumn && (points < 0 || points > column.Points && !isOfOtherWorth) {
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
