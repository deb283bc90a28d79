package class

import (
	"math"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/class/store"
)

// rounds is a list of one student's rounds.
type rounds []store.Round

func (all rounds) where(keep func(store.Round) bool) rounds {
	return slices.DeleteFunc(slices.Clone(all), func(r store.Round) bool { return !keep(r) })
}

func (all rounds) of(activity store.Activity) rounds {
	return all.where(func(r store.Round) bool { return r.Activity == activity.Number })
}

func (all rounds) won() rounds    { return all.where(store.Round.Won) }
func (all rounds) over() rounds   { return all.where(store.Round.Over) }
func (all rounds) played() rounds { return all.where(func(r store.Round) bool { return r.Count > 0 }) }

// skill is the mean over the rounds that have a guess, as a spreadsheet would average the export.
func (all rounds) skill() int {
	return int(math.Round(all.played().mean(store.Round.Skill)))
}

// meanGuesses is for the rounds that were won.
func (all rounds) meanGuesses() float64 {
	return all.won().mean(func(r store.Round) int { return r.Count })
}

func (all rounds) mean(value func(store.Round) int) float64 {
	total := 0
	for _, r := range all {
		total += value(r)
	}
	return float64(total) / float64(max(1, len(all)))
}

// A step is what a student does next.
type step int

const (
	playRound step = iota
	waitForStart
	waitForResume
	waitForNext
	leaveFinished
	leaveClosed
)

// nextStep also returns the round to go on with. For playRound, nil means a new one.
func nextStep(class store.Class, student store.Student) (step, *store.Round) {
	activity, paced := class.Current(), class.Pace != store.OwnPace
	var open *store.Round
	last := len(student.Rounds) - 1
	if last >= 0 && student.Rounds[last].Activity == activity.Number && !student.Rounds[last].Over() {
		open = &student.Rounds[last]
	}
	done := len(rounds(student.Rounds).of(activity).over()) >= activity.Rounds
	switch {
	case done && !paced:
		return leaveFinished, nil
	case class.Closed && (paced || open == nil):
		return leaveClosed, nil
	case done:
		return waitForNext, nil
	case class.Pace == store.Lobby:
		return waitForStart, nil
	case class.Pace == store.Paused:
		return waitForResume, nil
	default:
		return playRound, open
	}
}

// turnsOf plays a stored round's guesses again. It returns the round as they leave it.
func turnsOf(activity store.Activity, saved store.Round, player string) (*game.Round, []game.Turn) {
	round := activity.NewRound(saved.Secret)
	round.Player = player
	turns := make([]game.Turn, len(saved.Guesses))
	for i, guess := range saved.Guesses {
		turns[i] = round.Guess(guess)
	}
	// A very long round has more to it than the guesses that were kept.
	round.Count, round.Known.Possible = saved.Count, saved.Possible
	return round, turns
}
