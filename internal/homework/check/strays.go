package check

import (
	"math"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// A stray is a round whose secret lay outside the range.
type stray struct {
	place
	span  game.Span // the range
	isFar bool      // it is known to have been more than one outside
}

// strayIn returns a round as a stray, placed at the first reply that points outside the range.
func strayIn(g *autoplay.Game, r *autoplay.Round) stray {
	guess := lastGuess(r)
	for _, earlier := range slices.Backward(r.Guesses) {
		if left := earlier.Narrow(r.Due); left.Min > left.Max {
			guess = earlier
		}
	}
	return stray{placeOfGuess(g, guess), r.Due, r.IsFarOut || r.Range != r.Due}
}

// judgeStrays tells an end that is one off, which is a fault of both-ends, from a range that is plainly another.
// The games of each special trial are judged apart, so that a fault of theirs alone stays with them.
func (f *findings) judgeStrays(records []*record) {
	isFar := map[rubric.Name]bool{}
	for key, sharing := range byKindAndRange(records) {
		isFar[key.special] = isFar[key.special] || hasFarStrays(sharing, key.span)
	}
	for _, r := range records {
		for _, s := range r.strays {
			found := failure{fault: oneOutside, place: s.place, values: game.Values{Range: s.span}, endsGame: r.Problem != nil}
			if isFar[""] || isFar[r.specialTrial()] {
				found.fault, found.hides = farOutside, needsRange
			}
			f.fail(found)
		}
	}
}

// needsRange has the checks that mean nothing in a program that draws from a range of its own.
var needsRange = []rubric.Name{rubric.BothEnds, rubric.EqualEnds, rubric.Zero, rubric.Negative, rubric.Levels, rubric.Close}

// hasOwnRange reports whether a secret was really found far outside the range. The habit alone is not enough, since a secret
// that is one off also starts FindHighestSecret.
func (s *session) hasOwnRange() bool {
	hasFarStray := func(r *record) bool { return slices.ContainsFunc(r.strays, func(s stray) bool { return s.isFar }) }
	return s.habits.HighestSecret != 0 && slices.ContainsFunc(s.records, hasFarStray)
}

type kindAndRange struct {
	special rubric.Name
	span    game.Span
}

func byKindAndRange(records []*record) map[kindAndRange][]*record {
	groups := map[kindAndRange][]*record{}
	for _, r := range records {
		if len(r.Rounds) > 0 {
			key := kindAndRange{r.specialTrial(), r.Rounds[len(r.Rounds)-1].Range}
			groups[key] = append(groups[key], r)
		}
	}
	return groups
}

// hasFarStrays looks for a secret that is known to be far outside span. A program may refuse the guess that would show one, so
// it also looks for more strays than ends that are one off would give.
func hasFarStrays(records []*record, span game.Span) bool {
	rounds, strays := 0, 0
	for _, r := range records {
		isAlways := r.isStop && len(r.strays) > 0 && span.Width() > 1
		if isAlways || slices.ContainsFunc(r.strays, func(s stray) bool { return s.isFar }) {
			return true
		}
		if r.isSample {
			rounds, strays = rounds+len(r.Rounds), strays+len(r.strays)
		}
	}
	ifBothEndsOneOff := float64(rounds) * 2 / (float64(span.Width()) + 3)
	return float64(strays) > ifBothEndsOneOff+5*math.Sqrt(ifBothEndsOneOff)+5 // five standard deviations, and more for few rounds
}
