package game

import (
	"math/bits"
	"strings"
)

// This file has what is kept only for programs written before there was an Assignment.

// A Dialogue holds every line of one built-in rule set, exactly as it is printed.
// A line that the rules do not have is empty. {secret}, {count} and {guess}
// stand for numbers.
//
// Deprecated: Use [Assignment.Text].
type Dialogue struct {
	Welcome string
	AskMin  string
	AskMax  string
	Start   string

	AskGuess      string
	ComputerGuess string
	TooLow        string
	TooHigh       string
	CloseLow      string
	CloseHigh     string
	Correct       string

	FirstMenu string
	Again     string
	Goodbye   string
}

// Dialogue returns a new copy of the text of these rules.
//
// Deprecated: Use [Rules.Assignment] and its Text.
func (r Rules) Dialogue() *Dialogue {
	text := r.Assignment().Text
	return &Dialogue{
		Welcome: text[Welcome], AskMin: text[AskMin], AskMax: text[AskMax],
		Start:    strings.ReplaceAll(text[Start], "{promise}", "{count}"),
		AskGuess: text[AskGuess], ComputerGuess: text[ComputerGuess],
		TooLow: text[SayTooLow], TooHigh: text[SayTooHigh], CloseLow: text[SayCloseLow],
		CloseHigh: text[SayCloseHigh], Correct: text[SayCorrect],
		FirstMenu: text[FirstMenu], Again: text[AskAgain], Goodbye: text[Goodbye],
	}
}

// Line returns the line that gives reply.
func (d *Dialogue) Line(reply Reply) string {
	line, wrong := map[Reply]string{TooLow: d.TooLow, TooHigh: d.TooHigh, CloseLow: d.CloseLow, CloseHigh: d.CloseHigh}[reply]
	if !wrong {
		return d.Correct
	}
	return line
}

// NewRound starts a round. The secret must be in span.
//
// Deprecated: Use [Assignment.NewRound].
func NewRound(rules Rules, span Span, secret int64) *Round {
	return &Round{Rules: rules, Range: span, Secret: secret, Known: NewSolver(rules, span)}
}

// NewSolver returns a solver for a round of rules over span.
//
// Deprecated: Use the Known field of a round from [Assignment.NewRound].
func NewSolver(rules Rules, span Span) Solver { return rules.Assignment().newSolver(span) }

// WorstCase is the most guesses that the solver needs for any secret in span.
//
// Deprecated: Use [Assignment.WorstCase].
func WorstCase(rules Rules, span Span) int { return rules.Assignment().WorstCase(span) }

// SolverCount is how many guesses the solver takes to find secret, which must be in span.
//
// Deprecated: Use [Assignment.SolverCount].
func SolverCount(rules Rules, span Span, secret int64) int {
	return rules.Assignment().SolverCount(span, secret)
}

// Allows returns an error if a round of these rules cannot be played over span.
//
// Deprecated: Use [Assignment.Allows].
func (r Rules) Allows(span Span) error { return r.Assignment().Allows(span) }

// Promise is the number of guesses that [Hints] says will do for a maximum:
// the smallest k with 2^k >= maximum, and at least 1.
//
// Deprecated: Use [Values.Fill] on "{promise}".
func Promise(maximum int64) int { return max(1, bits.Len64(uint64(maximum-1))) }
