// Package rubric says what an assignment is marked on: the names and titles of its checks, and what each costs.
package rubric

import (
	"cmp"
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
	Points     map[Name]float64 // what each check costs, where the teacher has named it
	Worth      float64          // the full marks; 0 if the teacher has not said
}

// UsualWorth is the full marks, unless the teacher says otherwise. LeastWorth leaves every check a cost that can be shown.
const UsualWorth, LeastWorth = 10, 0.1

// An Item is one thing that is marked.
type Item struct {
	Name    Name
	Title   string
	Cost    float64
	IsNamed bool // the teacher has set its cost
}

// A Scheme is how an assignment is marked: from its worth, each failure takes off its cost.
type Scheme struct {
	Items []Item // without those that cost nothing
	Worth float64
	// IsOwn is set if the teacher has given points and no worth. Each check then earns its points or none, and they add up.
	IsOwn bool
}

func Names() (names []Name) {
	for _, check := range checksOf(game.Range.Assignment()) {
		names = append(names, check.name)
	}
	return names
}

// For returns an assignment's scheme.
func For(a *game.Assignment, marking Marking) Scheme {
	scheme := Scheme{Worth: cmp.Or(marking.Worth, UsualWorth), IsOwn: marking.Worth == 0 && len(marking.Points) > 0}
	sum := 0.0
	for _, check := range checksOf(a) {
		cost, isNamed := marking.Points[check.name]
		switch {
		case isNamed:
		case scheme.IsOwn:
			cost = 1
		default:
			cost = scheme.Scaled(check.cost)
		}
		if check.applies && cost > 0 {
			scheme.Items = append(scheme.Items, Item{check.name, check.title, cost, isNamed})
			sum += cost
		}
	}
	if scheme.IsOwn {
		scheme.Worth = Rounded(sum)
	}
	return scheme
}

// Scaled turns points out of 10 into points out of the worth.
func (s Scheme) Scaled(outOfTen float64) float64 { return Rounded(outOfTen * s.Worth / UsualWorth) }

// The least that a game keeps, of 10, if it can be won with true replies, and if it gets as far as reading a guess.
const FloorIfWon, FloorIfGuessIsRead = 4, 2

// TakenOff writes a cost, as in -1.5.
func TakenOff(cost float64) string { return Points(0 - cost) }

// Applies reports whether an assignment has a check, whatever its points.
func Applies(a *game.Assignment, name Name) bool {
	return slices.ContainsFunc(checksOf(a), func(c check) bool { return c.name == name && c.applies })
}

// Points writes a score with no needless digits.
func Points(score float64) string { return strconv.FormatFloat(math.Round(score*1e4)/1e4, 'f', -1, 64) }

// Rounded takes off the error that adding points leaves, as in 0.1 + 0.2.
func Rounded(points float64) float64 { return math.Round(points*1e6) / 1e6 }
