// Package draw turns the game's values into pictures made of plain characters.
// Colour only ever repeats what the characters say.
package draw

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/guessh/game"
)

// indent begins every line of a number line or a review, so that a script can
// tell them from the dialogue.
const indent = "  "

// A Style is what the player's screen can show.
type Style struct {
	Terminal      bool
	Columns, Rows int // 0 if unknown
	Color         bool
}

// room is the width after the indent. It spares the last column, at which some terminals wrap.
func (s Style) room() int { return max(1, cmp.Or(s.Columns, 80)-len(indent)-1) }

func (s Style) window() (columns, rows int) { return cmp.Or(s.Columns, 80), cmp.Or(s.Rows, 24) }

// fit makes a screen of exactly the window's size, with last at the bottom.
func (s Style) fit(body []string, last ...string) []string {
	columns, rows := s.window()
	lines := make([]string, rows)
	last = last[max(0, len(last)-rows):]
	copy(lines, body)
	copy(lines[rows-len(last):], last)
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, columns, "")
	}
	return lines
}

// keys writes the line that lists the keys. If it is too long, keys are dropped from the middle, so that the last always shows.
func (s Style) keys(keys []string) string {
	columns, _ := s.window()
	for keys = slices.Clone(keys); len(keys) > 1 && len(strings.Join(keys, "   ")) > columns; {
		keys = slices.Delete(keys, len(keys)-2, len(keys)-1)
	}
	return s.paint(faint, strings.Join(keys, "   "))
}

// A color is the parameter of an SGR escape code.
type color string

const (
	bold    color = "1"
	faint   color = "2"
	inverse color = "7"
	red     color = "31"
	green   color = "32"
	yellow  color = "33"
)

func (s Style) paint(c color, text string) string {
	if !s.Color || text == "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[m"
}

// line cuts off whatever does not fit, which takes a very narrow window.
func (s Style) line(text string) string {
	return indent + ansi.Truncate(text, s.room(), "") + "\n"
}

// sentence wraps for a terminal. For a script it stays one line.
func (s Style) sentence(text string) string {
	if !s.Terminal {
		return indent + text + "\n"
	}
	var lines string
	for _, line := range wrap(text, s.room()) {
		lines += s.line(line)
	}
	return lines
}

// wrap breaks only at spaces; ansi.Wrap would break after a minus sign too.
func wrap(text string, width int) (lines []string) {
	var line string
	for word := range strings.FieldsSeq(text) {
		if line != "" && ansi.StringWidth(line+" "+word) > width {
			lines, line = append(lines, line), ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	return append(lines, line)
}

func number(n int64) string { return strconv.FormatInt(n, 10) }

// count is how many numbers span holds, which can be one too many for uint64.
func count(span game.Span) string {
	width := new(big.Int).SetUint64(span.Width())
	return width.Add(width, big.NewInt(1)).String()
}

func size(span game.Span) float64 { return float64(span.Width()) + 1 }

// Plural is "1 guess" or "2 guesses". humanize's would write 1,000, and scripts read these numbers.
func Plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// Wrap breaks each line of text at spaces to fit the window. For a script it changes nothing.
func (s Style) Wrap(text string) string {
	if !s.Terminal {
		return text
	}
	columns, _ := s.window()
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if ansi.StringWidth(line) >= columns {
			lines[i] = Paragraph("", line, columns-1)
		}
	}
	return strings.Join(lines, "\n")
}

// A Term is a word in a list, and what it means.
type Term struct{ Word, Meaning string }

// Terms lists each meaning beside its word, or under it where the window has no room beside.
func (s Style) Terms(terms []Term) (text string) {
	const widest, leastForMeanings = 79, 24
	columns, _ := s.window()
	width, wordWidth := min(columns-1, widest), 0
	for _, term := range terms {
		wordWidth = max(wordWidth, ansi.StringWidth(term.Word))
	}
	margin := strings.Repeat(" ", wordWidth+2*len(indent))
	for _, term := range terms {
		word := indent + term.Word
		if width-len(margin) < leastForMeanings {
			text += word + "\n" + Paragraph(indent+indent+indent, term.Meaning, width) + "\n"
			continue
		}
		meaning := Paragraph(margin, term.Meaning, width)[ansi.StringWidth(word):]
		text += strings.TrimRight(word+meaning, " ") + "\n"
	}
	return text
}

// Paragraph wraps text to a width, with a margin before each line. It has no line end after the last.
func Paragraph(margin, text string, width int) string {
	return margin + strings.Join(wrap(text, width-len(margin)), "\n"+margin)
}
