package check

import (
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// isExcused is true where no value can be asked for: the program has already gone wrong, or the line is not known.
func isExcused(s slot) bool { return s.expected.Uncertain || s.expected.IsPastTheEnd() }

func (j *judgement) valuesOfExpectedLine(e *autoplay.Exchange, p pair) {
	for i, s := range p.want.slotsInLine() {
		switch {
		case isExcused(s):
		case s.holds(p.values[i]):
			j.passValue(s.expected, s.name)
		default:
			j.wrongValue(e, p, s)
		}
	}
}

func (j *judgement) wrongValue(e *autoplay.Exchange, p pair, s slot) {
	if j.has(rubric.CheckFor(s.expected.Line, s.name), Failed) {
		return
	}
	v, secret := s.expected.Values, s.expected.Secret
	name, problem := rubric.CheckFor(s.expected.Line, s.name), fmt.Sprintf("The value for {%s} should be %s.", s.name, s.value)
	switch {
	case s.name == "secret" && secret.Width() > 0:
		problem = fmt.Sprintf("By the replies, the secret was from %d to %d.", secret.Min, secret.Max)
	case name == rubric.Result:
		problem = fmt.Sprintf("The secret was %d, and guess number %d found it.", v.Guess, v.Count)
	case name == rubric.Promise:
		problem = fmt.Sprintf("For a minimum of %d and a maximum of %d the promise is %s: the smallest k for which 2 to the power k reaches how many numbers there are.",
			v.Range.Min, v.Range.Max, s.value)
	case name == rubric.PlayerName:
		problem = "The name is the whole line that was typed, spaces and all."
	}
	j.fail(name, problem+typed(j.game, e)+difference(p.got, p.want, j.marking.Spacing))
}

// valuesOfRewordedLine looks for a line's values among all the words that are not the assignment's.
func (j *judgement) valuesOfRewordedLine(e *autoplay.Exchange, p pair, words string) {
	if p.want == nil {
		return
	}
	shown, slots := autoplay.Numbers(words), slices.DeleteFunc(p.want.slotsInLine(), isExcused)
	var absent []slot
	for _, s := range slots {
		i := slices.IndexFunc(shown, func(n int64) bool { return s.holds(fmt.Sprint(n)) })
		switch {
		case (s.name == "name" || s.name == "mean") && strings.Contains(words, s.value):
			j.passValue(s.expected, s.name)
		case i >= 0:
			shown = slices.Delete(shown, i, i+1)
			j.passValue(s.expected, s.name)
		default:
			absent = append(absent, s)
		}
	}
	for _, s := range absent {
		v, name := s.expected.Values, rubric.CheckFor(s.expected.Line, s.name)
		stray := slices.ContainsFunc(shown, func(n int64) bool {
			return n != v.Range.Min && n != v.Range.Max && n != int64(v.Tries) && n != int64(v.Count) && n != v.Guess
		})
		switch {
		case s.name == "count" && v.Count == 1 && !stray,
			s.name != "name" && len(shown) == 0 && int64(v.Count) == v.Guess && slices.Contains(autoplay.Numbers(words), v.Guess):
			// "At the first try" needs no number, and one number may be the secret or the count.
		case name == rubric.PlayerName && strings.Contains(words, strings.Fields(s.value)[0]),
			name == rubric.Promise,
			name == rubric.Result && (s.name == "count" || stray || len(absent) == len(slots)),
			name == rubric.Lost && (s.name == "secret" || s.name == "distance"),
			name == rubric.Totals && stray:
			j.wrongValue(e, p, s)
		case name != "" && name != rubric.Lost && !j.has(name, Undecided):
			j.doubt(name, fmt.Sprintf("A reworded line does not show {%s}.", s.name)+
				difference(p.got, p.want, j.marking.Spacing))
		}
	}
}
