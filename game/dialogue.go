package game

import "strings"

// A Dialogue holds every line of one built-in rule set, exactly as it is printed.
// A line that the rules do not have is empty. {secret}, {count} and {guess}
// stand for numbers. [Assignment.Text] has the same for any assignment.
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
func (r Rules) Dialogue() *Dialogue {
	text := r.Assignment().Text
	return &Dialogue{
		Welcome: text[Welcome], AskMin: text[AskMin], AskMax: text[AskMax],
		Start:    strings.ReplaceAll(text[Start], "{promise}", "{count}"),
		AskGuess: text[AskGuess], ComputerGuess: text[ComputerGuess],
		TooLow: text[SayTooLow], TooHigh: text[SayTooHigh], CloseLow: text[SayCloseLow], CloseHigh: text[SayCloseHigh], Correct: text[SayCorrect],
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
