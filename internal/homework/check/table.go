package check

import (
	"cmp"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// Package autoplay comes up with a reading of any program. This file tests that reading against the records, and plays nothing.

// A table has a row for each of the program's own replies to a guess, by its words.
// The program is followed if every such reply has a row, and no row needs two meanings.
type table map[string]*row

// A row counts how often some words had each meaning.
type row struct {
	low, high, win int
	miss           int // the guess was wrong, on a side that is not known
	unknown        int
	// Of the responses that wait, goesOn asked for another guess, and ends for something else.
	goesOn, ends int
	numbers      map[int64]bool // that got it
	inside       int            // uses for a guess that is no end of the range
	// isInClash is set for a hint in a round whose hints fit no secret, and isInStray if they fit one outside the range.
	isInClash, isInStray bool
	first                place
}

func tableOf(records []*record) table {
	t := table{}
	for g, r := range roundsOf(records) {
		for _, guess := range r.Guesses {
			if explainsItself(g, r, guess) {
				continue
			}
			words := guess.Words()
			if t[words] == nil {
				t[words] = &row{first: placeOfGuess(g, guess), numbers: map[int64]bool{}}
			}
			t[words].add(g, r, guess)
		}
	}
	return t
}

// explainsItself is true of the assignment's own words, of a hint in plain words or in none, and of a crash, a hang or a flood.
func explainsItself(g *autoplay.Game, r *autoplay.Round, guess *autoplay.Guess) bool {
	switch {
	case breaksDownAt(g, guess.Exchange):
		return true
	case r.EndsWith(guess): // a hint does not say why the round has ended
		return guess.Exchange.IsExact() || guess.Line != "" && !autoplay.SideOf(guess.Line).IsWrong()
	default:
		return guess.SaidNothing || guess.Said.IsWrong()
	}
}

func (w *row) add(g *autoplay.Game, r *autoplay.Round, guess *autoplay.Guess) {
	w.numbers[guess.Number] = true
	w.isInStray = w.isInStray || endsIn(g, r, autoplay.StraySecret)
	if guess.Number > r.Range.Min && guess.Number < r.Range.Max {
		w.inside++
	}
	side := guess.Side
	switch {
	case (r.WasMisled || endsIn(g, r, autoplay.Contradiction)) && !r.EndsWith(guess):
		side, w.isInClash = autoplay.UnknownSide, true
	case r.Won():
		side = trueSide(r, guess)
	case r.EndsWith(guess) && r.Lost():
		side = autoplay.Missed
	case r.EndsWith(guess):
		side = autoplay.UnknownSide
	}
	counts := [...]*int{
		autoplay.Below: &w.low, autoplay.Above: &w.high, autoplay.OnTarget: &w.win,
		autoplay.Missed: &w.miss, autoplay.UnknownSide: &w.unknown,
	}
	*counts[side]++
	switch {
	case !r.EndsWith(guess):
		w.goesOn++
	case side == autoplay.OnTarget && guess.Said.IsWrong():
		w.miss++
	case guess.Exchange.State == process.Waiting && !r.ByComputer:
		w.ends++
	}
}

func endsIn(g *autoplay.Game, r *autoplay.Round, kind autoplay.ProblemKind) bool {
	return g.Problem != nil && g.Problem.Round == r && g.Problem.Kind == kind
}

func (w *row) misses() int { return w.low + w.high + w.miss }
func (w *row) uses() int   { return w.misses() + w.win + w.unknown }

// rarest returns where the least used of some rows first came, or nil if there are none. The usual replies are seldom the puzzle.
func (t table) rarest(isWanted func(*row) bool) *place {
	var found *row
	for _, w := range t {
		if isWanted(w) && (found == nil || w.uses() < found.uses()) {
			found = w
		}
	}
	if found == nil {
		return nil
	}
	return &found.first
}

// ambiguous returns a response that can have no row, whatever is played next, or nil.
func (h *history) ambiguous() *place {
	if h.a.ComputerGuesses {
		return doubtfulGuess(h.records)
	}
	if at := cmp.Or(unknownQuestion(h.records), questionThatMayEnd(h.records)); at != nil {
		return at
	}
	hasOneHint := !h.a.GivesDirection() || repliesByCountAlone(h.records)
	lacksPrompt := slices.ContainsFunc(h.records, func(r *record) bool { return r.has(noPrompt) })
	return tableOf(h.records).rarest(func(w *row) bool {
		isWinAndMiss := w.win > 0 && w.misses() > 0
		isLowAndHigh := w.low > 0 && w.high > 0 && !hasOneHint
		mayOrMayNotEnd := w.ends > 0 && (w.goesOn > 0 || lacksPrompt)
		return isWinAndMiss || isLowAndHigh || mayOrMayNotEnd || w.isInClash || h.secretMoves
	})
}

// unexplained returns a response that has no row once play is over, or nil.
// Without a win, nothing shows that the program's own words do not announce one.
func (h *history) unexplained() *place {
	if at := h.ambiguous(); at != nil || h.a.ComputerGuesses {
		return at
	}
	t := tableOf(h.records)
	return t.rarest(func(w *row) bool {
		const rowsOfPlainGame = 4 // two hints, and a win at the first guess or a later one
		mayBeRefusal := w.isInStray && w.inside == 0
		mayBeMenu := h.keepsItsSecret && len(t) > rowsOfPlainGame && len(w.numbers) == 1 && w.misses() > 1
		return h.isNeverWon || w.unknown == w.uses() || mayBeRefusal || mayBeMenu
	})
}

// repliesByCountAlone reports whether a wrong guess gets the same reply whatever the secret, apart from the guess itself.
// Only then is it sure that a reply for both sides, in words that we cannot read, gives no hint.
func repliesByCountAlone(records []*record) bool {
	type turn struct {
		settings     game.Settings
		round, count int
	}
	first := map[turn]*autoplay.Guess{}
	for g, r := range roundsOf(records) {
		for count, guess := range r.Guesses {
			at := turn{r.Settings, slices.Index(g.Rounds, r), count}
			switch other := first[at]; {
			case r.EndsWith(guess):
			case other == nil:
				first[at] = guess
			case !areAlike(guess, other):
				return false
			}
		}
	}
	return true
}

func areAlike(a, b *autoplay.Guess) bool {
	isSame := func(inA, inB int64) bool { return inA == inB || inA == a.Number && inB == b.Number }
	return a.Words() == b.Words() && slices.EqualFunc(autoplay.Numbers(a.Reply), autoplay.Numbers(b.Reply), isSame)
}

// unknownQuestion finds a round's first guess that brought only another prompt. It was the answer to some other question.
func unknownQuestion(records []*record) *place {
	for g, r := range roundsOf(records) {
		first := r.Guesses[0]
		if first.SaidNothing && !r.Start.IsExact() && r.Start.Prompt() != first.Exchange.Prompt() && r != g.Rounds[0] {
			return new(promptIn(g, r.Start))
		}
	}
	return nil
}

// questionThatMayEnd finds an extra question after which the program sometimes ends. Our answer may have been a right guess.
func questionThatMayEnd(records []*record) *place {
	endsBeforeGuessing := func(r *record) bool {
		return r.Problem != nil && len(r.Exchanges) == 1 && r.Exchanges[0].ExitedCleanly()
	}
	i := slices.IndexFunc(records, func(r *record) bool { return r.has(asksTooMuch) })
	if i < 0 || !slices.ContainsFunc(records, endsBeforeGuessing) {
		return nil
	}
	return &records[i].failures[0].place
}

// doubtfulGuess is for a program that guesses in its own words, among other numbers.
// Only a search that succeeds shows that the right number was taken for its guess.
func doubtfulGuess(records []*record) *place {
	for _, record := range records {
		if !record.fails(rubric.ComputerGuesses) && record.Problem == nil {
			continue
		}
		for _, e := range record.Exchanges[1:] {
			if e.IsGuessInDoubt() {
				return new(promptIn(record.Game, e))
			}
		}
	}
	return nil
}
