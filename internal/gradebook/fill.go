package gradebook

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"regexp"
	"strconv"
	"strings"

	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/usertext"
)

var (
	noMark                = regexp.MustCompile(`(?i)^(|-|needs (grading|marking))$`)
	excused               = regexp.MustCompile(`(?i)^(ex|excused|exempt|n/a)$`)
	formulaAfterSemicolon = regexp.MustCompile(`;([ "]*[-=+@])`)
	tagsAndSpace          = regexp.MustCompile(`<[^>]*>|[\s\x{a0}\x{200b}]`)
)

// A Memory knows which cells guessh filled in before, and with what.
type Memory interface {
	Knows(cell string) bool
	Note(cell string)
}

// A Filler puts marks in a column. It replaces only what is its own, unless told to overwrite.
type Filler struct {
	*Column
	Memory    Memory
	Overwrite bool
}

// Scale turns a total into a mark for the column.
func (c *Column) Scale(total, outOf float64) float64 {
	if c.IsCut(total, outOf) {
		return c.Maximum
	}
	return math.Round(total*c.Maximum/outOf*100) / 100
}

// IsCut reports whether a total with a bonus becomes the maximum. Moodle would drop a higher mark without a word.
func (c *Column) IsCut(total, outOf float64) bool { return c.book.system == Moodle && total > outOf }

// Mark returns what a person's cell now holds.
func (c *Column) Mark(p Person) string { return c.book.sheet.Cell(p.row, c.index) }

// Fill gives a person a mark and a comment. The comment is plain text, and must not begin with a student's words. kept
// describes anything else in the row that was left in place. If another mark is left, the comment is not written either.
func (f Filler) Fill(p Person, mark float64, comment string) (hasMark bool, kept string) {
	text := formatMark(mark)
	if f.decimalComma {
		text = strings.Replace(text, ".", ",", 1)
	}
	switch {
	case excused.MatchString(f.Mark(p)):
		return false, quote(f.Mark(p)) + ", which is never changed"
	case f.book.system == Moodle && saysNo.MatchString(f.book.sheet.Cell(p.row, f.book.worksheet.changeable)):
		return false, "the grade is locked, and is never changed"
	case !f.set(p, f.index, text):
		return false, quote(f.Mark(p)) + ", where guessh has " + text
	}
	// Moodle shows it as HTML, and a spreadsheet may begin a cell at a semicolon.
	comment = formulaAfterSemicolon.ReplaceAllString(html.EscapeString(comment), ";\u200b$1")
	if f.comments >= 0 && !f.set(p, f.comments, strings.ReplaceAll(comment, "\n", "<br>")) {
		kept = "the comment " + quote(f.book.sheet.Cell(p.row, f.comments))
		if f.HasChanged(p) {
			kept += ", but the upload stores it again, without any links or formatting"
		}
	}
	return true, kept
}

// set reports whether the cell now has the value.
func (f Filler) set(p Person, column int, value string) bool {
	old := f.book.sheet.Cell(p.row, column)
	if meaning(old) == meaning(value) {
		return true
	}
	if !noMark.MatchString(old) && !f.Overwrite && !f.Memory.Knows(f.describe(p, column, old)) {
		return false
	}
	f.book.sheet.Set(p.row, column, value)
	f.Memory.Note(f.describe(p, column, value))
	f.changed[p.row] = true
	return true
}

// HasEarlierMark reports whether a person's cell holds a mark that guessh gave.
func (f Filler) HasEarlierMark(p Person) bool {
	return f.Memory.Knows(f.describe(p, f.index, f.Mark(p)))
}

// MayReplace reports whether Fill would replace a number in a person's cell.
func (f Filler) MayReplace(p Person) bool { return f.Overwrite || f.HasEarlierMark(p) }

// NoteEarlierMark is for a mark from a release that kept no memory of its cells.
func (f Filler) NoteEarlierMark(p Person, mark float64) {
	f.Memory.Note(f.describe(p, f.index, formatMark(mark)))
}

func (c *Column) describe(p Person, column int, value string) string {
	who := cmp.Or(sheet.WithoutLeadingZeros(p.ID), fmt.Sprint(p.Name, p.logins))
	return fmt.Sprintf("%q %q %q", c.book.title(column), who, meaning(value))
}

func formatMark(mark float64) string { return strconv.FormatFloat(mark, 'f', -1, 64) }

// meaning gives the same text for a cell as we wrote it and as a learning system exports it again.
func meaning(cell string) string {
	if n, isNumber := sheet.Number(cell); isNumber {
		return formatMark(n)
	}
	return tagsAndSpace.ReplaceAllString(html.UnescapeString(cell), "")
}

// HasChanged reports whether anything has been written in a person's row.
func (c *Column) HasChanged(p Person) bool { return c.changed[p.row] }

// Upload returns some people's rows, without other assignments' columns.
// Canvas applies every cell that it is sent, and would undo whatever was entered since the export.
func (c *Column) Upload(people []Person) []byte {
	b := c.book
	var columns []int
	for column, r := range b.roles {
		identifies := r.isName() || r == id || r == login || r == neededToUpload
		if identifies || column == c.index || b.system == Moodle { // a worksheet is all about one assignment
			columns = append(columns, column)
		}
	}
	rows := []int{b.header}
	for _, p := range people {
		rows = append(rows, p.row)
	}
	upload := b.sheet.Part(rows, columns)
	for _, cells := range upload.Rows[1:] {
		for i, column := range columns {
			isMatchedBy := b.roles[column] == id || b.roles[column] == login
			if !isMatchedBy && column != c.index && column != c.comments {
				cells[i] = asText(cells[i])
			}
		}
	}
	return upload.Bytes()
}

// asText keeps a name from acting in a spreadsheet or a terminal. Moodle's "-" for nothing stays as it is.
func asText(cell string) string {
	if cell == "-" {
		return cell
	}
	return sheet.NoFormula(usertext.Escape(cell))
}
