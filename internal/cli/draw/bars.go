package draw

import (
	"math"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/dustin/go-humanize"

	"example.com/guessh/game"
)

// A BarGroup is some bars to compare.
type BarGroup struct {
	Title string
	Bars  []Bar
}

// A Bar is one figure. The best ones have their own character and colour.
type Bar struct {
	Name   string
	Value  float64
	IsBest bool
}

// Bars draws groups on one scale. A bar more than six times the longest best one runs off the edge, so that those stay readable.
func Bars(groups []BarGroup, spaced bool, style Style) (lines []string) {
	t, longest, longestBest := table{gap: 2, left: []int{1}}, 1.0, 1.0
	for _, group := range groups {
		for i, bar := range group.Bars {
			longest = max(longest, bar.Value)
			if bar.IsBest {
				longestBest = max(longestBest, bar.Value)
			}
			t.rows = append(t.rows, []string{map[int]string{0: group.Title}[i], bar.Name, Figure(bar.Value)})
		}
	}
	if len(t.rows) == 0 {
		return nil
	}
	columns, _ := style.window()
	const shortestBar = 4
	isNarrow := spaced && t.width()+3+shortestBar > columns // then each title gets a line of its own
	if isNarrow {
		for _, row := range t.rows {
			row[0] = ""
		}
	}
	labels, cells, scale := t.lines(), max(shortestBar, min(columns, 140)-t.width()-3), min(longest, 6*longestBest)
	for g, group := range groups {
		if g > 0 && spaced {
			lines = append(lines, "")
		}
		if isNarrow {
			lines = append(lines, group.Title)
		}
		for _, bar := range group.Bars {
			mark, color := "=", yellow
			if bar.IsBest {
				mark, color = "#", green
			}
			drawn := strings.Repeat(mark, max(1, int(math.Round(min(bar.Value/scale, 1)*float64(cells)))))
			if bar.Value > scale {
				drawn, color = drawn[:cells-3]+">>>", red
			}
			lines, labels = append(lines, ansi.Truncate(labels[0]+"  "+style.paint(color, drawn), columns, "")), labels[1:]
		}
	}
	return lines
}

const tooLongToGroup = 1e7

// Figure writes a number of guesses to be read at a glance.
func Figure(value float64) string {
	switch {
	case value < 1000:
		return strconv.FormatFloat(value, 'f', 1, 64)
	case value < tooLongToGroup:
		return humanize.Commaf(math.Round(value))
	default:
		return scientific(value)
	}
}

// Numbers says how many a span has, in groups of three digits while that stays short.
func Numbers(span game.Span) string {
	if size(span) >= tooLongToGroup {
		return Figure(size(span))
	}
	return humanize.Commaf(size(span))
}
