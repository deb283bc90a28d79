package draw

import (
	"fmt"
	"math"
	"strings"

	"example.com/guessh/game"
)

// A NumberLine draws a game's wrong guesses. It keeps one scale for as long as
// it can, so that the possible part is seen to halve, and then zooms in.
type NumberLine struct {
	view             game.Span
	begun, explained bool
}

// Draw returns the picture for a turn, or nothing for a winning one.
func (n *NumberLine) Draw(turn game.Turn, style Style) string {
	if turn.Reply == game.Correct {
		return ""
	}
	var text string
	if !n.explained {
		n.explained = true
		text = style.sentence("# is still possible, - was just ruled out, ^ is the guess.")
	}
	if n.zoom(turn, style) {
		text += style.sentence("Zooming in on what is left.")
	}
	return text + n.picture(turn, style)
}

// zoom moves the view on to a turn, and reports whether it has narrowed.
func (n *NumberLine) zoom(turn game.Turn, style Style) bool {
	if turn.Count == 1 || !n.begun { // a class's round may be taken up in the middle
		n.view, n.begun = turn.Range, true
	}
	narrows := newAxis(n.view, style.room()).tooCoarseFor(turn.Before)
	if narrows {
		n.view = turn.Before
	}
	return narrows
}

func (n *NumberLine) picture(turn game.Turn, style Style) (text string) {
	axis := newAxis(n.view, style.room())
	if axis.left == "" {
		text += style.sentence(fmt.Sprintf("From %d to %d:", n.view.Min, n.view.Max))
	}
	return text +
		style.line(axis.left+"["+axis.bar(turn, style)+"]"+axis.right) +
		style.line(axis.pointer(turn.Guess, style)) +
		style.sentence(verdict(turn, style))
}

func verdict(turn game.Turn, style Style) string {
	text := fmt.Sprintf("%s numbers left: %d to %d.", count(turn.After), turn.After.Min, turn.After.Max)
	if turn.Reply == game.Correct {
		text = "Found."
	} else if turn.After.Width() == 0 {
		text = fmt.Sprintf("1 number left: %d.", turn.After.Min)
	}
	if !turn.Before.Contains(turn.Guess) {
		text = fmt.Sprintf("%s was already ruled out. %s", style.paint(red, number(turn.Guess)), text)
	}
	return text
}

// An axis spreads the numbers in view over cells.
type axis struct {
	view        game.Span
	cells       int
	left, right string // the labels, if there is room for them
}

func newAxis(view game.Span, room int) axis {
	const fewestCells, mostCells, widestNumber = 20, 100, 4
	a := axis{view: view, left: number(view.Min) + " ", right: " " + number(view.Max)}
	if room-len(a.left+"[]"+a.right) < fewestCells {
		a.left, a.right = "", ""
	}
	a.cells = min(mostCells, max(1, room-len(a.left+"[]"+a.right)))
	if size(view) <= float64(a.cells) { // then every number can be equally wide
		numbers := int(size(view))
		a.cells = numbers * min(a.cells/numbers, widestNumber)
	}
	return a
}

func (a axis) tooCoarseFor(span game.Span) bool {
	return span != a.view && size(a.view) > float64(a.cells) && size(span)/size(a.view)*float64(a.cells) < 3
}

// cover returns the cells, from start up to end, that span touches: at least one.
func (a axis) cover(span game.Span) (start, end int) {
	below := float64(game.Span{Min: a.view.Min, Max: span.Min}.Width())
	start = min(int(below*float64(a.cells)/size(a.view)), a.cells-1)
	end = int(math.Ceil((below + size(span)) * float64(a.cells) / size(a.view)))
	return start, min(max(end, start+1), a.cells)
}

func (a axis) bar(turn game.Turn, style Style) string {
	start, end := a.cover(turn.After)
	oldStart, oldEnd := a.cover(turn.Before)
	oldStart, oldEnd = min(oldStart, start), max(oldEnd, end) // against rounding
	return style.paint(faint, strings.Repeat(".", oldStart)) +
		style.paint(red, strings.Repeat("-", start-oldStart)) +
		style.paint(green, strings.Repeat("#", end-start)) +
		style.paint(red, strings.Repeat("-", oldEnd-end)) +
		style.paint(faint, strings.Repeat(".", a.cells-oldEnd))
}

// pointer puts ^ under the guess, or < or > under the end that it lies beyond.
func (a axis) pointer(guess int64, style Style) string {
	mark, column := "<", len(a.left)
	if a.view.Contains(guess) {
		start, end := a.cover(game.Span{Min: guess, Max: guess})
		mark, column = "^", column+1+(start+end-1)/2
	} else if guess > a.view.Max {
		mark, column = ">", column+1+a.cells
	}
	switch label := number(guess); {
	case column+len(mark+" "+label) <= style.room():
		mark += " " + label
	case column > len(label):
		mark, column = label+" "+mark, column-len(label)-1
	}
	return strings.Repeat(" ", column) + style.paint(bold, mark)
}
