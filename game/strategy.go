package game

import (
	"fmt"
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

//nolint:gochecknoglobals // a table that is never changed
var strategies = [...]struct {
	name string
	pick func(r *Round, random *Secrets) int64
}{
	Halving: {"halving", func(r *Round, _ *Secrets) int64 { return r.Known.Next() }},
	Linear:  {"linear", func(r *Round, _ *Secrets) int64 { return up(r.Range.Min, uint64(r.Count)) }},
	Random:  {"random", func(r *Round, random *Secrets) int64 { return random.draw(r.Known.Possible) }},
	Blind:   {"blind", func(r *Round, random *Secrets) int64 { return random.draw(r.Range) }},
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
