package check

import (
	"fmt"
	"math"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
)

const (
	// missedByChance is how often a correct program may be said never to pick from one part of its range.
	missedByChance = 1.5e-5
	// largestSampled is the most numbers in a range whose ends are waited for.
	largestSampled = 1000

	smallestSecret sight = "the smallest number as the secret"
	largestSecret  sight = "the largest number as the secret"
)

// A part is the numbers at one end of a range that a faulty program would never pick.
type part struct {
	game.Span
	sight sight
	// edge is its innermost number. A guess of that tells whether the secret is in the part.
	edge  int64
	fault fault
	what  string
}

// partsOf lists a range's two ends, and what it has that another level does not.
func partsOf(a *game.Assignment, span game.Span) (parts []part) {
	if span.Width() > 0 {
		parts = []part{
			{game.Span{Min: span.Min, Max: span.Min}, smallestSecret, span.Min, neverAnEnd, "smallest"},
			{game.Span{Min: span.Max, Max: span.Max}, largestSecret, span.Max, neverAnEnd, "largest"},
		}
	}
	return append(parts, partsBeyondOtherLevels(a, span)...)
}

func partsBeyondOtherLevels(a *game.Assignment, span game.Span) (parts []part) {
	add := func(numbers game.Span, edge int64, what string) {
		if p := (part{numbers, sight("a secret " + what), edge, levelIgnored, what}); !slices.Contains(parts, p) {
			parts = append(parts, p)
		}
	}
	for _, level := range a.Levels {
		other := level.Range
		if a.HasFixedRange() && span.Contains(other.Max) && other.Max < span.Max {
			add(game.Span{Min: other.Max + 1, Max: span.Max}, other.Max+1, fmt.Sprint("above ", other.Max))
		}
		if a.HasFixedRange() && span.Contains(other.Min) && other.Min > span.Min {
			add(game.Span{Min: span.Min, Max: other.Min - 1}, other.Min-1, fmt.Sprint("below ", other.Min))
		}
	}
	return parts
}

// holdsSecretOf reports whether the round's secret was in the part. So it may have been, for a computer that ran out of tries.
func (p part) holdsSecretOf(r *autoplay.Round) bool {
	possible := r.Possible()
	if r.ByComputer && r.Lost() {
		return possible.Contains(p.edge)
	}
	hasSecret := possible.Min <= possible.Max
	return hasSecret && p.Contains(possible.Min) && p.Contains(possible.Max)
}

// wasTriedIn reports whether the round would have shown it, had the secret been in the part.
func (p part) wasTriedIn(r *autoplay.Round) bool {
	isEdge := func(guess *autoplay.Guess) bool { return guess.Number == p.edge && guess.Side.IsWrong() }
	wasRefused := len(r.Refusals) > 0 && !r.Possible().Contains(p.edge)
	return r.ByComputer || r.Tries == 0 && r.Won() || wasRefused ||
		slices.ContainsFunc(r.Guesses, isEdge) && (p.Width() == 0 || !r.Possible().Contains(p.edge))
}

// mayHaveLostSecret reports whether a game stopped before its secret was known. Some secret may always do that, as one does
// that equals the first value of the guess.
func mayHaveLostSecret(r *record) bool {
	return r.isSample && r.Problem != nil && r.Problem.Kind == autoplay.Stopped && !r.Problem.EndsRound
}

// A tally counts the secrets of a sample.
//
// A secret counts as a new draw only if it differs from the one before, or was picked at a scattered time. A program that
// is seeded from the clock repeats itself, and Java's first nextInt(2) stays the same for seconds.
type tally struct {
	seen evidence
	// odds has, for each part, the logarithm of the chance that a correct program would not have picked from it by now.
	odds          map[sight]float64
	rounds, draws int
	repeats       int // in a row
	game          *autoplay.Game
	last          *autoplay.Round
}

func newTally() *tally { return &tally{seen: evidence{}, odds: map[sight]float64{}} }

func (t *tally) add(g *autoplay.Game, r *autoplay.Round) {
	if possible := r.Possible(); len(r.Guesses) == 0 || possible.Min > possible.Max || r.Outcome == autoplay.EndedSomehow {
		return
	}
	numbers := float64(r.Range.Width()) + 1
	isFresh, differs := g.Scattered && r == g.Rounds[0], t.last != nil && r.Differs(t.last)
	t.game, t.last = g, r
	t.rounds++
	t.repeats++
	if isFresh || differs {
		t.draws, t.repeats = t.draws+1, 0
	}
	if !isFresh {
		numbers = max(2, numbers-1) // a secret that differs from the last has one number fewer to be
	}
	for _, p := range partsOf(g.Assignment(), r.Range) {
		if p.holdsSecretOf(r) {
			t.seen[p.sight] = true
		} else if (isFresh || differs) && p.wasTriedIn(r) {
			t.odds[p.sight] += math.Log1p(-min(float64(p.Width())+1, numbers-0.5) / numbers)
		}
	}
}

// isNeverPicked reports whether chance no longer explains that a part has not turned up.
func (t *tally) isNeverPicked(p part) bool {
	return !t.seen.has(p.sight) && t.odds[p.sight] < math.Log(missedByChance)
}

// unseen lists those of the parts that have yet to turn up.
func (t *tally) unseen(parts []part) []part {
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return t.seen.has(p.sight) })
}

// drawsToGo is how many more it takes to show that one of a range's parts is never picked.
func (t *tally) drawsToGo(parts []part, span game.Span) float64 {
	fewest := math.Inf(1)
	for _, p := range parts {
		share := (float64(p.Width()) + 1) / (float64(span.Width()) + 1)
		fewest = min(fewest, (math.Log(missedByChance)-t.odds[p.sight])/math.Log1p(-share))
	}
	return fewest
}

// judgeSamples tallies the secrets of each level, and those of the computer's own rounds.
func (f *findings) judgeSamples(a *game.Assignment, records []*record, seen evidence) {
	type kind struct {
		level      string
		byComputer bool
	}
	if slices.ContainsFunc(records, mayHaveLostSecret) {
		return
	}
	var kinds []kind
	tallies := map[kind]*tally{}
	samples := slices.DeleteFunc(slices.Clone(records), func(r *record) bool { return !r.isSample })
	for g, r := range roundsOf(samples) {
		k := kind{r.Level, r.ByComputer}
		if tallies[k] == nil {
			kinds, tallies[k] = append(kinds, k), newTally()
		}
		tallies[k].add(g, r)
	}
	for _, k := range kinds {
		t := tallies[k]
		if t.last == nil {
			continue
		}
		for _, p := range partsOf(a, t.last.Range) {
			if t.isNeverPicked(p) && (k.byComputer || !seen.has(p.sight.at(k.level))) {
				found := failure{fault: p.fault, place: placeOfGuess(t.game, lastGuess(t.last)), what: p.what}
				found.values = game.Values{Range: t.last.Range, Secret: p.edge, Level: k.level}
				found.values.Rounds = t.rounds
				f.fail(found)
			}
		}
	}
}
