package game

import "math"

// A Span is the whole numbers from Min to Max, both included.
type Span struct {
	Min, Max int64
}

// Contains reports whether n is in the span.
func (s Span) Contains(n int64) bool { return s.Min <= n && n <= s.Max }

// Width is Max - Min, one less than the count of numbers in the span.
// The count itself would not fit when the span is all of int64.
func (s Span) Width() uint64 { return distance(s.Min, s.Max) }

// size counts the numbers in the span, exactly up to 2^53 and closely beyond.
func (s Span) size() float64 {
	if s.Max < s.Min {
		return 0
	}
	return float64(s.Width()) + 1
}

func (s Span) overlap(other Span) Span {
	return Span{Min: max(s.Min, other.Min), Max: min(s.Max, other.Max)}
}

// distance is |a - b|. Unsigned subtraction wraps around to the right answer.
func distance(a, b int64) uint64 {
	return uint64(max(a, b)) - uint64(min(a, b))
}

// up is n + step, stopping at the end of int64.
func up(n int64, step uint64) int64 {
	return n + int64(min(step, distance(n, math.MaxInt64)))
}

// down is n - step, stopping at the end of int64.
func down(n int64, step uint64) int64 {
	return n - int64(min(step, distance(n, math.MinInt64)))
}

// above returns the numbers from nearest to farthest steps above n.
func above(n int64, nearest, farthest uint64) Span {
	if nearest > distance(n, math.MaxInt64) {
		return emptySpan()
	}
	return Span{Min: up(n, nearest), Max: up(n, farthest)}
}

// below returns the numbers from nearest to farthest steps below n.
func below(n int64, nearest, farthest uint64) Span {
	if nearest > distance(n, math.MinInt64) {
		return emptySpan()
	}
	return Span{Min: down(n, farthest), Max: down(n, nearest)}
}

func emptySpan() Span { return Span{Min: math.MaxInt64, Max: math.MinInt64} }
