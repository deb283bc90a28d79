package assignment

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/usertext"
)

// A Criterion is something that the teacher gives points for by hand.
type Criterion struct {
	Name   string
	Points float64 // the most
}

// The columns that by-hand.csv has, beside one for each criterion.
const (
	StudentColumn   = "student"
	IDColumn        = "id"
	AdjustColumn    = "adjust"
	InsteadColumn   = "instead"
	BelongsToColumn = "belongs to"
	CommentColumn   = "comment"
)

// byHand reads the criteria. Each becomes a column in the tables of marks, so it needs a title of its own.
func (d *document) byHand(marking table) (criteria []Criterion) {
	taken := []string{
		StudentColumn, IDColumn, AdjustColumn, InsteadColumn, BelongsToColumn, CommentColumn,
		"late", "score", "out of", "status", "total", "total out of", "needs a look",
	}
	for _, name := range rubric.Names() {
		taken = append(taken, string(name))
	}
	t := d.table(marking, "by_hand")
	for _, key := range d.keys(t) {
		points := d.points(t, key)
		switch {
		case !isPlainTitle(key):
			d.fail(t.prefix+key, "a name under [marking.by_hand] begins with a letter, and has up to 40 letters, digits, dashes and spaces")
		case slices.Contains(taken, usertext.NameKey(key)):
			d.fail(t.prefix+key, "the marks already have a column called %s; choose another name", key)
		case points > 0:
			criteria = append(criteria, Criterion{Name: key, Points: points})
		}
		taken = append(taken, usertext.NameKey(key))
	}
	return criteria
}

func isPlainTitle(title string) bool {
	first, _ := utf8.DecodeRuneInString(title)
	isOdd := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune(" -_", r)
	}
	return unicode.IsLetter(first) && utf8.RuneCountInString(title) <= 40 && !strings.ContainsFunc(title, isOdd)
}
