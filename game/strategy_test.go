package game

import (
	"errors"
	"fmt"
	"io"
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
