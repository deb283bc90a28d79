package autoplay

import (
	"maps"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// This file keeps what play has shown of a program's own words.

// A use says whether a line has come in a win, and whether in the response to a wrong guess.
type use struct{ inWin, inMiss bool }

// A levelLine is a line of a round's last response, with the lines before it that are no hint. It may name the level.
type levelLine struct {
	level        string
	before, line normalized
}

// levelLines tells "The number was 7." as the start of a win from the same words after "You lose."
func (w *wording) levelLines(level string, k normalized) (lines []levelLine) {
	var before normalized
	for _, line := range k.lines() {
		lines = append(lines, levelLine{level, before, line})
		if !w.wrongLines[line] {
			before += line
		}
	}
	return lines
}

// read finds what the reply to a guess says, by its words or by what has been learned of them.
func (w *wording) read(guess *Guess) {
	guess.Said = saidSide(guess.Line, guess.Reply)
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case guess.Said == UnknownSide:
		w.reworded, guess.Side = true, w.sides[guess.normalized]
	case w.swapped && guess.Said != OnTarget:
		guess.Side = guess.Said.opposite()
	default:
		guess.Side = guess.Said
	}
}

// sideOfOpening finds a known hint in a response that goes on differently, as it does on the last try.
func (w *wording) sideOfOpening(k normalized, earlier []*Guess) (side Side) {
	w.mu.Lock()
	defer w.mu.Unlock()
	sides := maps.Clone(w.sides)
	for _, guess := range earlier {
		if !guess.EndedRound && sides[guess.normalized] == UnknownSide {
			sides[guess.normalized] = guess.Side
		}
	}
	for known, knownSide := range sides {
		lines := known.lines()
		if len(lines) > 1 {
			lines = lines[:len(lines)-1] // without the prompt
		}
		// A reply that is the prompt has no line end.
		isMissing := func(line normalized) bool { return !k.hasLines(line, line != known || w.isExpectedLine(line)) }
		isInWin := w.expected[game.SayCorrect].hasLines(known.firstLine(), false)
		if len(lines) == 0 || knownSide == UnknownSide || isInWin || slices.ContainsFunc(lines, isMissing) {
			continue
		}
		if side != UnknownSide && knownSide != side {
			return UnknownSide
		}
		side = knownSide
	}
	return side
}

// endsOppositeHint reports whether the whole of a response is also the end of one to a guess on the other side.
// Words that fit both sides are only the prompt.
func (w *wording) endsOppositeHint(k normalized) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	for other, side := range w.sides {
		if side != UnknownSide && side == w.sides[k].opposite() && other.endsInLines(k) {
			return true
		}
	}
	return false
}

// noteWrong records a response after which the program asked for another guess.
func (w *wording) noteWrong(k normalized, side Side) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.sides[k] == UnknownSide {
		w.sides[k] = side
	}
	w.guessPrompts[k.lastLine()] = true
	for _, line := range k.lines() {
		w.wrongLines[line] = true
	}
}

func (w *wording) isWrong(k normalized) (isKnown bool) {
	w.update(func() { _, isKnown = w.sides[k] })
	return isKnown
}

func (w *wording) isGuessPrompt(line normalized) bool {
	return w.consult(func() bool { return w.guessPrompts[line] })
}

// noteEnding records a response that an experiment has found to end the round.
func (w *wording) noteEnding(k normalized) { w.update(func() { w.endings[k] = true }) }

func (w *wording) isEnding(k normalized) bool { return w.consult(func() bool { return w.endings[k] }) }

// noteOutcome learns from the response that ends a round, before its guess is added to the round.
func (w *wording) noteOutcome(r *Round, k normalized) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, line := range w.levelLines(r.Level, k) {
		seen := w.uses[line]
		w.uses[line] = use{inWin: seen.inWin || r.Won(), inMiss: seen.inMiss || r.Lost()}
	}
	switch {
	case !r.Won():
		w.lostAfter[len(r.Guesses)], w.lostWithLeft[r.Left()] = true, true
	case len(r.Guesses) > 0 || r.Tries == 1 || !w.a.Has(game.SayCorrectFirst): // a first guess may have words of its own
		w.wonAt[r.Level] = true
	}
}

// hasLostAt reports whether a round has been lost after as many guesses as r has had, or with as many tries left.
func (w *wording) hasLostAt(r *Round) bool {
	return w.consult(func() bool { return w.lostAfter[len(r.Guesses)] || r.Tries > 0 && w.lostWithLeft[r.Left()] })
}

// outcomeLike compares a response with earlier endings. The first line that has come only in wins, or never in one, decides. A
// line that is new gives Unfinished.
func (w *wording) outcomeLike(level string, k normalized) Outcome {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, l := range w.levelLines(level, k) {
		seen := w.uses[l]
		seen.inMiss = seen.inMiss || w.wrongLines[l.line]
		switch {
		case seen == use{}:
			return Unfinished
		case !seen.inMiss:
			return Won
		case !seen.inWin && w.wonAt[level]:
			return Lost
		}
	}
	return Unfinished
}

// winReadsLikeLoss reports whether the assignment's win and loss differ only in their numbers.
func (w *wording) winReadsLikeLoss() bool {
	loss := slices.Concat(w.expected[game.SayWrong].lines(), w.expected[game.SayLost].lines())
	return len(loss) > 0 && slices.Equal(loss, w.expected[game.SayCorrect].lines())
}

// lacks reports whether the program uses words of its own, and none of them is yet known to mean a side.
func (w *wording) lacks(side Side) bool {
	return w.consult(func() bool { return w.reworded }) && !w.hasHeard(side)
}

func (w *wording) hasHeard(side Side) bool {
	return w.consult(func() bool { return slices.Contains(slices.Collect(maps.Values(w.sides)), side) })
}

// mayHaveSaid reports whether a round's last response has the line, or any unknown words that could stand for it.
func (w *wording) mayHaveSaid(line game.Line, e *Exchange) bool {
	lines := e.normalized.lines()
	if e.State == process.Waiting && len(lines) > 1 {
		lines = lines[:len(lines)-1] // the question
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.ContainsFunc(lines, func(printed normalized) bool {
		return !w.wrongLines[printed] && !w.isExpectedLine(printed) || w.expected[line].hasLines(printed, true)
	}) || e.normalized.hasLines(w.expected[line], false)
}

// update and consult run a function with the lock held.
func (w *wording) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

func (w *wording) consult(question func() bool) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return question()
}
