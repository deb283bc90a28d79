package check

import (
	"iter"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
)

// judgeAcross finds what takes several games to show. seen has the sights of the single games.
func judgeAcross(a *game.Assignment, records []*record, seen evidence) findings {
	f := findings{seen: evidence{}}
	if a.ComputerGuesses {
		f.seeEverySecret(a, records)
		return f
	}
	f.judgeRuns(records)
	f.judgeSamples(a, records, seen)
	f.judgeStrays(records)
	f.judgeOwnHints(a, records)
	if seen.has(earlyWin) {
		f.judgeLastTryWins(records)
	}
	if seen.has(lastTryWin) && !a.GivesDirection() {
		f.judgeNamedSecrets(a, records)
	}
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
		if isLosingLine && !hasNoAddedLine(suspect) {
			f.fail(failure{fault: winsAndLoses, place: suspect})
		}
	}
}

// judgeNamedSecrets looks for a losing line that names the last guess as the secret, in a program whose last try can win.
func (f *findings) judgeNamedSecrets(a *game.Assignment, records []*record) {
	for g, r := range roundsOf(records) {
		e := lastGuess(r).Exchange
		loss := e.InPlaceOfLast(game.SayLost)
		loss.Values.Secret = lastGuess(r).Number
		text := loss.Values.Fill(a.Text[game.SayLost])
		if r.Outcome == autoplay.Lost && autoplay.ShowsSecret(a.Text[game.SayLost]) && strings.Contains(e.Text, text) {
			f.fail(failure{fault: secretIsGuess, place: place{game: g, at: e, line: printedLines(text)[0]}, values: loss.Values})
			return
		}
	}
}

// hasNoAddedLine reports whether a response has no more lines than are due. None of them can then be an added losing line.
func hasNoAddedLine(p place) bool {
	return len(printedLines(p.at.Text)) <= len(printedLines(p.at.ExpectedText(p.game.Assignment())))
}

// judgeOwnHints looks for a reply in the program's own words that came for a low guess and also for a high one.
func (f *findings) judgeOwnHints(a *game.Assignment, records []*record) {
	sides := map[string]autoplay.Side{}
	for g, r := range roundsOf(records) {
		for _, guess := range r.Guesses {
			if !a.GivesDirection() || !r.Won() || guess.Side != autoplay.Missed || guess.Line != "" {
				continue
			}
			side := trueSide(r, guess)
			if earlier, isKnown := sides[guess.Words()]; isKnown && earlier != side {
				f.fail(failure{fault: sameHint, place: placeOfGuess(g, guess), hides: needsHints})
				return
			}
			sides[guess.Words()] = side
		}
	}
}
