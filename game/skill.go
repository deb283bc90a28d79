package game

import "math"

// RuledOut reports whether earlier replies, or the range, had already excluded the guess.
func (t Turn) RuledOut() bool { return !t.Before.Contains(t.Guess) }

// Skill scores the guess from 0 to 100: the information it could be expected to
// bring, as a share of what the solver's guess would have. It does not look at
// the reply, so luck cannot change it.
func (t Turn) Skill() float64 {
	switch {
	case t.RuledOut():
		return 0
	case t.Before.Width() == 0:
		return 100
	default:
		return 100 * min(1, t.information(t.Guess)/t.information(t.Advice))
	}
}

// information is the entropy, in bits, of the reply to guess.
func (t Turn) information(guess int64) float64 {
	bits := 0.0
	for reply := TooLow; reply <= TooHigh; reply++ {
		if chance := t.secretsGiving(reply, guess) / t.Before.size(); chance > 0 {
			bits -= chance * math.Log2(chance)
		}
	}
	return bits
}

// luck is how many guesses the reply saved, compared with an average reply.
func (t Turn) luck() float64 {
	expected := 0.0
	for reply := TooLow; reply <= TooHigh; reply++ {
		left := t.secretsGiving(reply, t.Guess)
		expected += left / t.Before.size() * guessesToGo(reply, left)
	}
	return expected - guessesToGo(t.Reply, t.After.size())
}

// secretsGiving counts the possible secrets for which guess would get reply.
func (t Turn) secretsGiving(reply Reply, guess int64) float64 {
	return t.Before.overlap(secretsThatGive(reply, guess, assignmentOf(t.Assignment, t.Rules).CloseWithin(t.Range))).size()
}

// guessesToGo is the mean number of guesses that plain halving needs for the
// numbers left by a reply: the mean depth of a balanced tree with that many nodes.
func guessesToGo(reply Reply, left float64) float64 {
	if reply == Correct || left == 0 {
		return 0
	}
	depth := math.Floor(math.Log2(left)) + 1
	return (depth*(left+1) - (math.Exp2(depth) - 1)) / left
}
