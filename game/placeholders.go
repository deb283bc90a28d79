package game

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// Values are what the placeholders stand for at one moment of a game.
type Values struct {
	Name          string
	Range         Span
	Tries         int
	Guess, Secret int64
	Count         int
}

// A Placeholder is a word in braces that stands for a value.
type Placeholder struct {
	Name string
	// After lists the questions that set it, and From is the first line in which it has a value, if that is later.
	After []Line
	From  Line

	number func(Values) int64 // nil for the name
}

//nolint:gochecknoglobals // a table that is never changed
var placeholders = []Placeholder{
	{Name: "name", After: []Line{AskName}},
	{Name: "min", After: []Line{AskMin}, number: func(v Values) int64 { return v.Range.Min }},
	{Name: "max", After: []Line{AskMax}, number: func(v Values) int64 { return v.Range.Max }},
	{Name: "tries", After: []Line{AskTries}, number: func(v Values) int64 { return int64(v.Tries) }},
	{Name: "secret", From: SayCorrect, number: func(v Values) int64 { return v.Secret }},
	{Name: "guess", From: AskGuess, number: func(v Values) int64 { return v.Guess }},
	{Name: "count", From: Start, number: func(v Values) int64 { return int64(v.Count) }},
	{Name: "next", From: Start, number: func(v Values) int64 { return int64(v.Count + 1) }},
	{Name: "left", After: []Line{AskTries}, From: Start, number: func(v Values) int64 { return int64(v.Tries - v.Count) }},
	{Name: "promise", After: []Line{AskMin, AskMax}, number: func(v Values) int64 { return int64(v.Range.promise()) }},
}

// Placeholders lists them all.
func Placeholders() []Placeholder { return slices.Clone(placeholders) }

// promise is the smallest k, at least 1, for which 2^k reaches how many numbers the span has.
func (s Span) promise() int { return max(1, bits.Len64(s.Width())) }

// A Piece is part of a line: plain text, a placeholder, or a brace that is neither.
type Piece struct {
	Text        string // a doubled brace is single here, and a placeholder has its braces
	Placeholder string // the name in the braces, which may be unknown
	IsLoneBrace bool
}

// IsPlain reports whether the piece is printed as it is.
func (p Piece) IsPlain() bool { return p.Placeholder == "" && !p.IsLoneBrace }

// Split cuts a line at its braces.
func Split(text string) (pieces []Piece) {
	for text != "" {
		piece, size := firstPiece(text)
		pieces = append(pieces, piece)
		text = text[size:]
	}
	return pieces
}

func firstPiece(text string) (piece Piece, size int) {
	brace := strings.IndexAny(text, "{}")
	switch {
	case brace < 0:
		return Piece{Text: text}, len(text)
	case brace > 0:
		return Piece{Text: text[:brace]}, brace
	case len(text) > 1 && text[1] == text[0]:
		return Piece{Text: text[:1]}, 2
	}
	end := 1 + strings.IndexAny(text[1:], "{}\n")
	if text[0] == '{' && text[end] == '}' && end > 1 {
		return Piece{Text: text[:end+1], Placeholder: text[1:end]}, end + 1
	}
	return Piece{Text: text[:1], IsLoneBrace: true}, 1
}

// PlaceholdersIn lists the names of a line's placeholders.
func PlaceholdersIn(text string) (names []string) {
	for _, piece := range Split(text) {
		if piece.Placeholder != "" {
			names = append(names, piece.Placeholder)
		}
	}
	return names
}

// Fill replaces each placeholder in text, and turns {{ and }} into braces.
// What it puts in is never read again, so a name stays text.
func (v *Values) Fill(text string) string {
	if !strings.ContainsAny(text, "{}") {
		return text
	}
	var filled strings.Builder
	for text != "" {
		piece, size := firstPiece(text)
		if value, known := v.valueOf(piece); known {
			piece.Text = value
		} else if piece.Placeholder != "" {
			piece.Text, size = "{", 1
		}
		filled.WriteString(piece.Text)
		text = text[size:]
	}
	return filled.String()
}

func (v *Values) valueOf(piece Piece) (text string, known bool) {
	for _, p := range placeholders {
		switch {
		case p.Name != piece.Placeholder:
		case p.number == nil:
			return v.Name, true
		default:
			return strconv.FormatInt(p.number(*v), 10), true
		}
	}
	return "", false
}
