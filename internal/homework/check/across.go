package check

import (
	"iter"
	"math"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
)

// judgeAcross finds what takes several games to show.
func judgeAcross(h *history) findings {
	a, records, seen := h.a, h.records, h.seen
	f := findings{seen: evidence{}}
	if a.ComputerGuesses {
		f.seeEverySecret(a, records)
		return f
	}
	f.judgeRuns(records, h.mayChangeSlowly)
	f.judgeSamples(a, records, seen)
	if seen.has(win) && !h.secretMoves {
		f.judgeUnwonRounds(records)
	}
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

// judgeUnwonRounds is for a program with useless hints that can be won. If every number of the range was wrong in one round,
// the secret lay outside it, unless a number that was wrong has ever won on a later turn.
func (f *findings) judgeUnwonRounds(records []*record) {
	var unwon []failure
	for g, r := range roundsOf(records) {
		isWinner := func(guess *autoplay.Guess) bool { return guess.Number == lastGuess(r).Number }
		if r.Won() && slices.ContainsFunc(r.Guesses[:len(r.Guesses)-1], isWinner) {
			return
		}
		if endsIn(g, r, autoplay.NoWin) {
			unwon = append(unwon, strayIn(g, r))
		}
	}
	f.failures = append(f.failures, unwon...)
}

// judgeLastTryWins looks for a win on the last try that is also called a loss.
// It knows a loss by a line that lost rounds have and earlier wins do not, whatever its words.
func (f *findings) judgeLastTryWins(records []*record) {
	inLosses, inOthers := map[string]bool{}, map[string]bool{}
	var suspects []place
	shortestWin := math.MaxInt
	for g, r := range roundsOf(records) {
		if r.Won() && r.Left() > 0 {
			shortestWin = min(shortestWin, len(printedLines(lastGuess(r).Reply)))
		}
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
		if isLosingLine && len(printedLines(suspect.at.Text)) > shortestWin {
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

// judgeOwnHints looks for a reply in the program's own words that came for a low guess and also for a high one.
func (f *findings) judgeOwnHints(a *game.Assignment, records []*record) {
	sides := map[string]autoplay.Side{}
	for g, r := range roundsOf(records) {
		for _, guess := range r.Guesses {
			if !a.GivesDirection() || !r.Won() || guess.Side != autoplay.Missed || guess.Said.IsWrong() {
				continue
			}
			side := trueSide(r, guess)
			if earlier, isKnown := sides[guess.Words()]; isKnown && earlier != side {
				f.fail(failure{fault: sameHint, place: placeOfGuess(g, guess), voids: needsHints})
				return
			}
			sides[guess.Words()] = side
		}
	}
}
