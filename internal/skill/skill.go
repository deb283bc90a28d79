// Package skill measures guessing: how good one guess is, how a round went, and what each strategy costs.
package skill

import (
	"math"

	"example.com/guessh/game"
)

// Of scores a guess from 0 to 100: the information it could be expected to
// bring, as a share of what the solver's guess would have. It does not look at
// the reply, so luck cannot change it. A guess that was ruled out scores 0, even if "close" could teach it something,
// since it could never have won.
//
// From 1 to 100, the solver's 50 splits the numbers 49, 1, 50 and brings 1.07 bits.
// A guess of 3 splits them 2, 1, 97 and brings 0.22, for a skill of 21.
func Of(t game.Turn) float64 {
	switch {
	case !t.Before.Contains(t.Guess):
		return 0
	case t.Before.Width() == 0:
		return 100
	default:
		return 100 * min(1, information(t, t.Guess)/information(t, t.Advice))
	}
}

// information is the entropy, in bits, of the reply to guess.
func information(t game.Turn, guess int64) (bits float64) {
	for reply := game.TooLow; reply <= game.TooHigh; reply++ {
		if chance := secretsGiving(t, reply, guess) / size(t.Before); chance > 0 {
			bits -= chance * math.Log2(chance)
		}
	}
	return bits
}

// luck is how many guesses the reply saved, compared with an average reply.
func luck(t game.Turn) float64 {
	expected := 0.0
	for reply := game.TooLow; reply <= game.TooHigh; reply++ {
		left := secretsGiving(t, reply, t.Guess)
		expected += left / size(t.Before) * guessesToGo(reply, left)
	}
	return expected - guessesToGo(t.Reply, size(t.After))
}

// secretsGiving counts the possible secrets for which guess would get reply.
func secretsGiving(t game.Turn, reply game.Reply, guess int64) float64 {
	solver := solverFor(t.Assignment, t.Range, t.Before)
	solver.Learn(guess, reply)
	return size(solver.Possible)
}

// solverFor halves the possible numbers of a round over span, even if the assignment gives no direction.
func solverFor(a *game.Assignment, span, possible game.Span) game.Solver {
	solver := (&game.Assignment{Close: a.Close}).NewRound(span, span.Min).Known
	solver.Possible = possible
	return solver
}

// size counts the numbers in a span, exactly up to 2^53 and closely beyond.
func size(s game.Span) float64 {
	if s.Max < s.Min {
		return 0
	}
	return float64(s.Width()) + 1
}

// guessesToGo is the mean number of guesses that plain halving needs for the
// numbers left by a reply: the mean depth of a balanced tree with that many nodes.
func guessesToGo(reply game.Reply, left float64) float64 {
	if reply == game.Correct || left == 0 {
		return 0
	}
	depth := math.Floor(math.Log2(left)) + 1
	return (depth*(left+1) - (math.Exp2(depth) - 1)) / left
}
