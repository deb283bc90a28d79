package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/usertext"
)

const knownTitles = "a first line of titles that guessh knows: name, or first name and last name; and id, username or email"

// readPeople takes each row for a person, or leaves it out. It fails on a row that could be either.
func (b *Book) readPeople() error {
	byID := map[string]Person{}
	for row := range b.sheet.Rows {
		cells := b.sheet.FilledCells(row)
		if len(cells) == 0 || row == b.header {
			continue
		}
		if b.holdsNobody(row, cells) {
			b.leftOut = append(b.leftOut, row)
			continue
		}
		line := b.sheet.Lines[row]
		p, err := b.readPerson(row, cells)
		if err != nil {
			return fmt.Errorf("line %d has %w", line, err)
		}
		p.Name = strings.Join(strings.Fields(p.Name), " ")
		earlier, isListed := byID[p.ID]
		if isListed && p.ID != "" && earlier.Name == p.Name { // as a student in two sections is
			b.leftOut = append(b.leftOut, row)
			continue
		} else if isListed && p.ID != "" {
			return fmt.Errorf("lines %d and %d have the same id, %s; remove one", earlier.Line, line,
				usertext.Escape(usertext.Cut(p.ID, 40)))
		}
		p.Line, p.row = line, row
		b.People, byID[p.ID] = append(b.People, p), p
	}
	return nil
}

// holdsNobody is true of headings, comments, the titles again, and a system's own rows, such as Points Possible.
func (b *Book) holdsNobody(row int, cells []string) bool {
	switch {
	case row < b.header, strings.HasPrefix(cells[0], "```"): // as around a list that is copied from a chat
		return true
	case b.header >= 0 && slices.Equal(cells, b.sheet.FilledCells(b.header)):
		return true
	case b.system == Canvas:
		return b.sheet.Cell(row, b.idColumn) == ""
	case b.system == Moodle:
		return !participant.MatchString(b.sheet.Cell(row, b.idColumn))
	default: // Brightspace's ids begin with # too
		return strings.HasPrefix(cells[0], "#") && (b.header < 0 || len(cells) == 1 || strings.HasPrefix(cells[0], "# "))
	}
}

// readPerson reads one row. Its error is worded to follow "line 3 has".
func (b *Book) readPerson(row int, cells []string) (p Person, err error) {
	if b.header < 0 || len(b.sheet.FilledCells(b.header)) == 1 && b.idColumn < 0 {
		return readListed(cells)
	}
	p.ID, err = sheet.ID(strings.TrimPrefix(b.sheet.Cell(row, b.idColumn), "#"))
	if err != nil {
		return p, fmt.Errorf("%w; use the file as it was exported", err)
	}
	for _, cell := range b.cellsOf(row, id) {
		if other, err := sheet.ID(strings.TrimPrefix(cell, "#")); err == nil {
			p.otherIDs = append(p.otherIDs, other)
		}
	}
	for _, cell := range b.cellsOf(row, login) {
		p.logins = append(p.logins, strings.TrimPrefix(cell, "#"))
	}
	p.group = b.cellOf(row, group)
	p.Name = b.nameIn(row)
	if b.system == Moodle {
		b.readParticipant(row, &p)
	}
	if p.Name == "" && slices.Contains(b.roles, login) { // GitHub and Brightspace need not give one
		p.Name, p.isNameless = p.ID, true
		if sheet.IsDigits(p.ID) && len(p.logins) > 0 {
			p.Name = p.logins[0]
		}
	}
	switch {
	case p.Name != "":
		return p, nil
	case slices.ContainsFunc(b.roles, role.isName):
		return p, errors.New("no name; add one, or remove the line")
	default:
		return p, errors.New("no name; the file needs " + knownTitles)
	}
}

// cellsOf returns those of a row's cells with a role that are not empty.
func (b *Book) cellsOf(row int, wanted role) (cells []string) {
	for _, column := range b.columnsOf(wanted) {
		if cell := b.sheet.Cell(row, column); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (b *Book) cellOf(row int, wanted role) string { return cmp.Or(b.cellsOf(row, wanted)...) }

// nameIn joins the parts of a name. Beside only one part, a column called Name may be the other part.
func (b *Book) nameIn(row int) string {
	whole, first, last := b.cellOf(row, wholeName), b.cellOf(row, firstName), b.cellOf(row, lastName)
	switch {
	case first != "" && last != "":
		return first + " " + last
	case strings.Contains(" "+spaced(whole)+" ", " "+spaced(first+last)+" "):
		return whole
	default:
		return strings.TrimSpace(first + " " + whole + " " + last)
	}
}

// readListed takes a line that is a name, perhaps with a number beside it.
func readListed(cells []string) (Person, error) {
	switch {
	case len(cells) == 2 && sheet.IsDigits(cells[1]):
		return Person{Name: cells[0], ID: cells[1]}, nil
	case len(cells) == 2 && sheet.IsDigits(cells[0]):
		return Person{Name: cells[1], ID: cells[0]}, nil
	case len(cells) > 2 || len(cells) == 2 && strings.ContainsAny(cells[1], "@0123456789"):
		return Person{}, errors.New("several columns, and it is not clear which is the name; add " + knownTitles)
	default:
		return Person{Name: strings.Join(cells, ", ")}, nil // Lovelace, Ada
	}
}
