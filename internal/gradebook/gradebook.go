// Package gradebook finds the people in a Canvas gradebook, a Moodle worksheet or a list of names, and fills in marks.
package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/guessh/internal/names"
	"example.com/guessh/internal/safetext"
	"example.com/guessh/internal/sheet"
)

// A Kind is where a file came from.
type Kind int

// The kinds.
const (
	List Kind = iota
	Canvas
	Moodle
)

// A Person is one student's row.
type Person struct {
	Name string
	ID   string // as the download of submissions has it; may be empty
	Line int

	logins []string
	row    int
}

// A Book is a sheet with people in it.
type Book struct {
	Kind   Kind
	People []Person

	sheet  *sheet.Sheet
	header int              // -1 for a list with none
	titles map[int][]string // titleKeys by row, since every student's row looks its columns up
}

// Read works out what kind of file it is.
func Read(data []byte) (*Book, error) {
	s, err := sheet.Read(data)
	if err != nil {
		return nil, err
	}
	b := &Book{sheet: s, titles: map[int][]string{}}
	if !b.readCanvas() && !b.readMoodle() {
		err = b.readList()
	}
	if err == nil && len(b.People) == 0 {
		err = errors.New("it has no students in it; export it again, as CSV")
	}
	return b, cmp.Or(err, b.refuseDamagedIDs())
}

func (b *Book) cell(row, column int) string {
	if row < 0 || column < 0 || column >= len(b.sheet.Rows[row]) {
		return ""
	}
	return strings.TrimFunc(b.sheet.Rows[row][column], func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' })
}

func titleKey(title string) string {
	return strings.NewReplacer(" ", "", "_", "", "-", "").Replace(names.Key(title))
}

func (b *Book) titleKeys(row int) []string {
	if row >= 0 && b.titles[row] == nil {
		for i := range b.sheet.Rows[row] {
			b.titles[row] = append(b.titles[row], titleKey(b.cell(row, i)))
		}
	}
	return b.titles[row]
}

// column finds the first of the titles that a row has, or returns -1.
func (b *Book) column(row int, titles ...string) int {
	for _, title := range titles {
		if i := slices.Index(b.titleKeys(row), titleKey(title)); i >= 0 {
			return i
		}
	}
	return -1
}

// findHeader looks past titles and notes at the top.
func (b *Book) findHeader(isHeader func(row int) bool) bool {
	for b.header = range min(len(b.sheet.Rows), 30) {
		if isHeader(b.header) {
			return true
		}
	}
	b.header = -1
	return false
}

func (b *Book) add(row int, name, id string) {
	p := Person{Name: strings.Join(strings.Fields(name), " "), ID: id, Line: b.sheet.Lines[row], row: row}
	for _, title := range []string{"SIS Login ID", "Email address", "Email", "Username", "Login", "GitHub username"} {
		if login, _, _ := strings.Cut(b.cell(row, b.column(b.header, title)), "@"); login != "" {
			p.logins = append(p.logins, login)
		}
	}
	b.People = append(b.People, p)
}

// nameIn joins first and last names that have columns of their own.
func (b *Book) nameIn(row int) string {
	if whole := b.column(b.header, "Student", "Full name", "Name", "Student name"); whole >= 0 && b.column(b.header, "First name") < 0 {
		return b.cell(row, whole)
	}
	return strings.TrimSpace(b.cell(row, b.column(b.header, "First name", "Given name")) + " " + b.cell(row, b.column(b.header, "Last name", "Surname", "Family name", "Name")))
}

func (b *Book) readCanvas() bool {
	if !b.findHeader(func(row int) bool {
		return b.column(row, "ID") >= 0 && b.column(row, "SIS User ID", "SIS Login ID", "Section") >= 0 && b.column(row, "Student", "Last name") >= 0
	}) {
		return false
	}
	b.Kind = Canvas
	for row := b.header + 1; row < len(b.sheet.Rows); row++ {
		if id := plainID(b.cell(row, b.column(b.header, "ID"))); id != "" && !strings.EqualFold(id, "ID") { // the rows of points and policies have none
			b.add(row, b.nameIn(row), id)
		}
	}
	return true
}

// readMoodle goes by the look of the first student's identifier, since the titles are in the site's language.
func (b *Book) readMoodle() bool {
	identifier, column := regexp.MustCompile(`^\pL[\pL\pM\s\p{Zs}/:*()_.-]*(\d+)$`), 0
	if !b.findHeader(func(row int) bool {
		column = b.column(row, "Identifier")
		return column >= 0 && b.column(row, "Grade") >= 0
	}) &&
		!b.findHeader(func(row int) bool {
			next := b.nextFilledRow(row)
			column = slices.IndexFunc(b.sheet.Rows[row], func(cell string) bool { return strings.TrimSpace(cell) != "" })
			return len(b.sheet.Rows[row]) >= 6 && b.cell(row, column+4) != "" && next >= 0 && identifier.MatchString(b.cell(next, column)) && !identifier.MatchString(b.cell(row, column)) &&
				b.column(row, "Name", "Student", "First name") < 0
		}) {
		return false
	}
	b.Kind = Moodle
	name := b.column(b.header, "Full name")
	if name < 0 && b.column(b.header, "Identifier") < 0 {
		name = column + 1
	}
	for row := b.header + 1; row < len(b.sheet.Rows); row++ {
		if found := identifier.FindStringSubmatch(b.cell(row, column)); found != nil {
			b.add(row, cmp.Or(b.cell(row, name), found[0]), found[1]) // blind marking has no names
		}
	}
	return true
}

func (b *Book) nextFilledRow(after int) int {
	for row := after + 1; row < len(b.sheet.Rows); row++ {
		if len(b.filledCells(row)) > 0 {
			return row
		}
	}
	return -1
}

func (b *Book) filledCells(row int) (cells []string) {
	for column := range b.sheet.Rows[row] {
		if cell := b.cell(row, column); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// readList takes a table with a column of names, or one name on each line.
func (b *Book) readList() error {
	hasHeader := b.findHeader(func(row int) bool {
		return b.column(row, "Name", "Full name", "Student", "Student name", "First name", "Given name") >= 0
	})
	isTable := hasHeader && len(b.filledCells(b.header)) > 1
	for row := b.header + 1; row < len(b.sheet.Rows); row++ {
		cells := b.filledCells(row)
		switch isNumber := func(cell string) bool { return strings.Trim(cell, "0123456789") == "" }; {
		case len(cells) == 0 || strings.HasPrefix(cells[0], "#") || hasHeader && slices.Equal(cells, b.filledCells(b.header)):
		case isTable && b.nameIn(row) != "":
			b.add(row, b.nameIn(row), plainID(b.cell(row, b.column(b.header, "ID", "Student ID", "ID number", "Student number", "Identifier"))))
		case isTable:
			return fmt.Errorf("line %d has no name; add one, or remove the line", b.sheet.Lines[row])
		case len(cells) == 2 && isNumber(cells[1]):
			b.add(row, cells[0], cells[1])
		case len(cells) == 2 && isNumber(cells[0]):
			b.add(row, cells[1], cells[0])
		case len(cells) > 2 || len(cells) == 2 && strings.ContainsAny(cells[1], "@0123456789"):
			return fmt.Errorf("line %d has several columns, and it is not clear which is the name; add a first line with titles, such as name,id", b.sheet.Lines[row])
		default:
			b.add(row, strings.Join(cells, ", "), "") // Lovelace, Ada
		}
	}
	return nil
}

var (
	wholeNumber = regexp.MustCompile(`^(\d{1,3}(?:[,.' \x{a0}\x{202f}’]\d{3})+|\d+)(?:[.,]0{1,2})?$`)
	notDigit    = regexp.MustCompile(`\D`)
)

// plainID undoes what a spreadsheet does to a number: 1,234 or 1234.00 or ="1234".
func plainID(cell string) string {
	cell = strings.TrimLeft(strings.TrimSuffix(strings.TrimPrefix(cell, `="`), `"`), "'")
	if found := wholeNumber.FindStringSubmatch(cell); found != nil {
		return notDigit.ReplaceAllString(found[1], "")
	}
	return cell
}

func (b *Book) refuseDamagedIDs() error {
	rounded, lines := regexp.MustCompile(`^\d[.,]?\d*[eE]\+\d+$`), map[string]int{}
	for _, p := range b.People {
		if rounded.MatchString(p.ID) {
			return fmt.Errorf("line %d has the id %s, which a spreadsheet has rounded; use the file as it was exported", p.Line, p.ID)
		}
		if earlier := lines[p.ID]; earlier > 0 && p.ID != "" {
			return fmt.Errorf("lines %d and %d have the same id, %s; remove one", earlier, p.Line, safetext.Cut(p.ID, 40))
		}
		lines[p.ID] = p.Line
	}
	return nil
}

// IsTestStudent reports whether this is the account that Canvas makes for a teacher to try a course with.
func (p Person) IsTestStudent() bool { return p.Name == "Student, Test" || p.Name == "Test Student" }
