package check

import (
	"slices"
	"strconv"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
)

func TestAnEndOfTheSearchMayBeTheWrongGuessBesideIt(t *testing.T) {
	for _, c := range []struct {
		name     string
		possible game.Span
		want     []int
	}{
		{"low", game.Span{Min: 2, Max: 9}, []int{1, 2}},
		{"high", game.Span{Min: 2, Max: 9}, []int{9, 10}},
		{"low", game.Span{Min: 1, Max: 10}, []int{1}},
		{"high", game.Span{Min: 1, Max: 10}, []int{10}},
	} {
		values := game.Values{Range: game.Span{Min: 1, Max: 10}, Possible: c.possible}
		s := slot{name: c.name, expected: autoplay.Expected{Values: values}}
		var accepted []int
		for n := range 12 {
			if s.holds(strconv.Itoa(n)) {
				accepted = append(accepted, n)
			}
		}
		if !slices.Equal(accepted, c.want) {
			t.Errorf("with %v left, {%s} may be %v, want %v", c.possible, c.name, accepted, c.want)
		}
	}
}
