package draw

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/skill"
)

// Review draws the table and the last line for a round that is over, or has been cut short.
func Review(review *skill.Review, isAdversary bool, style Style) string {
	var t table
	for _, detail := range details {
		t = reviewTable(review.Turns, detail, style)
		if t.width() <= style.room() {
			break
		}
	}
	lines := t.lines()
	text := style.line(style.paint(faint, lines[0]))
	for i, turn := range review.Turns {
		if i > 0 && turn.Count > review.Turns[i-1].Count+1 {
			text += style.line("... " + Plural(turn.Count-review.Turns[i-1].Count-1, "more guess", "more guesses"))
		}
		text += style.line(lines[i+1])
	}
	return text + style.sentence(summary(review, isAdversary, style))
}

// A detail is one way to write a table's numbers.
type detail struct {
	guess    func(int64) string
	possible func(game.Span) string
	gap      int
}

// details goes from the widest to the narrowest.
var details = []detail{{number, interval, 2}, {number, count, 2}, {number, roughCount, 1}, {lastDigits, roughCount, 1}}

func reviewTable(turns []game.Turn, d detail, style Style) table {
	t := table{gap: d.gap, rows: [][]string{{"#", "Guess", "Before", "After", "Solver", "Skill"}}}
	for _, turn := range turns {
		after := d.possible(turn.After)
		if turn.Reply == game.Correct {
			after = "found"
		}
		t.rows = append(t.rows, []string{
			strconv.Itoa(turn.Count), d.guess(turn.Guess), d.possible(turn.Before),
			after, d.guess(turn.Advice), style.skill(rounded(skill.Of(turn))),
		})
	}
	return t
}

func interval(span game.Span) string {
	return fmt.Sprintf("%d..%d (%s)", span.Min, span.Max, count(span))
}

func roughCount(span game.Span) string {
	if exact := count(span); len(exact) <= 5 {
		return exact
	}
	return scientific(size(span))
}

func scientific(value float64) string {
	return strings.NewReplacer("e+0", "e", "e+", "e").Replace(strconv.FormatFloat(value, 'e', 1, 64))
}

// lastDigits keeps the end of a long number, where late guesses differ.
func lastDigits(n int64) string {
	text := number(n)
	if len(text) <= 6 {
		return text
	}
	return ".." + text[len(text)-4:]
}

func rounded(skill float64) int { return int(math.Round(skill)) }

func skillColor(skill int) color {
	switch {
	case skill >= 80:
		return green
	case skill >= 50:
		return yellow
	default:
		return red
	}
}

func (s Style) skill(skill int) string { return s.paint(skillColor(skill), strconv.Itoa(skill)) }

func summary(review *skill.Review, isAdversary bool, style Style) string {
	last, worst := review.Turns[len(review.Turns)-1], review.Worst
	text := style.paint(skillColor(review.Skill()), "Round skill "+strconv.Itoa(review.Skill())) + ". "
	if last.Lost() {
		text += "The tries ran out. "
	}
	advice := "no guess needs changing"
	if rounded(skill.Of(worst)) < 100 {
		advice = fmt.Sprintf("guess %d is the one to change, from %d to %d", worst.Count, worst.Guess, worst.Advice)
	}
	a := last.Assignment
	if isAdversary { // there is no luck, and no one secret
		round := a.NewRound(last.Range, last.Range.Min)
		round.Adversary, round.Tries = true, 0
		guesses := Plural(len(round.Halve()), "guess", "guesses")
		return text + fmt.Sprintf("The solver takes %s against the adversary, and %s.", guesses, advice)
	}
	// A lost round may not have told the secret.
	solver := "at most " + Plural(a.WorstCase(last.Range), "guess", "guesses") + " for any secret"
	if last.Reply == game.Correct {
		solver = Plural(skill.SolverCount(a, last.Range, last.Guess), "guess", "guesses") + " for this secret"
	}
	return text + fmt.Sprintf("%s; the solver takes %s, and %s.", luckOf(review), solver, advice)
}

func luckOf(review *skill.Review) string {
	switch {
	case review.Luck >= 0.5:
		return "A lucky round"
	case review.Luck <= -0.5:
		return "An unlucky round"
	default:
		return "Neither lucky nor unlucky"
	}
}
