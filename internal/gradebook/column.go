package gradebook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/usertext"
)

var (
	// systemsSuffix is what Canvas, Blackboard, Brightspace and Moodle's export add to an assignment's name.
	// Its groups hold the maximum, where the title has one.
	systemsSuffix = regexp.MustCompile(`\s*(?:[(（]\d+[)）]|\[Total Pts: ?(\d[\d.,]*).*|Points Grade(?: *<.*MaxPoints: ?([\d.,]+).*)?|\(Real\))$`)
	// totalOfPeriod matches Canvas's total for a grading period. An assignment with such a title has points possible.
	totalOfPeriod = regexp.MustCompile(`(?i)(current|final|override) (score|points|grade|status) \(.*\)$`)
	saysMarks     = regexp.MustCompile(`(?i)^(grade|mark|score|points)s?$`)
)

// A Column is where the marks go.
type Column struct {
	Title   string
	Maximum float64 // 0 if the file gives none

	book         *Book
	index        int
	comments     int // -1 if there is no column for them
	decimalComma bool
	changed      map[int]bool // by row
}

// Column picks the one whose title begins with start. With no start, it picks the only one
// whose title says that it holds marks, or else the only one that does not describe the student.
func (b *Book) Column(start string) (*Column, error) {
	if b.header < 0 {
		return nil, errors.New("it has no titles; use your system's export, or add " + knownTitles)
	}
	start = usertext.NameKey(start)
	isNamed := func(title string) bool { return start != "" && usertext.NameKey(title) == start }
	if named := b.withTitle(b.columnsOf(detail), isNamed); len(named) == 1 && b.system != Moodle {
		return b.newColumn(named[0]) // we would not offer it, but the teacher knows best
	}
	choices := b.choices()
	if len(choices) == 0 {
		return nil, errors.New("it has no column for an assignment; create the assignment, and export again")
	}
	fitting := b.withTitle(choices, func(title string) bool { return strings.HasPrefix(usertext.NameKey(title), start) })
	best := b.withTitle(fitting, func(title string) bool {
		if start == "" {
			return systemsSuffix.MatchString(title) || saysMarks.MatchString(title)
		}
		return usertext.NameKey(title) == start || usertext.NameKey(systemsSuffix.ReplaceAllString(title, "")) == start
	})
	if len(best) == 0 {
		best = fitting
	}
	switch len(best) {
	case 0:
		return nil, fmt.Errorf("no column for marks begins with %q; there are %s", start, b.quoteTitles(choices))
	case 1:
		return b.newColumn(best[0])
	default:
		return nil, fmt.Errorf("the marks could go in %s; name one with --column", b.quoteTitles(best))
	}
}

// ColumnFor picks the only column for marks or, of several, the one whose title is the assignment's.
func (b *Book) ColumnFor(assignment string) (*Column, error) {
	isAssignments := func(title string) bool {
		return usertext.NameKey(systemsSuffix.ReplaceAllString(title, "")) == usertext.NameKey(assignment)
	}
	only, err := b.Column("")
	if named := b.withTitle(b.choices(), isAssignments); err != nil && len(named) == 1 {
		return b.newColumn(named[0])
	}
	return only, err
}

func (b *Book) choices() []int {
	if b.system == Moodle {
		return []int{b.worksheet.grade}
	}
	return slices.DeleteFunc(b.columnsOf(unknown), func(column int) bool {
		return b.title(column) == "" || totalOfPeriod.MatchString(b.title(column)) && b.maximumOf(column) == ""
	})
}

func (b *Book) withTitle(columns []int, fits func(title string) bool) []int {
	return slices.DeleteFunc(slices.Clone(columns), func(column int) bool { return !fits(b.title(column)) })
}

func (b *Book) newColumn(index int) (*Column, error) {
	c := &Column{Title: b.title(index), book: b, index: index, comments: -1, changed: map[int]bool{}}
	c.decimalComma = b.sheet.Separator == ';'
	if b.system == Moodle {
		c.comments = b.worksheet.comments
	}
	written := b.maximumOf(index)
	maximum, known := sheet.Number(written)
	switch {
	case b.system == Moodle && maximum <= 0:
		return nil, errors.New("it has no Maximum Grade in points; grade the assignment by points, and download the worksheet again")
	case known && maximum <= 0:
		return nil, fmt.Errorf("the column %s has no points possible; give the assignment some, and export again", quote(c.Title))
	case known:
		c.Maximum = maximum
	}
	if at := strings.LastIndexAny(written, ".,"); known && at >= 0 {
		c.decimalComma = written[at] == ','
	}
	return c, nil
}

// inThousands matches a maximum such as 1,000, which only Moodle would write with three decimals.
var inThousands = regexp.MustCompile(`^([1-9]\d{0,2})[,. ](\d{3})$`)

// maximumOf returns a column's maximum as the file writes it, or "".
func (b *Book) maximumOf(column int) (written string) {
	switch b.system {
	case Moodle:
		return b.sheet.Cell(b.People[0].row, b.worksheet.maximum)
	case Canvas:
		for _, row := range b.leftOut {
			if _, isNumber := sheet.Number(b.sheet.Cell(row, column)); isNumber && row > b.header && written == "" {
				written = b.sheet.Cell(row, column)
			}
		}
	default:
		if found := systemsSuffix.FindStringSubmatch(b.title(column)); found != nil {
			written = found[1] + found[2]
		}
	}
	return inThousands.ReplaceAllString(written, "$1$2")
}

// otherKind finds what a column of Blackboard's shows, if that is not its points.
var otherKind = regexp.MustCompile(`\[Total Pts: ?(?:up to )?[\d.,]+ ([^\]]+)\]`)

// SettleScale makes sure that the column takes points, and that its maximum is known. outOf is the teacher's word for both, or 0.
func (c *Column) SettleScale(outOf float64) error {
	const advice = "; if it takes points, say how many with --out-of, or else choose a column that does"
	kind, words := otherKind.FindStringSubmatch(c.Title), c.markInWords()
	switch {
	case outOf > 0:
		c.Maximum = outOf
	case kind != nil && kind[1] != "Score":
		return fmt.Errorf("the column %s is of the kind %s%s", quote(c.Title), quote(kind[1]), advice)
	case words != "":
		return fmt.Errorf("the column %s has marks such as %s, and no numbers%s", quote(c.Title), quote(words), advice)
	case c.Maximum == 0:
		return fmt.Errorf("the file gives no maximum for the column %s; give it with --out-of, as in --out-of 10", quote(c.Title))
	}
	return nil
}

// markInWords returns a mark such as "complete" or "B", unless some mark is a number.
func (c *Column) markInWords() (words string) {
	for _, p := range c.book.People {
		if _, isNumber := sheet.Number(c.Mark(p)); isNumber {
			return ""
		} else if !noMark.MatchString(c.Mark(p)) && !excused.MatchString(c.Mark(p)) {
			words = c.Mark(p)
		}
	}
	return words
}

// Notes is a line for the teacher about what the column cannot take, or "".
func (c *Column) Notes() string {
	if c.book.system == Moodle && c.comments < 0 {
		return "No column is known to be for feedback comments, so none were written.\n"
	}
	return ""
}
