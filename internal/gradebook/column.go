package gradebook

import (
	"errors"
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/guessh/internal/names"
	"example.com/guessh/internal/safetext"
)

var (
	canvasNumber          = regexp.MustCompile(`\s*[(（]\d+[)）]$`)
	points                = regexp.MustCompile(`^'?(\d+(?:[,. ]\d{3})*?)(?:([.,])(\d{1,2}|0+))?$`)
	timeOfDay             = regexp.MustCompile(`\d\d:\d\d`)
	formulaAfterSemicolon = regexp.MustCompile(`;([ "]*[-=+@])`)
)

// A Column is where the marks go.
type Column struct {
	Title   string
	Maximum float64 // 0 if the file gives none

	book            *Book
	index, feedback int // feedback is -1 if there is no such column
	decimalComma    bool
}

// Column picks the one whose title begins with start, or with no start the only one that takes marks.
func (b *Book) Column(start string) (*Column, error) {
	if b.header < 0 {
		return nil, errors.New("it has no line of titles; use a Canvas gradebook or a Moodle grading worksheet")
	}
	choices := b.markColumns()
	matching := slices.DeleteFunc(slices.Clone(choices), func(c *Column) bool { return !strings.HasPrefix(names.Key(c.Title), names.Key(start)) })
	if exact := slices.DeleteFunc(slices.Clone(matching), func(c *Column) bool { return names.Key(withoutNumber(c.Title)) != names.Key(start) }); len(exact) == 1 {
		matching = exact
	}
	switch {
	case len(choices) == 0 && b.Kind == Moodle:
		return nil, errors.New("it has no Grade column with a Maximum Grade in points; grade the assignment by points, and download the worksheet again")
	case len(choices) == 0:
		return nil, errors.New("it has no column for an assignment; create the assignment, and export again")
	case len(matching) == 0:
		return nil, fmt.Errorf("no column for marks begins with %q; there are %s", start, titles(choices))
	case len(matching) > 1:
		return nil, fmt.Errorf("the marks could go in %s; name one with --column", titles(matching))
	case matching[0].Maximum <= 0 && b.Kind != List:
		return nil, fmt.Errorf("the column %q has no points possible to scale the marks to; give the assignment some, and export again", matching[0].Title)
	}
	return matching[0], nil
}

func titles(columns []*Column) string {
	var quoted []string
	for _, c := range columns[:min(len(columns), 8)] {
		quoted = append(quoted, strconv.Quote(safetext.Cut(c.Title, 40)))
	}
	if len(columns) > len(quoted) {
		quoted = append(quoted, fmt.Sprint(len(columns)-len(quoted), " more"))
	}
	return strings.Join(quoted, ", ")
}

// withoutNumber takes Canvas's own number off an assignment's title.
func withoutNumber(title string) string {
	return canvasNumber.ReplaceAllString(title, "")
}

func (b *Book) markColumns() (columns []*Column) {
	if b.Kind == Moodle {
		return b.moodleColumn()
	}
	id := b.column(b.header, "ID")
	for i := range b.sheet.Rows[b.header] {
		c := &Column{Title: b.cell(b.header, i), book: b, index: i, feedback: -1, decimalComma: b.sheet.Separator == ';'}
		for row := b.header + 1; row < len(b.sheet.Rows) && b.Kind == Canvas && c.Maximum == 0; row++ {
			if b.cell(row, id) == "" {
				c.setMaximum(b.cell(row, i))
			}
		}
		isEmpty := !slices.ContainsFunc(b.People, func(p Person) bool { return b.cell(p.row, i) != "" })
		if b.Kind == Canvas && withoutNumber(c.Title) != c.Title || b.Kind == List && c.Title != "" && isEmpty {
			columns = append(columns, c)
		}
	}
	return columns
}

func (c *Column) setMaximum(cell string) {
	if found := points.FindStringSubmatch(cell); found != nil {
		c.Maximum, _ = strconv.ParseFloat(notDigit.ReplaceAllString(found[1], "")+"."+found[3], 64)
		c.decimalComma = found[2] == "," || found[2] == "" && c.decimalComma
	}
}

// moodleColumn knows the English titles. In any language the maximum is the same
// number in every row, just after the grade, and the comments come last.
func (b *Book) moodleColumn() []*Column {
	last := len(b.sheet.Rows[b.header]) - 1
	for b.cell(b.header, last) == "" {
		last--
	}
	c := &Column{book: b, index: b.column(b.header, "Grade"), feedback: b.column(b.header, "Feedback comments"), decimalComma: b.sheet.Separator == ';'}
	maximum := b.column(b.header, "Maximum Grade")
	if c.index < 0 {
		for maximum = last; maximum > 2 && !b.isConstantNumber(maximum); {
			maximum--
		}
		isDate := func(p Person) bool {
			return b.cell(p.row, last) == "-" || timeOfDay.MatchString(b.cell(p.row, last))
		}
		if c.index = maximum - 1; last > maximum+3 && slices.ContainsFunc(b.People, func(p Person) bool { return !isDate(p) }) {
			c.feedback = last
		}
	}
	c.Title = b.cell(b.header, c.index)
	for i := 0; i < len(b.People) && c.Maximum == 0; i++ {
		c.setMaximum(b.cell(b.People[i].row, maximum))
	}
	if c.Maximum == 0 {
		return nil
	}
	return []*Column{c}
}

func (b *Book) isConstantNumber(column int) bool {
	var c Column
	first := b.cell(b.People[0].row, column)
	c.setMaximum(first)
	return c.Maximum > 0 && !slices.ContainsFunc(b.People, func(p Person) bool { return b.cell(p.row, column) != first })
}

// Fill gives a person a score, scaled to the column. feedback is plain text, and must begin with our own words.
func (c *Column) Fill(p Person, score, outOf float64, feedback string) {
	if c.Maximum > 0 {
		score *= c.Maximum / outOf
	}
	mark := strconv.FormatFloat(math.Round(score*100)/100, 'f', -1, 64)
	if c.decimalComma {
		mark = strings.Replace(mark, ".", ",", 1)
	}
	c.set(p, c.index, mark)
	if c.feedback >= 0 { // Moodle shows it as HTML, and a spreadsheet may begin a cell at a semicolon
		safe := formulaAfterSemicolon.ReplaceAllString(html.EscapeString(feedback), ";\u200b$1")
		c.set(p, c.feedback, strings.ReplaceAll(safe, "\n", "<br>"))
	}
}

func (c *Column) set(p Person, column int, value string) {
	row := &c.book.sheet.Rows[p.row]
	for len(*row) <= column {
		*row = append(*row, "")
	}
	(*row)[column] = value
}

// Bytes is the file, with whatever has been filled in.
func (b *Book) Bytes() []byte { return b.sheet.Bytes() }
