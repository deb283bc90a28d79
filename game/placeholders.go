package game

import (
	"cmp"
	"fmt"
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

	Level    string
	Possible Span
	Totals
}

// Totals sum up the rounds that are over.
type Totals struct {
	Rounds, Wins int
	Guesses      int
	Best         int // the fewest guesses in a won round, or 0
}

// AddRound takes in a round that has ended.
func (t *Totals) AddRound(guesses int, won bool) {
	t.Rounds++
	t.Guesses += guesses
	if won {
		t.Wins++
		t.Best = min(guesses, cmp.Or(t.Best, guesses))
	}
}

// A Placeholder is a word in braces that stands for a value.
type Placeholder struct {
	Name string
	// After lists the questions that set its value, such as AskName for {name}.
	// From, if set, is the first line that can use it, such as SayCorrect for {secret}.
	After []Line
	From  Line

	// IsTotal is set if it sums up the rounds, and IsWhole if it can choose between two words, as in {count:try|tries}.
	IsTotal, IsWhole bool

	text func(Values) string
}

func whole[N int | int64 | uint64](p Placeholder, number func(v Values) N) Placeholder {
	p.IsWhole = true
	p.text = func(v Values) string { return fmt.Sprint(number(v)) }
	return p
}

func total(name string) Placeholder { return Placeholder{Name: name, From: SayCorrect, IsTotal: true} }

//nolint:gochecknoglobals // a table that is never changed
var placeholders = []Placeholder{
	{Name: "name", After: []Line{AskName}, text: func(v Values) string { return v.Name }},
	whole(Placeholder{Name: "min", After: []Line{AskLevel, AskMin}}, func(v Values) int64 { return v.Range.Min }),
	whole(Placeholder{Name: "max", After: []Line{AskLevel, AskMax}}, func(v Values) int64 { return v.Range.Max }),
	whole(Placeholder{Name: "tries", After: []Line{AskLevel, AskTries}}, func(v Values) int { return v.Tries }),
	whole(Placeholder{Name: "secret", From: SayCorrect}, func(v Values) int64 { return v.Secret }),
	whole(Placeholder{Name: "guess", From: AskGuess}, func(v Values) int64 { return v.Guess }),
	whole(Placeholder{Name: "count", From: Start}, func(v Values) int { return v.Count }),
	whole(Placeholder{Name: "next", From: Start}, func(v Values) int { return v.Count + 1 }),
	whole(Placeholder{Name: "left", After: []Line{AskTries}, From: Start}, func(v Values) int { return v.Tries - v.Count }),
	whole(Placeholder{Name: "promise", After: []Line{AskLevel, AskMin, AskMax}}, func(v Values) int { return v.Range.promise() }),
	{Name: "level", After: []Line{AskLevel}, text: func(v Values) string { return v.Level }},
	whole(Placeholder{Name: "low", From: Start}, func(v Values) int64 { return v.Possible.Min }),
	whole(Placeholder{Name: "high", From: Start}, func(v Values) int64 { return v.Possible.Max }),
	whole(Placeholder{Name: "distance", From: SayLost}, func(v Values) uint64 { return distance(v.Guess, v.Secret) }),
	whole(total("rounds"), func(v Values) int { return v.Rounds }),
	whole(total("wins"), func(v Values) int { return v.Wins }),
	whole(total("total"), func(v Values) int { return v.Guesses }),
	whole(total("best"), func(v Values) int { return v.Best }),
	{Name: "mean", From: SayCorrect, IsTotal: true, text: func(v Values) string {
		return strconv.FormatFloat(float64(v.Guesses)/float64(max(1, v.Rounds)), 'f', 1, 64)
	}},
}

// Placeholders lists every placeholder that a line can have.
func Placeholders() []Placeholder {
	all := slices.Clone(placeholders)
	for i := range all {
		all[i].After = slices.Clone(all[i].After)
	}
	return all
}

// promise is the smallest k, at least 1, for which 2^k reaches how many numbers the span has.
func (s Span) promise() int { return max(1, bits.Len64(s.Width())) }

// A Piece is part of a line: plain text, a placeholder, or a brace that is neither.
type Piece struct {
	Text        string // a doubled brace is single here, and a placeholder has its braces
	Placeholder string // the name in the braces, which may be unknown
	Words       string // what follows its colon, as in "try|tries"
	IsLoneBrace bool
}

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
		piece = Piece{Text: text[:end+1], Placeholder: text[1:end]}
		if name, words, _ := strings.Cut(piece.Placeholder, ":"); name != "" && words != "" {
			piece.Placeholder, piece.Words = name, words
		}
		return piece, end + 1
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
// Braces inside a value, such as a player's name, are left as they are.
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
	i := slices.IndexFunc(placeholders, func(p Placeholder) bool { return p.Name == piece.Placeholder })
	if i < 0 {
		return "", false
	}
	text = placeholders[i].text(*v)
	if piece.Words == "" {
		return text, true
	}
	one, many, hasBoth := strings.Cut(piece.Words, "|")
	if text == "1" {
		many = one
	}
	return many, hasBoth && placeholders[i].IsWhole
}
