package check

import (
	"slices"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// needWin lists the checks that earn nothing in a program that cannot be won.
var needWin = []rubric.Name{
	rubric.Result, rubric.BothEnds, rubric.EqualEnds, rubric.Zero, rubric.Negative,
	rubric.Tries, rubric.Close, rubric.PlayAgain, rubric.Menus,
}

// winRecord is what the player's rounds have shown about whether the game can be won.
type winRecord struct {
	sawWin bool
	// ranOut counts the rounds in which every number was ruled out, between a too low and a too high.
	ranOut  int
	example string
	// expectedWins is how many a correct program would have given for these guesses, on average.
	expectedWins float64
}

func (w *winRecord) add(g *autoplay.Game) {
	for _, r := range g.Rounds {
		w.sawWin = w.sawWin || g.Assignment().ComputerGuesses && r.Won()
		if r.ByComputer || len(r.Guesses) == 0 {
			continue
		}
		w.sawWin = w.sawWin || r.Won() || r.Outcome == autoplay.EndedSomehow
		for _, guess := range r.Guesses {
			w.expectedWins += guess.ChanceOfWin
		}
		if low, high := r.RanOutBetween(); low != nil {
			w.ranOut++
			last := r.Guesses[len(r.Guesses)-1]
			w.example = typed(g, last.Exchange) + labelled("below", showGuess(low)) + labelled("above", showGuess(high))
			if low.Number < last.Number && last.Number < high.Number {
				w.example += labelled("between", showGuess(last))
			}
		}
	}
}

// isDisproved goes by chance too, if each round has a secret of its own. e^-14 is under one in a million.
func (w *winRecord) isDisproved(drawsAfresh bool) bool {
	return !w.sawWin && (w.ranOut >= 2 || drawsAfresh && w.expectedWins > 14)
}

func (w *winRecord) finding() finding {
	const advice = "The game cannot be won: no guess is ever called right. Is the guess compared with the secret as a number?"
	return failure(rubric.Replies, advice+w.example)
}

func (l *results) cannotEarn(name rubric.Name) bool {
	isBroken := l.verdicts[rubric.Replies].status == Failed || l.verdicts[rubric.Runs].status == Failed
	return !l.wins.sawWin && isBroken && slices.Contains(needWin, name)
}
