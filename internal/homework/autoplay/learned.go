package autoplay

import (
	"maps"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// side is what a response says, by the assignment's line or by what has been learned.
func (w *wording) side(expected game.Line, k normalized) Side {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch side := SideOf(expected); {
	case side == UnknownSide && w.wins[k]:
		return OnTarget
	case side == UnknownSide:
		w.reworded = true
		return w.sides[k]
	case w.swapped && side != OnTarget:
		return side.opposite()
	default:
		return side
	}
}

// sideOfOpening is for a reply with other lines after it than usual, as on the last try.
func (w *wording) sideOfOpening(k normalized, earlier []*Guess) (side Side, isWrong bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	sides := maps.Clone(w.sides)
	for _, guess := range earlier {
		if !guess.EndedRound {
			sides[guess.normalized] = guess.Side
		}
	}
	for known, knownSide := range sides {
		lines := known.lines()
		if len(lines) > 1 {
			lines = lines[:len(lines)-1] // without the prompt
		}
		// A reply that is the prompt has no line end.
		isMissing := func(line normalized) bool { return !k.hasLines(line, line != known) }
		if len(lines) == 0 || slices.ContainsFunc(lines, isMissing) {
			continue
		}
		if isWrong && knownSide != side {
			return UnknownSide, true
		}
		side, isWrong = knownSide, true
	}
	return side, isWrong
}

// noteWrong records a response after which the program asked for another guess.
func (w *wording) noteWrong(k normalized, side Side) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if known, noted := w.sides[k]; noted && (known != UnknownSide || side == UnknownSide) {
		return
	}
	w.sides[k], w.guessPrompts[k.lastLine()] = side, true
	for _, line := range k.lines() {
		w.wrongLines[line] = true
	}
}

// noteLoss keeps the lines that every lost round has had.
func (w *wording) noteLoss(lines []normalized, left int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.sawLoss {
		lines = slices.DeleteFunc(lines, func(line normalized) bool { return !slices.Contains(w.lostLines, line) })
	}
	w.lostLines, w.sawLoss, w.leftAtLoss = lines, true, left
}

func (w *wording) beginsLikeWin(k normalized) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.anyWin(func(win normalized) bool { return win.firstLine() == k.firstLine() })
}

// anyWin needs the lock to be held.
func (w *wording) anyWin(fits func(win normalized) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(w.wins)), fits)
}

// lacks reports whether the program uses words of its own, and none of them is yet known to mean a side.
func (w *wording) lacks(side Side) bool {
	return w.consult(func() bool { return w.reworded }) && !w.hasHeard(side)
}

func (w *wording) hasHeard(side Side) bool {
	return w.consult(func() bool { return slices.Contains(slices.Collect(maps.Values(w.sides)), side) })
}

// newLines returns those lines of a round's last response that could tell of a loss.
func (w *wording) newLines(e *Exchange) []normalized {
	lines := e.normalized.lines()
	if e.State == process.Waiting && len(lines) > 1 {
		lines = lines[:len(lines)-1] // the question
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(lines, func(line normalized) bool { return w.wrongLines[line] || w.isExpectedLine(line) })
}

// mayHaveSaid reports whether a round's last response has a line, or else any words that could stand for it.
func (w *wording) mayHaveSaid(line game.Line, e *Exchange) bool {
	return e.normalized.hasLines(w.expected[line], false) || len(w.newLines(e)) > 0
}

// update changes what is known, and consult reads it.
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
