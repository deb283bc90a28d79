package check

import (
	"fmt"
	"math"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// closeness is what all the games so far have shown about "close". A reworded reply
// may mean either, but must not be given both to a close guess and to a far one.
type closeness struct {
	uses map[replyUse]string // an example of each
}

type replyUse struct {
	words   string
	isClose bool
}

func (c *closeness) judge(g *autoplay.Game) (findings []finding) {
	a := g.Assignment()
	for _, r := range g.Rounds {
		secret, known := r.Secret()
		if a.Close == 0 || !known {
			continue
		}
		if c.uses == nil {
			c.uses = map[replyUse]string{}
		}
		within := a.CloseWithin(r.Range)
		for _, guess := range r.Guesses {
			if guess.EndedRound {
				continue
			}
			distance := game.Span{Min: secret, Max: guess.Number}.Width()
			use := replyUse{guess.Words(), distance <= within}
			facts := func() string {
				return fmt.Sprintf("With the range %d to %d, close means %d away or less. The secret was %d, and the guess %d is %d away.",
					r.Range.Min, r.Range.Max, within, secret, guess.Number, distance) +
					typed(g, guess.Exchange) + labelled("reply", showGuess(guess))
			}
			if c.uses[use] == "" {
				c.uses[use] = facts()
			}
			saysClose := guess.Line == game.SayCloseLow || guess.Line == game.SayCloseHigh
			other := c.uses[replyUse{use.words, !use.isClose}]
			switch {
			case saysClose && !use.isClose:
				findings = append(findings, finding{check: rubric.Close, status: Failed, detail: facts()})
			case other != "" && !saysClose && guess.Line != "":
				findings = append(findings, failure(rubric.Close, c.uses[replyUse{use.words, true}]))
			case other != "" && guess.Line == "":
				findings = append(findings, failure(rubric.Close, facts()+"\nThe same reply came here too. "+other))
			}
		}
	}
	return findings
}

// playEdgesOfClose finds the secret without guessing it, and then guesses on each
// side of each edge. A tenth of 1,000 is whole, and a tenth of 1,009 must be rounded down.
func playEdgesOfClose(s *session) error {
	setUps := []game.Settings{s.setUp(game.Span{Min: 1, Max: 1000}), s.setUp(game.Span{Min: 1, Max: 1009})}
	if s.a.Tries > 0 && !s.a.Has(game.AskTries) {
		setUps = []game.Settings{s.setUp(game.Span{Min: 1, Max: 1<<min(max(s.a.Tries-3, 4), 10) + 3})}
	}
	for _, setUp := range slices.Compact(setUps) {
		var p narrower
		edge := int64(min(s.a.CloseWithin(setUp.Range), math.MaxInt32))
		untried := []int64{-edge - 1, -edge, edge + 1, edge}
		untried = slices.DeleteFunc(untried, func(offset int64) bool {
			return offset == 0 || uint64(max(offset, -offset)) > setUp.Range.Width()
		})
		done, err := s.keepTrying(100, func(when autoplay.When) (bool, error) {
			r, err := s.playRound(when, setUp, func(r *autoplay.Round) (err error) {
				err = p.narrow(r, 0)
				secret, known := r.Secret()
				for _, offset := range untried {
					if err == nil && known && r.Left() > 1 && !r.Over() && r.Range.Contains(secret+offset) {
						err = r.Guess(secret + offset)
					}
				}
				return err
			})
			if err != nil {
				return false, err
			}
			if secret, known := r.Secret(); known {
				untried = slices.DeleteFunc(untried, func(offset int64) bool {
					return slices.ContainsFunc(r.Guesses, func(g *autoplay.Guess) bool {
						return g.Number == secret+offset && !g.EndedRound
					})
				})
			}
			return len(untried) == 0 || s.results.status(rubric.Close) == Failed, nil
		})
		if err != nil {
			return err
		}
		if !done {
			s.decide(Undecided, "The secrets gave no chance to try the edge of close on both sides.")
		}
	}
	return s.pass()
}
