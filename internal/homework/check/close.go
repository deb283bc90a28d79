package check

import (
	"fmt"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
)

// closeSetUps are the rounds in which to try the edge of close.
// A tenth of 1,000 is whole, and a tenth of 1,009 must be rounded down.
func closeSetUps(a *game.Assignment) []game.Settings {
	upTo := func(largest int64) game.Settings { return autoplay.Nearest(a, game.Span{Min: 1, Max: largest}) }
	if a.Tries > 0 && !a.Has(game.AskTries) {
		return []game.Settings{upTo(1<<min(max(a.Tries-3, 4), 10) + 3)}
	}
	return slices.Compact([]game.Settings{upTo(1000), upTo(1009)})
}

// offsetsAtEdgeOfClose lists how far from the secret the last close guess and the first far one lie, on each side.
func offsetsAtEdgeOfClose(a *game.Assignment, span game.Span) []int64 {
	edge := edgeOfClose(a, span)
	return slices.DeleteFunc([]int64{-edge - 1, -edge, edge + 1, edge}, func(offset int64) bool {
		return offset == 0 || uint64(max(offset, -offset)) > span.Width()
	})
}

// playEdgesOfClose finds the secret without guessing it, and then guesses on each side of each edge.
func playEdgesOfClose(s *series) error {
	if s.habits.Hints != autoplay.TrueHints {
		return nil
	}
	for _, setUp := range closeSetUps(s.level) {
		var n narrower
		untried := offsetsAtEdgeOfClose(s.level, setUp.Range)
		err := s.keepTrying(roundsToBeSure(setUp), func(when autoplay.When) (bool, error) {
			r, err := s.playRound(when, setUp, func(r *autoplay.Round) error {
				if r.Left() <= r.Range.Halvings() {
					return guessAcrossEdge(r, edgeOfClose(s.level, r.Range))
				}
				return aimAtEdges(r, &n, untried)
			})
			if err != nil {
				return false, err
			}
			secret, known := r.Secret()
			untried = slices.DeleteFunc(untried, func(offset int64) bool {
				return known && slices.ContainsFunc(r.Guesses, func(g *autoplay.Guess) bool {
					return g.Number == secret+offset && !g.EndedRound
				})
			})
			return len(untried) == 0 || setUp.Tries == 1 || setUp.Tries == 2, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func aimAtEdges(r *autoplay.Round, n *narrower, offsets []int64) error {
	err := n.narrow(r, 0)
	secret, known := r.Secret()
	for _, offset := range offsets {
		if err == nil && known && r.Left() > 1 && r.Range.Contains(secret+offset) {
			err = r.Aim(secret + offset)
		}
	}
	return err
}

// guessAcrossEdge is for a round with too few tries to find the secret first. It guesses two neighbours. If only one is called
// close, the edge lies between them, and that tells where the secret should be.
func guessAcrossEdge(r *autoplay.Round, edge int64) error {
	lower := r.Range.Min + int64(r.Range.Width()/2)
	if err := autoplay.AimingAt(lower, lower+1)(r); err != nil || r.Over() {
		return err
	}
	switch a, b := r.Guesses[0], r.Guesses[1]; {
	case a.Words() == b.Words() || a.Side != b.Side:
		return nil
	case a.Side == autoplay.Below:
		return r.Aim(min(lower+1+edge, r.Range.Max))
	default:
		return r.Aim(max(lower-edge, r.Range.Min))
	}
}

// judgeCloseness compares each reply with the guess's distance from the secret. The program's own words may mean close or far,
// but not both.
func (f *findings) judgeCloseness(a *game.Assignment, records []*record) {
	type use struct {
		words   string
		isClose bool
	}
	examples := map[use]failure{}
	for g, r := range roundsOf(records) {
		secret, known := r.Secret()
		edge := edgeOfClose(a, r.Range)
		for _, guess := range r.Guesses {
			if !known || guess.EndedRound {
				continue
			}
			offset := guess.Number - secret
			distance := max(offset, -offset)
			f.seen.see(r.Level, only(distance == edge || distance == edge+1, guessOffBy(offset, edge))...)
			if r.Lost() && lastGuess(r).WasPossible() {
				continue // a last try that was right, and called wrong, would put the secret one off
			}
			here := failure{fault: wrongClose, place: placeOfGuess(g, guess), value: fmt.Sprint(edge)}
			here.values = game.Values{Range: r.Range, Secret: secret, Guess: guess.Number}
			isClose, saysClose := distance <= edge, guess.Line == game.SayCloseLow || guess.Line == game.SayCloseHigh
			examples[use{guess.Words(), isClose}] = here
			_, isUsedForBoth := examples[use{guess.Words(), !isClose}]
			switch {
			case saysClose && !isClose:
				f.fail(here)
			case isUsedForBoth && !saysClose:
				missed := examples[use{guess.Words(), true}]
				missed.leavesOut = []game.Line{game.SayCloseLow, game.SayCloseHigh}
				f.fail(missed)
			}
		}
	}
}
