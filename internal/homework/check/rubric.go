package check

import (
	"cmp"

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
	Points     map[Name]float64 // 1 where not given
}

// An Item is one thing that is marked.
type Item struct {
	Name   Name
	Title  string
	Points float64
}

// Names lists every check.
func Names() (names []Name) {
	for _, check := range checksOf(game.Range.Assignment()) {
		names = append(names, check.name)
	}
	return names
}

// Rubric lists what is marked for an assignment.
func Rubric(a *game.Assignment, marking Marking) (items []Item) {
	for _, check := range checksOf(a) {
		if points, given := marking.Points[check.name]; check.applies && (!given || points > 0) {
			items = append(items, Item{check.name, check.title, cmp.Or(points, 1)})
		}
	}
	return items
}
