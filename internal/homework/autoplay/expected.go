package autoplay

import (
	"slices"
	"strings"

	"example.com/guessh/game"
)

// Expected is a line that should come, and the values for its placeholders.
type Expected struct {
	Line   game.Line
	Values game.Values
	// Secret is the numbers that fit the replies. Tolerated is the numbers that a losing line may name: see Round.tolerated.
	Secret, Tolerated game.Span
	// Uncertain is set if the program's own words may stand for another line, such as close_low in place of too_low.
	Uncertain bool
	// IsSideUnknown is set for a hint that may as well have been too_low as too_high.
	IsSideUnknown bool
}

// IsPastTheEnd reports whether a correct program would have ended the round before this line.
func (e Expected) IsPastTheEnd() bool {
	v := e.Values
	return v.Tries > 0 && (v.Count > v.Tries || v.Count == v.Tries && e.Line == game.AskGuess)
}

// IsSure reports whether a correct program with the same secret would have printed just this line.
func (e Expected) IsSure(a *game.Assignment) bool {
	isEarlyLoss := e.Line == game.SayLost && e.Values.Count < e.Values.Tries
	hidesSecret := e.Secret.Min != e.Secret.Max && ShowsSecret(a.Text[e.Line])
	return !e.Uncertain && !e.IsPastTheEnd() && !isEarlyLoss && !hidesSecret
}

// WithSecret returns the values, with a secret that fits the replies.
func (e Expected) WithSecret() *game.Values {
	if !e.Secret.Contains(e.Values.Secret) {
		e.Values.Secret = e.Secret.Min
	}
	return &e.Values
}

// Text is the line as it should read. It names no secret that was not found.
func (e Expected) Text(a *game.Assignment) string {
	var text strings.Builder
	for _, piece := range game.Split(a.Text[e.Line]) {
		text.WriteString(e.Shown(piece))
	}
	return text.String()
}

// Shown is one piece of Text.
func (e Expected) Shown(piece game.Piece) string {
	switch {
	case piece.Placeholder == "":
		return piece.Text
	case piece.Words == "" && ShowsSecret(piece.Text) && e.Secret.Min != e.Secret.Max:
		return "(the " + piece.Placeholder + ")"
	default:
		return e.WithSecret().Fill(piece.Text)
	}
}

// ExpectedText is how the whole response should read.
func (e *Exchange) ExpectedText(a *game.Assignment) (text string) {
	for _, expected := range e.Expected {
		text += expected.Text(a)
	}
	return text
}

// InPlaceOfLast returns line as it would read in place of the response's last line. It has no Line if nothing was expected.
func (e *Exchange) InPlaceOfLast(line game.Line) Expected {
	if len(e.Expected) == 0 {
		return Expected{}
	}
	last := e.Expected[len(e.Expected)-1]
	last.Line, last.Uncertain, last.IsSideUnknown = line, false, false
	return last
}

func (g *Game) expected(line game.Line) Expected {
	return Expected{
		Line: line, Values: g.values, Secret: g.secret, Tolerated: g.tolerated,
		Uncertain: g.lostCount && showsTotals(g.a.Text[line]),
	}
}

func (g *Game) expect(line game.Line) {
	g.last().Expected = append(g.last().Expected, g.expected(line))
}

func showsTotals(text string) bool {
	return slices.ContainsFunc(game.Placeholders(), func(p game.Placeholder) bool {
		return p.IsTotal && slices.Contains(game.PlaceholdersIn(text), p.Name)
	})
}
