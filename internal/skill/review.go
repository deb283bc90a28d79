package skill

import (
	"math"
	"slices"

	"example.com/guessh/game"
)

// A Review sums up a round in bounded memory, however many guesses it takes.
// The zero value is ready for the first guess.
type Review struct {
	// Turns holds every turn of a short round, and the first and last of a long one.
	Turns []game.Turn
	// Worst is the first turn with the lowest skill.
	Worst game.Turn
	// Count and TotalSkill cover every turn.
	Count      int
	TotalSkill float64
	// Luck is how many guesses chance has saved, or if negative, cost.
	Luck float64
}

// Add takes in the round's next turn.
func (r *Review) Add(turn game.Turn) {
	const firstKept, allKept = 14, 20
	skill := Of(turn)
	if r.Count == 0 || skill < Of(r.Worst) {
		r.Worst = turn
	}
	r.Count++
	r.TotalSkill += skill
	r.Luck += luck(turn)
	if len(r.Turns) == allKept {
		r.Turns = slices.Delete(r.Turns, firstKept, firstKept+1)
	}
	r.Turns = append(r.Turns, turn)
}

// Skill is the mean skill of the guesses, from 0 to 100.
func (r *Review) Skill() int {
	return int(math.Round(r.TotalSkill / float64(max(1, r.Count))))
}

// SolverCount is how many guesses the solver takes to find secret, given enough tries.
func SolverCount(a *game.Assignment, span game.Span, secret int64) int {
	round := a.NewRound(span, secret)
	round.Tries = 0
	return len(round.Halve())
}
