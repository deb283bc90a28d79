package rubric

import (
	"math/rand/v2"
	"testing"

	"example.com/guessh/game"
)

// randomGame has replies, a secret and a limit, and any of the other checks.
func randomGame(random *rand.Rand, oneIn int) *game.Assignment {
	a := &game.Assignment{Range: game.Span{Min: 1, Max: 100}, Tries: 7, Text: game.Text{}}
	for _, line := range game.Lines() {
		if line != game.Contradiction && random.IntN(oneIn) == 0 {
			a.Text[line] = "{name} {count} {promise} {rounds}"
		}
	}
	if random.IntN(oneIn) == 0 {
		a.Close, a.Levels = 10, make([]game.Level, 2)
		a.Levels[0], a.Levels[1] = game.Level{Answer: "a", Range: a.Range, Tries: 7}, game.Level{Answer: "b", Range: a.Range}
	}
	return a
}

func TestTheWorthIsSharedByHowMuchEachCheckMatters(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 500 {
		a, worth := randomGame(random, []int{1, 2, 1000}[i%3]), []float64{1, 2.5, 5, 10, 15, 100, 7.77}[i%7]
		points, sum := map[Name]float64{}, 0.0
		for _, item := range For(a, Marking{Worth: worth}) {
			points[item.Name], sum = item.Points/worth, Rounded(sum+item.Points)
		}
		isHeavyEnough := points[Replies] >= 0.25 && points[SecretVaries] >= 0.1 && points[Tries] >= 0.1
		isTooHeavy := points[Text] > 0.1 || points[BothEnds] > 0.05
		if sum != worth || !isHeavyEnough || isTooHeavy || len(points) != len(For(a, Marking{})) {
			t.Fatalf("of %v, the parts are %v", worth, points)
		}
	}
}

func TestANamedCheckKeepsItsPoints(t *testing.T) {
	a := game.Range.Assignment()
	marking := Marking{Worth: 15, Points: map[Name]float64{Text: 5, Zero: 0, Close: 99}}
	sum := 0.0
	for _, item := range For(a, marking) {
		sum += item.Points
		if item.Name == Zero || item.Name == Text && item.Points != 5 {
			t.Error(item)
		}
	}
	if Rounded(sum) != 15 || marking.CheckWorth(a) != nil {
		t.Error(sum, marking.CheckWorth(a))
	}
	marking.Worth = 4
	if marking.CheckWorth(a) == nil {
		t.Error("5 points fit in a worth of 4")
	}
}
