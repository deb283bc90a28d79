package rubric

import (
	"fmt"
	"math"

	"example.com/guessh/game"
)

// LeastWorth leaves every check some points.
const LeastWorth = 0.1

// unshared is what is left of the worth once the named checks have their points, and how many shares it is cut into.
func (m Marking) unshared(a *game.Assignment) (points float64, allShares int) {
	points = m.Worth
	for _, c := range checksOf(a) {
		named, isNamed := m.Points[c.name]
		switch {
		case !c.applies:
		case isNamed:
			points -= named
		default:
			allShares += c.share
		}
	}
	return Rounded(points), allShares
}

// CheckWorth returns an error if the checks cannot add up to the worth.
func (m Marking) CheckWorth(a *game.Assignment) error {
	left, allShares := m.unshared(a)
	switch {
	case m.Worth == 0:
	case left < 0:
		return fmt.Errorf("the checks under [marking.points] have %s points, which is more than the worth of %s; raise that, or lower them",
			Points(m.Worth-left), Points(m.Worth))
	case left > 0 && allShares == 0:
		return fmt.Errorf("every check is under [marking.points], and they have %s points, not the worth of %s; leave one or the other out",
			Points(m.Worth-left), Points(m.Worth))
	}
	return nil
}

// shareOut gives each check that is not named its part of the worth. It rounds the running
// total and not each part, so that the parts add up exactly.
func (m Marking) shareOut(a *game.Assignment) map[Name]float64 {
	left, allShares := m.unshared(a)
	steps := 100.0 // to a point
	if left < 5 {
		steps = 10_000
	}
	points, sharesSoFar, given := map[Name]float64{}, 0, 0.0
	for _, c := range checksOf(a) {
		if _, isNamed := m.Points[c.name]; isNamed || !c.applies {
			continue
		}
		sharesSoFar += c.share
		total := left
		if sharesSoFar < allShares {
			total = math.Round(left*float64(sharesSoFar)/float64(allShares)*steps) / steps
		}
		points[c.name], given = Rounded(total-given), total
	}
	return points
}
