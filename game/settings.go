package game

import (
	"fmt"
	"math"
	"slices"
)

// Settings are what a round is played with, whether the player is asked for them or not.
type Settings struct {
	Range Span
	Tries int    // 0 for no limit
	Level string // such as "easy"; "" for the first level, or in a game with none
}

// HasFixedRange reports whether the player chooses neither end.
func (a *Assignment) HasFixedRange() bool { return !a.Has(AskMin) && !a.Has(AskMax) }

// HasFreeRange reports whether the player chooses both ends.
func (a *Assignment) HasFreeRange() bool { return a.Has(AskMin) && a.Has(AskMax) }

// HasLimit reports whether a round can have a limit on tries: fixed, at some level, or asked for.
func (a *Assignment) HasLimit() bool {
	return a.Tries > 0 || a.Has(AskTries) || slices.ContainsFunc(a.Levels, func(level Level) bool { return level.Tries > 0 })
}

// Usual returns the settings for when nobody can be asked.
func (a *Assignment) Usual() Settings {
	return Settings{Range: a.Range, Tries: a.TriesFor(a.Range), Level: a.level("").Answer}
}

// Allowed returns the wanted settings, with the assignment's own in place of any that the player is not asked for.
func (a *Assignment) Allowed(wanted Settings) Settings {
	values := Values{Range: a.Range, Tries: a.Tries}
	for _, question := range a.Questions() {
		a.Answer(question, Plan{Settings: wanted}, &values)
	}
	return Settings{Range: values.Range, Tries: values.Tries, Level: values.Level}
}

// Nearest is like Allowed, but keeps the size of the wanted range. If Min is fixed at 1, then 11 to 20 becomes 1 to 10.
func (a *Assignment) Nearest(wanted Settings) Settings {
	if !a.HasFreeRange() {
		width := wanted.Range.Width()
		wanted.Range = Span{Min: down(a.Range.Max, width), Max: up(a.Range.Min, width)}
	}
	return a.Allowed(wanted)
}

// widened is the span within which the player may choose the ends of the range.
func (a *Assignment) widened(span Span) Span {
	if a.Has(AskMin) {
		span.Min = math.MinInt64
	}
	if a.Has(AskMax) {
		span.Max = math.MaxInt64
	}
	return span
}

// Allows returns an error if a round cannot be played over span.
func (a *Assignment) Allows(span Span) error {
	const advice = "; for other numbers choose range"
	allowed := a.Allowed(Settings{Range: span}).Range
	switch {
	case a.HasFixedRange() && span != allowed:
		return fmt.Errorf("%s is always %d to %d"+advice, a.Name, allowed.Min, allowed.Max)
	case span.Min != allowed.Min:
		return fmt.Errorf("%s always starts at %d"+advice, a.Name, allowed.Min)
	case span.Max != allowed.Max:
		return fmt.Errorf("%s always ends at %d"+advice, a.Name, allowed.Max)
	case span.Max < span.Min:
		return fmt.Errorf("the largest number, %d, is below the smallest, %d", span.Max, span.Min)
	}
	return nil
}

// TriesFor is the limit for a round over span when nobody can be asked: the
// assignment's own, or if it only ever asks, as many as halving needs.
func (a *Assignment) TriesFor(span Span) int {
	if a.TriesByHalving {
		return span.Halvings()
	}
	if a.Tries == 0 && a.Has(AskTries) {
		return a.WorstCase(span)
	}
	return a.Tries
}
