package game

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"testing"
)

type silent struct{}

func (silent) Print(string)               {}
func (silent) Ask(string) (string, error) { return "", io.EOF }
func (silent) DropLine()                  {}
func (silent) WaitForKey()                {}

func guessesTaken(t *testing.T, g Game, numbers, secret int64, source rand.Source) (count int) {
	g.Console, g.Secrets, g.AfterReply = silent{}, NewSecrets(source, secret), func(Turn) { count++ }
	if err := g.Watch(Span{Min: 1, Max: numbers}, func() error { return nil }); err != nil && !errors.As(err, new(CutShort)) {
		t.Fatal(err)
	}
	return count
}

func TestTheFiguresAreThoseOfGamesReallyPlayed(t *testing.T) {
	source := rand.NewPCG(1, 2)
	for _, test := range []struct {
		strategy  Strategy
		numbers   []int64
		games     int64 // in all, about
		tolerance float64
	}{
		{Halving, []int64{1, 2, 3, 10, 64, 100, 1000}, 1, 1e-12},
		{Linear, []int64{1, 10, 100}, 1, 1e-12},
		{Random, []int64{1, 2, 10, 100, 2000}, 8000, 0.015},
		{Blind, []int64{1, 2, 10}, 8000, 0.03},
	} {
		for _, numbers := range test.numbers {
			games, total, worst := numbers*max(1, test.games/numbers), 0, 0
			for i := range games {
				count := guessesTaken(t, Game{Strategy: test.strategy}, numbers, 1+i%numbers, source)
				total, worst = total+count, max(worst, count)
			}
			cost, mean := test.strategy.Cost(uint64(numbers)), float64(total)/float64(games)
			worstIsSeen := test.games == 1 || numbers <= 2
			if math.Abs(mean/cost.Mean-1) > test.tolerance || cost.Worst > 0 &&
				(uint64(worst) > cost.Worst || worstIsSeen && uint64(worst) != cost.Worst) {
				t.Errorf("%v over %d: played %.3f and %d, worked out %+v", test.strategy, numbers, mean, worst, cost)
			}
		}
	}
}

func TestWatchCutsShortOnlyAStrategyThatGoesOnAndOn(t *testing.T) {
	for strategy, want := range map[Strategy]string{
		Halving: "<nil>", Random: "<nil>",
		Linear: "stopped after 100 of 5000 guesses", Blind: "stopped after 100 of 1000100 guesses",
	} {
		g := Game{Strategy: strategy, Console: silent{}, Secrets: fixed(5000)}
		if err := g.Watch(Span{Min: 1, Max: 1_000_000}, func() error { return nil }); fmt.Sprint(err) != want {
			t.Errorf("%v: got %v", strategy, err)
		}
	}
}

func TestWithNoDirectionTheComputerCountsUp(t *testing.T) {
	a := &Assignment{Range: Span{Min: 1, Max: 10}, Text: Text{SayWrong: ""}}
	if got := guessesTaken(t, Game{Assignment: a, Strategy: Random}, 10, 9, rand.NewPCG(1, 2)); got != 9 {
		t.Errorf("it took %d guesses to find 9", got)
	}
	round := a.NewRound(a.Range, 7)
	for _, guess := range []int64{1, 10, 5} {
		round.Guess(guess)
	}
	if want := (Span{Min: 2, Max: 9}); round.Known.Possible != want {
		t.Errorf("%v is left", round.Known.Possible)
	}
}

func TestTheSeriesForALargeHarmonicNumberMeetsTheSum(t *testing.T) {
	if got, want := harmonic(1001), harmonic(1000)+1.0/1001; math.Abs(got-want) > 1e-13 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheMeanWithCloseIsThatOfEverySecret(t *testing.T) {
	for _, numbers := range []int64{1, 9, 10, 50, 333} {
		total, span := 0, Span{Min: 1, Max: numbers}
		for secret := range numbers {
			total += SolverCount(Hints, span, secret+1)
		}
		if got, want := Hints.Assignment().MeanCase(span), float64(total)/float64(numbers); math.Abs(got-want) > 1e-9 {
			t.Errorf("%d numbers: %v, not %v", numbers, got, want)
		}
	}
}
