package game

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// An Assignment is one version of the game: its settings and its text.
// Any number of games may share one, so it must not change once it is in use.
type Assignment struct {
	Name  string // what players type
	Title string

	// Range and Tries hold where the player is not asked. No Tries is no limit.
	Range Span
	Tries int
	// Close is the percentage of the range's numbers within which a guess is close.
	Close int
	// Order is that of AskMin, AskMax and AskTries, if it is not this one.
	Order []Line
	// Yes and No are the answers to AskAgain, if they are not y and n.
	Yes, No string

	Text Text
}

// Has reports whether the assignment has a line.
func (a *Assignment) Has(line Line) bool {
	_, has := a.Text[line]
	return has
}

// HasLimit reports whether a round has a limit on tries, fixed or asked for.
func (a *Assignment) HasLimit() bool { return a.Tries > 0 || a.Has(AskTries) }

// Questions lists what the player is asked before each round, in order.
func (a *Assignment) Questions() []Line {
	var questions []Line
	for _, question := range slices.Concat(a.Order, []Line{AskMin, AskMax, AskTries}) {
		if a.Has(question) && !slices.Contains(questions, question) {
			questions = append(questions, question)
		}
	}
	return questions
}

// Answers returns the words for yes and no.
func (a *Assignment) Answers() (yes, no string) { return cmp.Or(a.Yes, "y"), cmp.Or(a.No, "n") }

// Prompt is the line that asks for a guess when count have been made.
func (a *Assignment) Prompt(count int) Line {
	if count == 0 && a.Has(AskFirstGuess) {
		return AskFirstGuess
	}
	return AskGuess
}

// ReplyLine is the line that gives reply to guess number count.
func (a *Assignment) ReplyLine(reply Reply, count int) Line {
	switch {
	case reply == TooLow:
		return SayTooLow
	case reply == CloseLow:
		return SayCloseLow
	case reply == CloseHigh:
		return SayCloseHigh
	case reply == TooHigh:
		return SayTooHigh
	case count == 1 && a.Has(SayCorrectFirst):
		return SayCorrectFirst
	default:
		return SayCorrect
	}
}

// Allows returns an error if a round cannot be played over span.
func (a *Assignment) Allows(span Span) error {
	const advice = "; for other numbers choose range"
	minIsFixed, maxIsFixed := !a.Has(AskMin), !a.Has(AskMax)
	switch {
	case minIsFixed && maxIsFixed && span != a.Range:
		return fmt.Errorf("%s is always %d to %d"+advice, a.Name, a.Range.Min, a.Range.Max)
	case minIsFixed && span.Min != a.Range.Min:
		return fmt.Errorf("%s always starts at %d"+advice, a.Name, a.Range.Min)
	case maxIsFixed && span.Max != a.Range.Max:
		return fmt.Errorf("%s always ends at %d"+advice, a.Name, a.Range.Max)
	case span.Max < span.Min:
		return fmt.Errorf("the largest number, %d, is below the smallest, %d", span.Max, span.Min)
	}
	return nil
}

// CloseWithin is how far from the secret a guess still counts as close. It is 0 if none does.
func (a *Assignment) CloseWithin(span Span) uint64 {
	percent, width := uint64(min(max(a.Close, 0), 100)), min(span.Width(), math.MaxUint64-2)
	return width/100*percent + (width%100+1)*percent/100 // in two parts, so as not to overflow
}

// TriesFor is the limit for a round over span when nobody can be asked: the
// assignment's own, or if it only ever asks, as many as halving needs.
func (a *Assignment) TriesFor(span Span) int {
	if a.Tries == 0 && a.Has(AskTries) {
		return a.WorstCase(span)
	}
	return a.Tries
}

// help is the rules in brief.
func (a *Assignment) help() string {
	text := "Find my secret, a whole number from "
	switch asksMin, asksMax := a.Has(AskMin), a.Has(AskMax); {
	case asksMin && asksMax:
		text += "the smallest to the largest, both included.\n"
	case asksMin:
		text += fmt.Sprintf("the minimum to %d.\n", a.Range.Max)
	case asksMax:
		text += fmt.Sprintf("%d to the maximum.\n", a.Range.Min)
	default:
		text += fmt.Sprintf("%d to %d. ", a.Range.Min, a.Range.Max)
	}
	text += "I tell you which way you missed"
	if a.Close == 10 && !a.Has(AskMin) && a.Range.Min == 1 {
		text += ", and whether you came within a tenth of the maximum"
	} else if a.Close > 0 {
		text += fmt.Sprintf(", and whether you came within %d%% of the range", a.Close)
	}
	text += ".\n"
	if a.Has(AskTries) {
		text += "You choose how many tries you get.\n"
	} else if a.Tries > 0 {
		text += fmt.Sprintf("The limit on tries is %d.\n", a.Tries)
	}
	if a.Has(FirstMenu) {
		text += "At a menu, p is your turn, c is the computer's, and q ends the game.\n"
	}
	return text
}
