package draw

import (
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/skill"
)

// Comparison draws the strategies' costs for each size of range, as a table and then a chart.
func Comparison(sizes []int64, style Style) string {
	tables := []table{comparisonTable(sizes, game.Strategies()...)}
	if columns, _ := style.window(); style.Terminal && tables[0].width() > columns {
		tables = nil
		for _, strategy := range game.Strategies() {
			tables = append(tables, comparisonTable(sizes, strategy))
		}
	}
	lines := []string{style.paint(bold, "Guesses: mean / worst")}
	for _, t := range tables {
		lines = slices.Concat(lines, t.lines(), []string{""})
	}
	var groups []BarGroup
	for _, size := range slices.Compact([]int64{sizes[0], sizes[(len(sizes)-1)/2], sizes[len(sizes)-1]}) {
		group := BarGroup{Title: Numbers(game.Span{Min: 1, Max: size}) + " numbers"}
		for _, strategy := range game.Strategies() {
			mean := skill.CostOf(strategy, uint64(size)).Mean
			group.Bars = append(group.Bars, Bar{Name: strategy.String(), Value: mean, IsBest: strategy == game.Halving})
		}
		groups = append(groups, group)
	}
	lines = append(lines, style.paint(bold, "Guesses on average (shorter is better)"))
	return strings.Join(append(lines, Bars(groups, true, style)...), "\n") + "\n"
}

func comparisonTable(sizes []int64, strategies ...game.Strategy) table {
	t := table{gap: 2, rows: [][]string{{"Numbers"}}}
	for _, size := range sizes {
		t.rows = append(t.rows, []string{Numbers(game.Span{Min: 1, Max: size})})
	}
	for _, strategy := range strategies {
		pairs := table{gap: 1} // so that the slashes line up
		for _, size := range sizes {
			cost, worst := skill.CostOf(strategy, uint64(size)), "none"
			if cost.Worst > 0 {
				worst = Numbers(game.Span{Min: 1, Max: int64(cost.Worst)})
			}
			pairs.rows = append(pairs.rows, []string{Figure(cost.Mean), "/", worst})
		}
		for i, cell := range append([]string{strategy.String()}, pairs.lines()...) {
			t.rows[i] = append(t.rows[i], cell)
		}
	}
	return t
}
