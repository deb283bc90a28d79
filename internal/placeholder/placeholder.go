// Package placeholder takes a line of an assignment apart, as game.Values.Fill reads it.
package placeholder

import "strings"

// A Kind is what a piece of a line is.
type Kind int

// The kinds.
const (
	Literal   Kind = iota // printed as it is
	Named                 // a placeholder, with its braces
	LoneBrace             // a mistake
)

// A Piece is part of a line.
type Piece struct {
	Kind Kind
	Text string
}

// Split cuts a line at its braces. A doubled brace becomes one literal brace.
func Split(line string) (pieces []Piece) {
	for line != "" {
		piece, size := first(line)
		pieces, line = append(pieces, piece), line[size:]
	}
	return pieces
}

func first(line string) (piece Piece, size int) {
	switch brace := strings.IndexAny(line, "{}"); {
	case brace < 0:
		return Piece{Literal, line}, len(line)
	case brace > 0:
		return Piece{Literal, line[:brace]}, brace
	case len(line) > 1 && line[1] == line[0]:
		return Piece{Literal, line[:1]}, 2
	}
	if end := 1 + strings.IndexAny(line[1:], "{}\n"); line[0] == '{' && line[end] == '}' {
		return Piece{Named, line[:end+1]}, end + 1
	}
	return Piece{LoneBrace, line[:1]}, 1
}

// In lists a line's placeholders, with their braces.
func In(line string) (placeholders []string) {
	for _, piece := range Split(line) {
		if piece.Kind == Named {
			placeholders = append(placeholders, piece.Text)
		}
	}
	return placeholders
}
