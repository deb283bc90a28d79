package game

// A Solver finds a secret by halving. It sees replies, never the secret.
type Solver struct {
	// Possible is the numbers that fit every reply so far.
	Possible Span

	closeWithin uint64
	previous    int64
	countsUp    bool // where nothing can be halved
}

func (a *Assignment) newSolver(span Span) Solver {
	// Starting from the bottom makes the first guess the lower middle.
	return Solver{Possible: span, closeWithin: a.CloseWithin(span), previous: span.Min}
}

// Next returns the middle of the numbers still possible. Of two middles it
// takes the one nearer the previous guess, as the assignment's sample run does.
func (s *Solver) Next() int64 {
	if s.countsUp {
		return s.Possible.Min
	}
	half := s.Possible.Width() / 2
	lower, upper := up(s.Possible.Min, half), down(s.Possible.Max, half)
	if s.previous >= upper {
		return upper
	}
	return lower
}

// Learn narrows the possible numbers by the reply to a guess.
// If the replies contradict each other, Possible.Min passes Possible.Max.
func (s *Solver) Learn(guess int64, reply Reply) {
	s.previous = guess
	switch {
	case reply == Wrong && guess == s.Possible.Min:
		reply = TooLow
	case reply == Wrong && guess == s.Possible.Max:
		reply = TooHigh
	case reply == Wrong:
		return // a span cannot leave out a number in its middle
	}
	s.Possible = s.Possible.overlap(secretsThatGive(reply, guess, s.closeWithin))
}

// secretsThatGive returns the secrets for which guess would get reply.
func secretsThatGive(reply Reply, guess int64, closeWithin uint64) Span {
	const anyDistance = 1<<64 - 1
	switch reply {
	case TooLow:
		return above(guess, closeWithin+1, anyDistance)
	case CloseLow:
		return above(guess, 1, closeWithin)
	case CloseHigh:
		return below(guess, 1, closeWithin)
	case TooHigh:
		return below(guess, closeWithin+1, anyDistance)
	default:
		return Span{Min: guess, Max: guess}
	}
}

// Halvings is the most guesses that halving needs for any secret in the span, with no "close" to help it.
func (s Span) Halvings() int { return new(Assignment).WorstCase(s) }

// WorstCase is the most guesses that the solver needs for any secret in span, given enough tries.
func (a *Assignment) WorstCase(span Span) int {
	solver, count := a.newSolver(span), 1
	for ; solver.Possible.Width() > 0; count++ {
		solver = solver.afterWorstReply()
	}
	return count
}

// afterWorstReply makes the next guess, and gets the reply that leaves the most numbers.
func (s *Solver) afterWorstReply() Solver {
	var worst Solver
	for reply := TooLow; reply <= TooHigh; reply++ {
		next := *s
		next.Learn(s.Next(), reply)
		if next.Possible.size() > 0 && next.Possible.Width() >= worst.Possible.Width() {
			worst = next
		}
	}
	return worst
}
