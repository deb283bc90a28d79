package placeholder

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/guessh/game"
)

func TestSplit(t *testing.T) {
	for line, want := range map[string][]Piece{
		"":            nil,
		"in {count}.": {{Literal, "in "}, {Named, "{count}"}, {Literal, "."}},
		"{{min}}":     {{Literal, "{"}, {Literal, "min"}, {Literal, "}"}},
		"{{{min}}}":   {{Literal, "{"}, {Named, "{min}"}, {Literal, "}"}},
		"{a{b}":       {{LoneBrace, "{"}, {Literal, "a"}, {Named, "{b}"}},
		"{a\n}":       {{LoneBrace, "{"}, {Literal, "a\n"}, {LoneBrace, "}"}},
		"{":           {{LoneBrace, "{"}},
		"}a}":         {{LoneBrace, "}"}, {Literal, "a"}, {LoneBrace, "}"}},
	} {
		if got := Split(line); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", line, got, want)
		}
	}
}

// Package game cannot import this one, so it has a reader of its own.
func TestTheGameReadsALineTheSameWay(t *testing.T) {
	random, parts := rand.New(rand.NewPCG(1, 2)), []string{"{{", "}}", "{min}", "{name}", "min", " ", "\n"}
	values := game.Values{Name: "{max}", Range: game.Span{Min: 7, Max: 9}}
	for range 1000 {
		var line, filled string
		for range random.IntN(8) {
			line += parts[random.IntN(len(parts))]
		}
		for _, piece := range Split(line) {
			if piece.Kind == Named {
				piece.Text = values.Fill(piece.Text)
			}
			filled += piece.Text
		}
		if want := values.Fill(line); filled != want {
			t.Errorf("%q: got %q, want %q", line, filled, want)
		}
	}
}
