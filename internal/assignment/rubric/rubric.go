// Package rubric says what an assignment is marked on: the names and titles of its checks, and their points.
package rubric

import (
	"math"
	"slices"
	"strconv"

	"example.com/guessh/game"
)

// Spacing says which differences in white space are forgiven.
type Spacing string

// The kinds of spacing. The zero value is ForgiveEnds.
const (
	ExactSpacing Spacing = "exact"
	ForgiveEnds  Spacing = "ends" // trailing spaces and blank lines
	AnySpacing   Spacing = "any"
)

// Marking is a teacher's choices about points and leniency.
type Marking struct {
	Spacing    Spacing
	ExtraLines bool             // lines that the assignment does not have are ignored
	Points     map[Name]float64 // of the checks that the teacher has named
	// Worth is what all the checks add up to. With none, a check that is not named has one point.
	Worth float64
}

// An Item is one thing that is marked.
type Item struct {
	Name   Name
	Title  string
	Points float64
}

func Names() (names []Name) {
	for _, check := range checksOf(game.Range.Assignment()) {
		names = append(names, check.name)
	}
	return names
}

// For lists what is marked for an assignment. A check with no points is left out.
func For(a *game.Assignment, marking Marking) (items []Item) {
	shared := marking.shareOut(a)
	for _, check := range checksOf(a) {
		points, isNamed := marking.Points[check.name]
		switch {
		case isNamed:
		case marking.Worth > 0:
			points = shared[check.name]
		default:
			points = 1
		}
		if check.applies && points > 0 {
			items = append(items, Item{check.name, check.title, points})
		}
	}
	return items
}

// Applies reports whether an assignment has a check, whatever its points.
func Applies(a *game.Assignment, name Name) bool {
	return slices.ContainsFunc(checksOf(a), func(c check) bool { return c.name == name && c.applies })
}

// Points writes a score with no needless digits.
func Points(score float64) string { return strconv.FormatFloat(math.Round(score*1e4)/1e4, 'f', -1, 64) }

// Rounded takes off the error that adding points leaves, as in 0.1 + 0.2.
func Rounded(points float64) float64 { return math.Round(points*1e6) / 1e6 }
