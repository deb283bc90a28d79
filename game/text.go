package game

import (
	"math/bits"
	"strconv"
	"strings"
)

// A Line names one piece of an assignment's text, by its key in an assignment file.
type Line string

// The lines, in the order of play.
const (
	Welcome         Line = "welcome"
	AskName         Line = "ask_name"
	FirstMenu       Line = "first_menu"
	AskMin          Line = "ask_min"
	AskMax          Line = "ask_max"
	AskTries        Line = "ask_tries"
	Start           Line = "start"
	AskFirstGuess   Line = "ask_first_guess"
	AskGuess        Line = "ask_guess"
	ComputerGuess   Line = "computer_guess"
	BadAnswer       Line = "bad_answer"
	OutOfRange      Line = "out_of_range"
	SayTooLow       Line = "too_low"
	SayCloseLow     Line = "close_low"
	SayTooHigh      Line = "too_high"
	SayCloseHigh    Line = "close_high"
	SayCorrect      Line = "correct"
	SayCorrectFirst Line = "correct_first"
	SayLost         Line = "lost"
	AskAgain        Line = "again"
	Goodbye         Line = "goodbye"
)

// Text is an assignment's lines, each printed exactly as written once its
// placeholders are filled. A line that is empty still counts as being there.
type Text map[Line]string

// Values are what the placeholders stand for at one moment of a game.
type Values struct {
	Name          string
	Range         Span
	Tries         int
	Guess, Secret int64
	Count         int
}

// Fill replaces each placeholder in text, and turns {{ and }} into braces.
// What it puts in is never read again, so a name stays text.
func (v *Values) Fill(text string) string {
	if !strings.ContainsAny(text, "{}") {
		return text
	}
	var filled strings.Builder
	for text != "" {
		piece, size := text[:1], 1
		if strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "}}") {
			size = 2
		} else if piece == "{" {
			name, _, closed := strings.Cut(text[1:min(len(text), 16)], "}")
			if value, known := v.value(name); closed && known {
				piece, size = value, len(name)+2
			}
		}
		filled.WriteString(piece)
		text = text[size:]
	}
	return filled.String()
}

func (v *Values) value(placeholder string) (text string, known bool) {
	var n int64
	switch placeholder {
	case "name":
		return v.Name, true
	case "min":
		n = v.Range.Min
	case "max":
		n = v.Range.Max
	case "tries":
		n = int64(v.Tries)
	case "promise":
		n = int64(v.Range.promise())
	case "guess":
		n = v.Guess
	case "secret":
		n = v.Secret
	case "count":
		n = int64(v.Count)
	case "next":
		n = int64(v.Count + 1)
	case "left":
		n = int64(v.Tries - v.Count)
	default:
		return "", false
	}
	return strconv.FormatInt(n, 10), true
}

// Promise is the number of guesses that [Hints] says will do for a maximum:
// the smallest k with 2^k >= maximum, and at least 1.
func Promise(maximum int64) int { return max(1, bits.Len64(uint64(maximum-1))) }

func (s Span) promise() int { return max(1, bits.Len64(s.Width())) }
