package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// meanings has the placeholders that are not simply the answer to a set-up question.
var meanings = map[string]string{
	"name": "the player's name", "tries": "the limit on tries",
	"secret": "the secret", "guess": "the guess", "count": "the number of guesses", "next": "the number of this guess",
	"left": "the number of tries left", "promise": "the promised number of guesses",
	"low": "the smallest number that is still possible", "high": "the largest number that is still possible",
	"distance": "the distance from the secret", "rounds": "the number of rounds", "wins": "the number of wins",
	"total": "the total of all guesses", "best": "the fewest guesses in a won round", "mean": "the mean number of guesses",
}

// meaningOf says what a placeholder stands for, to somebody who has not seen the assignment's file.
func meaningOf(name string) string {
	var asked string
	for _, p := range game.Placeholders() {
		if p.Name == name && len(p.After) > 0 {
			asked = p.After[len(p.After)-1].About()
		}
	}
	return cmp.Or(meanings[name], asked, "a number")
}

// check is text for the computer's own guess, which no other check looks at.
func (s slot) check() rubric.Name {
	return cmp.Or(rubric.CheckFor(s.expected.Line, s.name), rubric.Text)
}

// isExcused reports whether the value cannot be judged, because the round should have ended or the line is not known.
func (s slot) isExcused() bool { return s.expected.Uncertain || s.expected.IsPastTheEnd() }

// seeValue notes that a line had its values right. The name counts only in the games that give one of two words.
func (j *judgement) seeValue(check rubric.Name) {
	if s, isKnown := valueSights[check]; isKnown && (check != rubric.PlayerName || j.game.Name == autoplay.FullName) {
		j.seen[s] = true
	}
}

func (j *judgement) valuesOfExpectedLine(e *autoplay.Exchange, p pair) {
	for i, s := range p.want.slotsInLine() {
		switch {
		case s.isExcused():
		case !s.holds(p.values[i]):
			j.failValue(e, p, s, wrongValue)
		case j.namesStray(s, p.values[i]):
			j.failOnce(stray(j.failureAt(e, p).place, s.expected.Values.Range))
		default:
			j.seeValue(s.check())
		}
	}
}

// namesStray reports whether a lost round names a secret outside the range.
// In a game whose replies give no direction, nothing else can show that.
func (j *judgement) namesStray(s slot, shown string) bool {
	numbers := autoplay.Numbers(shown)
	isLostSecret := s.name == "secret" && s.expected.Line == game.SayLost
	return !j.a.GivesDirection() && isLostSecret && !s.expected.Values.Range.Contains(numbers[0])
}

func (j *judgement) failValue(e *autoplay.Exchange, p pair, s slot, f fault) {
	found := j.failureAt(e, p)
	found.values, found.what, found.value = s.expected.Values, meaningOf(s.name), s.value
	found.beforeValue = new(p.want.before(s.name))
	switch {
	case s.name == "name":
		f = partOfName
	case f == missingValue:
	case s.name == "promise":
		f = wrongPromise
	case s.check() == rubric.Result && s.name == "secret":
		f = notTheGuess
	case s.check() == rubric.Lost && (s.name == "secret" || s.name == "distance"):
		f, found.what, found.value = wrongSecret, meaningOf("secret"), inWords(s.expected.Secret)
		if s.name == "distance" && s.expected.Secret.Width() == 0 {
			found.value += ", which is " + s.value + " from the guess"
		}
	}
	found.fault = f.of(s.check())
	j.failOnce(found)
}

// valuesOfRewordedLine looks for a line's values among all the words that are not the assignment's.
func (j *judgement) valuesOfRewordedLine(e *autoplay.Exchange, p pair, words string) {
	if p.want == nil || words == "" {
		return
	}
	shown, slots := autoplay.Numbers(words), slices.DeleteFunc(p.want.slotsInLine(), slot.isExcused)
	var absent []slot
	for _, s := range inPlaceFirst(slots, shown) {
		i := slices.IndexFunc(shown, func(n int64) bool { return s.holds(fmt.Sprint(n)) })
		switch {
		case (s.name == "name" || s.name == "mean") && strings.Contains(words, s.value):
		case i >= 0:
			shown = slices.Delete(shown, i, i+1)
		default:
			absent = append(absent, s)
		}
	}
	for _, s := range slots {
		if !slices.ContainsFunc(absent, func(other slot) bool { return other.check() == s.check() }) {
			j.seeValue(s.check())
		}
	}
	for _, s := range absent {
		v, name := s.expected.Values, s.check()
		isStray := func(n int64) bool {
			return n != v.Range.Min && n != v.Range.Max && n != int64(v.Tries) && n != int64(v.Count) && n != v.Guess
		}
		hasStray := slices.ContainsFunc(shown, isStray)
		switch {
		case s.name == "count" && v.Count == 1 && !hasStray: // "at the first try" needs no number
		case name != rubric.PlayerName && len(shown) == 0 && int64(v.Count) == v.Guess &&
			slices.Contains(autoplay.Numbers(words), v.Guess):
			// The one number may be the secret or the count.
		case name == rubric.PlayerName,
			name == rubric.Promise,
			name == rubric.Result && (s.name == "count" || hasStray || len(absent) == len(slots)),
			name == rubric.Lost && (s.name == "secret" || s.name == "distance"),
			name == rubric.Totals && hasStray:
			j.failRewordedValue(e, p, s, words, shown)
		}
	}
}

// failRewordedValue is for a value that is not among the program's own words. unused has the numbers that no other slot took.
func (j *judgement) failRewordedValue(e *autoplay.Exchange, p pair, s slot, words string, unused []int64) {
	if len(unused) == 0 {
		j.failValue(e, p, s, missingValue)
		return
	}
	hasNumber := func(line string) bool { return len(autoplay.Numbers(line)) > 0 }
	lines := printedLines(words)
	if i := slices.IndexFunc(lines, hasNumber); i >= 0 && !hasNumber(p.got) {
		p.got = lines[i]
	}
	j.failValue(e, p, s, wrongOrMissingValue)
}

// inPlaceFirst orders slots for taking their values from a line, since two may share one. Those that a reworded line must have
// come before those that it may leave out, and those whose values stand where the assignment has them before the rest.
func inPlaceFirst(slots []slot, shown []int64) []slot {
	var byRank [4][]slot
	for i, s := range slots {
		rank := 0
		if s.check() == rubric.Numbers {
			rank += 2
		}
		if len(shown) != len(slots) || !s.holds(fmt.Sprint(shown[i])) {
			rank++
		}
		byRank[rank] = append(byRank[rank], s)
	}
	return slices.Concat(byRank[:]...)
}
