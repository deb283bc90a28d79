package game

import (
	"fmt"
	"math/bits"
	"strings"
)

// Rules names one of the three assignments.
type Rules int

// The rule sets.
const (
	Range   Rules = iota // the player chooses both ends; one round
	Hints                // the player chooses a maximum and is told when close
	Classic              // 1 to 100, played by the player or the computer
)

// String returns the name that players type.
func (r Rules) String() string {
	switch r {
	case Hints:
		return "hints"
	case Classic:
		return "classic"
	default:
		return "range"
	}
}

// UnmarshalText reads a name as String writes it, in any letter case.
func (r *Rules) UnmarshalText(name []byte) error {
	for rules := Range; rules <= Classic; rules++ {
		if strings.EqualFold(string(name), rules.String()) {
			*r = rules
			return nil
		}
	}
	return fmt.Errorf("unknown rules %s: choose range, hints or classic", quote(string(name)))
}

// Allows returns an error if a round of these rules cannot be played over span.
func (r Rules) Allows(span Span) error {
	switch {
	case r == Classic && span != classicSpan():
		return constantError("classic is always 1 to 100; for other numbers choose range")
	case r == Hints && span.Min != 1:
		return constantError("hints always starts at 1; for other numbers choose range")
	case span.Max < span.Min:
		return fmt.Errorf("the largest number, %d, is below the smallest, %d", span.Max, span.Min)
	}
	return nil
}

// Promise is the number of guesses that [Hints] says will do for a maximum:
// the smallest k with 2^k >= maximum, and at least 1.
func Promise(maximum int64) int {
	return max(1, bits.Len64(uint64(maximum-1)))
}

// closeWithin is how far from the secret a guess still counts as close.
// It is 0 under rules that never say "close".
func (r Rules) closeWithin(span Span) uint64 {
	if r != Hints {
		return 0
	}
	return uint64(span.Max / 10)
}

func classicSpan() Span { return Span{Min: 1, Max: 100} }
