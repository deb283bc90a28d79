package skill

import (
	"maps"
	"math"
	"slices"

	"example.com/guessh/game"
)

// A Cost is how many guesses a strategy takes, with no "close" and no limit on tries.
type Cost struct {
	Mean  float64 // over all secrets
	Worst uint64  // 0 if there is none
}

// CostOf calculates a strategy's cost for a range of n numbers, which must be at least 1. It plays no games.
func CostOf(strategy game.Strategy, n uint64) Cost {
	switch {
	case strategy == game.Halving || n == 1:
		plain, span := &game.Assignment{}, spanOfWidth(n-1)
		return Cost{MeanCase(plain, span), uint64(plain.WorstCase(span))}
	case strategy == game.Linear:
		return Cost{(float64(n) + 1) / 2, n}
	case strategy == game.Random: // the mean depth of a random search tree
		return Cost{2*(1+1/float64(n))*harmonic(n) - 3, n}
	default:
		return Cost{Mean: float64(n)}
	}
}

func spanOfWidth(width uint64) game.Span {
	return game.Span{Min: math.MinInt64, Max: math.MinInt64 + int64(width)} // the sum wraps around to the right answer
}

// MeanCase is how many guesses the solver needs on average over the secrets in span, given enough tries.
func MeanCase(a *game.Assignment, span game.Span) float64 {
	// Stretches of one width cost the same, and halving makes only a few widths at each depth.
	total, guesses := 0.0, 1.0
	for level := map[uint64]float64{span.Width(): 1}; len(level) > 0; guesses++ {
		next := map[uint64]float64{}
		for _, width := range slices.Sorted(maps.Keys(level)) {
			total += guesses * level[width]
			for _, reply := range []game.Reply{game.TooLow, game.CloseLow, game.CloseHigh, game.TooHigh} {
				solver := solverFor(a, span, spanOfWidth(width))
				solver.Learn(solver.Next(), reply)
				if size(solver.Possible) > 0 {
					next[solver.Possible.Width()] += level[width]
				}
			}
		}
		level = next
	}
	return total / size(span)
}

// harmonic is 1 + 1/2 + ... + 1/n. Past a thousand, the series for it is exact to the last digit of a float.
func harmonic(n uint64) (sum float64) {
	const eulerGamma = 0.57721566490153286
	if x := float64(n); n > 1000 {
		return math.Log(x) + eulerGamma + 1/(2*x) - 1/(12*x*x) + 1/(120*x*x*x*x)
	}
	for ; n > 0; n-- {
		sum += 1 / float64(n)
	}
	return sum
}
