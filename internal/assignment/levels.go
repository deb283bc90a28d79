package assignment

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/guessh/game"
)

// limits reads min, max and tries, at the top of the file or in a level. What t leaves out is as in outer.
func (d *document) limits(a *game.Assignment, t table, outer game.Level) game.Level {
	level := outer
	level.Range = d.span(a, t, outer.Range)
	if word, isText := t.values["tries"].(string); isText && word == "halving" {
		level.TriesByHalving = true
	} else if tries, given := d.number(t, "tries", game.Span{Min: 1, Max: 1_000_000}); given {
		level.Tries, level.TriesByHalving = int(tries), false
	}
	if level.TriesByHalving {
		level.Tries = level.Range.Halvings()
	}
	return level
}

// span gives an end that is asked a value too, for watch and classes, where nobody is asked.
func (d *document) span(a *game.Assignment, t table, span game.Span) game.Span {
	everything := game.Span{Min: math.MinInt64, Max: math.MaxInt64}
	smallest, hasMin := d.number(t, "min", everything)
	largest, hasMax := d.number(t, "max", everything)
	if hasMin {
		span.Min = smallest
	}
	if hasMax {
		span.Max = largest
	}
	switch {
	case span.Min <= span.Max:
	case a.Has(game.AskMax) && !hasMax:
		span.Max = min(span.Min, math.MaxInt64-99) + 99
	case a.Has(game.AskMin) && !hasMin:
		span.Min = max(span.Max, math.MinInt64+99) - 99
	case hasMax:
		d.fail(t.prefix+"max", "max, %d, is below min, %d; raise it, or lower min", span.Max, span.Min)
	default:
		d.fail(t.prefix+"min", "min, %d, is above max, which is %d unless you set it", span.Min, span.Max)
	}
	return span
}

// setLimits gives the assignment its levels, and the settings of the first of them or else of the file's top.
func (d *document) setLimits(a *game.Assignment) {
	const mustBe, mostLevels = "a heading in double brackets, written [[level]]", 20
	usual := d.limits(a, d.root, game.Level{Range: game.Span{Min: 1, Max: 100}})
	tables, _ := get[[]any](d, d.root, "level", mustBe)
	for i, raw := range tables {
		values, isTable := raw.(map[string]any)
		t := table{prefix: fmt.Sprintf("level.%d.", i+1), values: values}
		d.refuseUnknownKeys(t, "level.")
		level := d.limits(a, t, usual)
		level.Answer = d.answer(t, "answer")
		isTaken := slices.ContainsFunc(a.Levels, func(other game.Level) bool {
			return strings.EqualFold(other.Answer, level.Answer)
		})
		switch {
		case !isTable:
			d.fail("level", "level must be %s", mustBe)
		case i == mostLevels:
			d.fail(t.prefix, "there are more than %d levels; keep that many", mostLevels)
		case level.Answer == "":
			d.fail(t.prefix, `this level has no answer; add what the player types for it, as in answer = "easy"`)
		case isTaken:
			d.fail(t.prefix+"answer", "two levels have the answer %q; give each its own", level.Answer)
		}
		a.Levels = append(a.Levels, level)
	}
	if len(a.Levels) > 0 {
		usual = a.Levels[0]
	}
	a.Range, a.Tries, a.TriesByHalving = usual.Range, usual.Tries, usual.TriesByHalving
}
