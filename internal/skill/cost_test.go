package skill

import (
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/guessh/game"
)

type silent struct{}

func (silent) Print(string)               {}
func (silent) Ask(string) (string, error) { return "", io.EOF }
func (silent) DropLine()                  {}
func (silent) WaitForKey()                {}

func guessesTaken(t *testing.T, g game.Game, numbers, secret int64, source rand.Source) (count int) {
	g.Console, g.Secrets, g.AfterReply = silent{}, game.NewSecrets(source, secret), func(game.Turn) { count++ }
	if err := g.Watch(game.Span{Min: 1, Max: numbers}, func() error { return nil }); err != nil &&
		!errors.As(err, new(game.CutShort)) {
		t.Fatal(err)
	}
	return count
}

func TestTheFiguresAreThoseOfGamesReallyPlayed(t *testing.T) {
	source := rand.NewPCG(1, 2)
	for _, test := range []struct {
		strategy  game.Strategy
		numbers   []int64
		games     int64 // in all, about
		tolerance float64
	}{
		{game.Halving, []int64{1, 2, 3, 10, 64, 100, 1000}, 1, 1e-12},
		{game.Linear, []int64{1, 10, 100}, 1, 1e-12},
		{game.Random, []int64{1, 2, 10, 100, 2000}, 8000, 0.015},
		{game.Blind, []int64{1, 2, 10}, 8000, 0.03},
	} {
		for _, numbers := range test.numbers {
			games, total, worst := numbers*max(1, test.games/numbers), 0, 0
			for i := range games {
				count := guessesTaken(t, game.Game{Strategy: test.strategy}, numbers, 1+i%numbers, source)
				total, worst = total+count, max(worst, count)
			}
			cost, mean := CostOf(test.strategy, uint64(numbers)), float64(total)/float64(games)
			worstIsSeen := test.games == 1 || numbers <= 2
			if math.Abs(mean/cost.Mean-1) > test.tolerance || cost.Worst > 0 &&
				(uint64(worst) > cost.Worst || worstIsSeen && uint64(worst) != cost.Worst) {
				t.Errorf("%v over %d: played %.3f and %d, worked out %+v", test.strategy, numbers, mean, worst, cost)
			}
		}
	}
}

func TestTheSeriesForALargeHarmonicNumberMeetsTheSum(t *testing.T) {
	if got, want := harmonic(1001), harmonic(1000)+1.0/1001; math.Abs(got-want) > 1e-13 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheMeanWithCloseIsThatOfEverySecret(t *testing.T) {
	for _, numbers := range []int64{1, 9, 10, 50, 333} {
		total, span := 0, game.Span{Min: 1, Max: numbers}
		for secret := range numbers {
			total += SolverCount(game.Hints.Assignment(), span, secret+1)
		}
		if got, want := MeanCase(game.Hints.Assignment(), span), float64(total)/float64(numbers); math.Abs(got-want) > 1e-9 {
			t.Errorf("%d numbers: %v, not %v", numbers, got, want)
		}
	}
}
