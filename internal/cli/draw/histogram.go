package draw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// histogram draws a column for each count of guesses around the solver's worst
// case. The first and last columns take in everything beyond them.
func (b Board) histogram(columns, height int, style Style) []string {
	width := max(4, len(strconv.Itoa(len(b.Counts)))) + 1
	fits := max(3, columns/width)
	last := b.WorstCase + min(5, fits/3)
	first := max(1, last-fits+1)
	rounds := make([]int, last-first+1)
	for _, count := range b.Counts {
		rounds[min(max(count, first), last)-first]++
	}

	lines := make([]string, height+2) // a line for the tallest bar's number, the bars, and the labels
	tallest := max(1, slices.Max(rounds))
	for i, n := range rounds {
		color := green
		if first+i > b.WorstCase {
			color = yellow
		}
		top := height - (n*height+tallest-1)/tallest
		for row := range height + 1 {
			switch {
			case row > top:
				lines[row] += " " + style.paint(color, strings.Repeat("#", width-1))
			case row == top && n > 0:
				lines[row] += fmt.Sprintf("%*d", width, n)
			default:
				lines[row] += strings.Repeat(" ", width)
			}
		}
		lines[height+1] += fmt.Sprintf("%*s", width, columnLabel(first+i, first, last))
	}
	lines = append(lines, worstCaseMark(b.WorstCase, (b.WorstCase-first+1)*width))
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return append([]string{"Rounds won, by number of guesses"}, lines...)
}

func columnLabel(count, first, last int) string {
	switch {
	case count == last:
		return fmt.Sprint(count, "+")
	case count == first && first > 1:
		return fmt.Sprint("<=", count)
	default:
		return fmt.Sprint(count)
	}
}

// worstCaseMark ends its ^ at column, with the words on whichever side has room.
func worstCaseMark(worstCase, column int) string {
	words := fmt.Sprint("solver's worst: ", worstCase)
	if column >= len(words)+2 {
		return fmt.Sprintf("%*s", column, words+" ^")
	}
	return fmt.Sprintf("%*s %s", column, "^", words)
}
