package check

import (
	"iter"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
)

// judgeAcross finds what no one game can show.
func judgeAcross(a *game.Assignment, records []*record, seen evidence) findings {
	f := findings{seen: seen}
	if a.ComputerGuesses {
		f.seeEverySecret(a, records)
		return f
	}
	f.judgeRuns(records)
	f.judgeSamples(a, records)
	f.judgeLastTryWins(records)
	if a.Close > 0 {
		f.judgeCloseness(a, records)
	}
	return f
}

// roundsOf yields every round that has a guess, with its game.
func roundsOf(records []*record) iter.Seq2[*autoplay.Game, *autoplay.Round] {
	return func(yield func(*autoplay.Game, *autoplay.Round) bool) {
		for _, record := range records {
			for _, r := range record.Rounds {
				if len(r.Guesses) > 0 && !yield(record.Game, r) {
					return
				}
			}
		}
	}
}

// judgeLastTryWins looks for a win on the last try that is also called a loss.
// It knows a loss by a line that lost rounds have and earlier wins do not, whatever its words.
func (f *findings) judgeLastTryWins(records []*record) {
	inLosses, inOthers := map[string]bool{}, map[string]bool{}
	var suspects []place
	for g, r := range roundsOf(records) {
		for _, guess := range r.Guesses {
			for _, line := range printedLines(guess.Reply) {
				switch isLastTry := guess == lastGuess(r) && r.Left() == 0; {
				case r.ByComputer:
				case isLastTry && r.Outcome == autoplay.Won:
					suspects = append(suspects, place{game: g, at: guess.Exchange, line: line})
				case isLastTry && r.Outcome == autoplay.Lost:
					inLosses[autoplay.Words(line)] = true
				case !isLastTry:
					inOthers[autoplay.Words(line)] = true
				}
			}
		}
	}
	for _, suspect := range suspects {
		isLosingLine := inLosses[autoplay.Words(suspect.line)] && !inOthers[autoplay.Words(suspect.line)]
		if isLosingLine && f.seen.has(earlyWin) && !isPartOfWinOrEnding(suspect) {
			f.fail(failure{fault: winsAndLoses, place: suspect})
		}
	}
}

// isPartOfWinOrEnding is true of a line that the assignment has there, such as one that changes with the number of wins.
func isPartOfWinOrEnding(p place) bool {
	return len(printedLines(p.at.Text)) <= len(printedLines(p.at.ExpectedText(p.game.Assignment())))
}

// A replyTally counts how often each kind of reply was to be expected, and whether it ever came.
type replyTally struct {
	came     map[autoplay.Side]bool
	expected map[autoplay.Side]float64
	rounds   int
	// ranOut counts the rounds in which every number was ruled out, between a too low and a too high.
	ranOut  int
	example place
}

// tallyReplies counts the replies of all games. It leaves out a round that may have the secret of the round before.
func tallyReplies(records []*record) *replyTally {
	t := &replyTally{came: map[autoplay.Side]bool{}, expected: map[autoplay.Side]float64{}}
	var previous *autoplay.Round
	for g, r := range roundsOf(records) {
		if r.ByComputer {
			continue
		}
		t.rounds++
		isNew := previous != nil && r.Differs(previous)
		for _, guess := range r.Guesses {
			t.came[guess.Side] = true
			if isNew {
				t.expect(guess, g.Assignment().GivesDirection())
			}
		}
		t.came[autoplay.OnTarget] = t.came[autoplay.OnTarget] || r.Outcome == autoplay.EndedSomehow
		if low, _ := r.RanOutBetween(); low != nil {
			t.ranOut++
			t.example = placeOfGuess(g, lastGuess(r))
		} else if t.ranOut == 0 {
			t.example = placeOfGuess(g, lastGuess(r))
		}
		previous = r
	}
	return t
}

func (t *replyTally) expect(guess *autoplay.Guess, givesDirection bool) {
	if !guess.Before.Contains(guess.Number) || guess.Forced {
		return
	}
	numbers := float64(guess.Before.Width()) + 1
	t.expected[autoplay.OnTarget] += 1 / numbers
	if !givesDirection {
		t.expected[autoplay.Missed] += 1 - 1/numbers
		return
	}
	t.expected[autoplay.Below] += float64(game.Span{Min: guess.Number, Max: guess.Before.Max}.Width()) / numbers
	t.expected[autoplay.Above] += float64(game.Span{Min: guess.Before.Min, Max: guess.Number}.Width()) / numbers
}

// neverCame reports whether a reply is missing although 14 were to be expected. Chance explains that less than once in a million.
func (t *replyTally) neverCame(side autoplay.Side) bool {
	return !t.came[side] && t.expected[side] > 14
}

func (t *replyTally) isNeverWon() bool {
	return t.neverCame(autoplay.OnTarget) || !t.came[autoplay.OnTarget] && t.ranOut >= 2
}

// failures has one for each kind of reply that never came.
func (t *replyTally) failures() (found []failure) {
	if t.isNeverWon() {
		return []failure{{fault: neverWins, place: t.example}}
	}
	words := map[autoplay.Side]string{autoplay.Below: "too low", autoplay.Above: "too high", autoplay.Missed: "wrong"}
	for _, side := range []autoplay.Side{autoplay.Below, autoplay.Above, autoplay.Missed} {
		if t.neverCame(side) && !t.came[autoplay.UnknownSide] {
			missing := failure{fault: neverSays, place: t.example, what: words[side]}
			missing.values.Rounds = t.rounds
			found = append(found, missing)
		}
	}
	return found
}
