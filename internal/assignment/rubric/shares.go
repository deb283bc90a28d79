package rubric

import (
	"fmt"
	"math"

	"example.com/guessh/game"
)

// LeastWorth leaves every check some points.
const LeastWorth = 0.1

// shares says how much each check matters to the game. They are chosen so that, in any game with these checks, replies
// is at least a quarter of the whole, secret-varies and tries at least a tenth, text at most a tenth and both-ends a twentieth.
var shares = map[Name]int{
	Replies: 32, SecretVaries: 13, Tries: 13, Runs: 8, Text: 6, ComputerGuesses: 6,
	Prompts: 4, Result: 4, PlayAgain: 4, Menus: 4, Levels: 4, Contradiction: 4,
	BothEnds: 3, BadAnswer: 3, Lost: 3, Close: 3, ComputerReplies: 3,
	Numbers: 2, OutsideRange: 2, BadSetting: 2, Totals: 2, Exit: 2,
	PlayerName: 1, EqualEnds: 1, Zero: 1, Negative: 1, Promise: 1,
}

// shareOf gives a program that guesses the share for its search that others get for their replies.
func shareOf(a *game.Assignment, name Name) int {
	if name == ComputerGuesses && a.ComputerGuesses {
		return shares[Replies]
	}
	return shares[name]
}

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
			allShares += shareOf(a, c.name)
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
		sharesSoFar += shareOf(a, c.name)
		total := left
		if sharesSoFar < allShares {
			total = math.Round(left*float64(sharesSoFar)/float64(allShares)*steps) / steps
		}
		points[c.name], given = Rounded(total-given), total
	}
	return points
}
