package game

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
)

// A Strategy is a way for the computer to pick its guesses.
type Strategy int

// The strategies.
const (
	Halving Strategy = iota // the [Solver]
	Linear                  // counts up
	Random                  // any number that is still possible
	Blind                   // any number in the range, forgetting every reply
)

// A Cost is how many guesses a strategy takes, with no "close" and no limit on tries.
type Cost struct {
	Mean  float64 // over all secrets
	Worst uint64  // 0 if there is none
}

//nolint:gochecknoglobals // a table that is never changed
var strategies = [...]struct {
	name string
	pick func(r *Round, random *Secrets) int64
	cost func(numbers uint64) Cost
}{
	Halving: {
		"halving", func(r *Round, _ *Secrets) int64 { return r.Known.Next() },
		func(n uint64) Cost {
			plain, span := Assignment{}, Span{Min: math.MinInt64, Max: up(math.MinInt64, n-1)}
			return Cost{plain.MeanCase(span), uint64(plain.WorstCase(span))}
		},
	},
	Linear: {
		"linear", func(r *Round, _ *Secrets) int64 { return up(r.Range.Min, uint64(r.Count)) },
		func(n uint64) Cost { return Cost{(float64(n) + 1) / 2, n} },
	},
	Random: { // its mean is the mean depth of a random search tree
		"random", func(r *Round, random *Secrets) int64 { return random.draw(r.Known.Possible) },
		func(n uint64) Cost { return Cost{2*(1+1/float64(n))*harmonic(n) - 3, n} },
	},
	Blind: {
		"blind", func(r *Round, random *Secrets) int64 { return random.draw(r.Range) },
		func(n uint64) Cost {
			if n == 1 {
				return Cost{1, 1}
			}
			return Cost{Mean: float64(n)}
		},
	},
}

// Strategies lists every strategy.
func Strategies() []Strategy { return []Strategy{Halving, Linear, Random, Blind} }

// String returns the name that players type.
func (s Strategy) String() string { return strategies[s].name }

// UnmarshalText reads a name as String writes it, in any letter case.
func (s *Strategy) UnmarshalText(name []byte) error {
	i := slices.IndexFunc(Strategies(), func(known Strategy) bool { return strings.EqualFold(string(name), known.String()) })
	if i < 0 {
		return fmt.Errorf("unknown strategy %s: choose halving, linear, random or blind", quote(string(name)))
	}
	*s = Strategy(i)
	return nil
}

// Cost calculates the strategy's cost for a range of so many numbers, which must be at least 1. It plays no games.
func (s Strategy) Cost(numbers uint64) Cost { return strategies[s].cost(numbers) }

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

// longestWatch is the most guesses that are shown of a strategy that could go on for as long as the range.
const longestWatch = 100

// CutShort is how [Game.Watch] ends a round that would take too long.
type CutShort struct {
	Shown int
	// Needed is how many guesses the round would take in all: exactly for Linear, and on average for Blind.
	Needed *big.Int
}

func (c CutShort) Error() string {
	return fmt.Sprintf("stopped after %d of %v guesses", c.Shown, c.Needed)
}

func (s Strategy) cutShort(r *Round) error {
	if r.Count < longestWatch || s != Linear && s != Blind {
		return nil
	}
	before, last := int64(1), r.Secret
	if s == Blind { // what it has tried is no help to it
		before, last = int64(r.Count)+1, r.Range.Max
	}
	needed := new(big.Int).SetUint64(distance(r.Range.Min, last))
	return CutShort{Shown: r.Count, Needed: needed.Add(needed, big.NewInt(before))}
}
