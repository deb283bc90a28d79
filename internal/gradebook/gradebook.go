// Package gradebook finds the people in a learning system's export or a list of names,
// says whose a piece of work is, and fills in marks. What it cannot tell, it reports and does not guess.
package gradebook

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/usertext"
)

// A System is the learning system that a gradebook or a download came from. Only those whose ids are in both are named.
type System string

const (
	Other  System = ""
	Canvas System = "Canvas"
	Moodle System = "Moodle"
)

// A Person is one student's row.
type Person struct {
	Name string
	ID   string // may be empty
	Line int
	Late bool

	isNameless       bool // so Name is an id or a login
	otherIDs, logins []string
	group            string
	identifier       string // Moodle's "Participant 12"
	row              int
}

// IsTestAccount reports whether this is the account that Canvas makes for a teacher to try a course with.
func (p Person) IsTestAccount() bool { return p.Name == "Student, Test" || p.Name == "Test Student" }

// HasPoorerNameThan reports whether the file gives no name, or only a part of name, or name without its accents.
func (p Person) HasPoorerNameThan(name string) bool {
	words := strings.Fields(spaced(name))
	isNew := func(word string) bool { return !slices.Contains(words, word) }
	return p.isNameless || len(p.Name) < len(name) && !slices.ContainsFunc(strings.Fields(spaced(p.Name)), isNew)
}

// Label names the person on a screen.
func (p Person) Label() string { return Label(p.Name, p.ID) }

// Label makes a name and an id, which may be empty, safe to show.
func Label(name, id string) string {
	if id != "" {
		id = " (" + usertext.Cut(id, 60) + ")"
	}
	return usertext.Escape(usertext.Cut(name, 60) + id)
}

// A Book is a sheet with people in it.
type Book struct {
	People []Person

	sheet     *sheet.Sheet
	system    System
	header    int    // -1 for a list with none
	roles     []role // by column
	idColumn  int
	leftOut   []int // the rows that hold something, but no person
	worksheet worksheet
	index     index
}

// Read finds the titles, and then the people.
func Read(data []byte) (*Book, error) {
	s, err := sheet.Read(data)
	if err != nil {
		return nil, err
	}
	b := &Book{sheet: s}
	if !b.findWorksheet() {
		b.findTitles()
	}
	if err := b.readPeople(); err != nil {
		return nil, err
	}
	if len(b.People) == 0 {
		return nil, errors.New("it has no students in it; export it again, as CSV")
	}
	b.index = newIndex(b.People)
	return b, nil
}

// Roster returns the people, less any test account. account tells how the file was read, so that the teacher can see a row
// gained or lost.
func (b *Book) Roster() (people []Person, account string) {
	leftOut := slices.Clone(b.leftOut)
	for _, p := range b.People {
		if p.IsTestAccount() {
			leftOut = append(leftOut, p.row)
		} else {
			people = append(people, p)
		}
	}
	account = fmt.Sprintf("Students read: %d, from %s.\n", len(people), b.source())
	if len(people) > 0 {
		account += "The first is " + people[0].Label() + ".\n"
	}
	const mostShown = 10
	for _, row := range leftOut[:min(len(leftOut), mostShown)] {
		cells := strings.Join(b.sheet.FilledCells(row), ", ")
		account += fmt.Sprintf("Left out line %d: %s\n", b.sheet.Lines[row], quote(cells))
	}
	if len(leftOut) > mostShown {
		account += fmt.Sprintf("Left out %d more.\n", len(leftOut)-mostShown)
	}
	return people, account + b.EncodingNote()
}

func (b *Book) source() string {
	if b.header < 0 {
		return "a list with no titles"
	}
	var used []int
	for column, r := range b.roles {
		if r.isName() || column == b.idColumn {
			used = append(used, column)
		}
	}
	if !slices.ContainsFunc(b.roles, role.isName) {
		used = append(used, b.columnsOf(login)...)
	}
	return b.quoteTitles(used)
}

// EncodingNote is a line of warning if names may have been misread, or else "".
func (b *Book) EncodingNote() string {
	for _, p := range b.People {
		if b.sheet.NotUnicode && strings.ContainsFunc(p.Name, func(r rune) bool { return r > unicode.MaxASCII }) {
			const note = "The file is not UTF-8, and line %d was read as %s. If that is wrong, save it as \"CSV UTF-8\".\n"
			return fmt.Sprintf(note, p.Line, quote(p.Name))
		}
	}
	return ""
}

func quote(text string) string { return strconv.Quote(usertext.Cut(text, 50)) }

func (b *Book) title(column int) string { return b.sheet.Cell(b.header, column) }

func (b *Book) quoteTitles(columns []int) string {
	const mostShown = 8
	var quoted []string
	for _, column := range columns[:min(len(columns), mostShown)] {
		quoted = append(quoted, quote(b.title(column)))
	}
	if len(columns) > mostShown {
		quoted = append(quoted, fmt.Sprint(len(columns)-mostShown, " more"))
	}
	return strings.Join(quoted, ", ")
}

// System says where the gradebook came from.
func (b *Book) System() System { return b.system }

// Bytes is the whole file, with whatever has been filled in.
func (b *Book) Bytes() []byte { return b.sheet.Bytes() }
