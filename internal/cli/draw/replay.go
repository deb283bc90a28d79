package draw

import (
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/skill"
)

// A Replay is a finished round, and the solver's for the same secret.
type Replay struct {
	Title, Name   string
	Turns, Solver []game.Turn
	Secret        int64
	Count, Skill  int
	Lost          bool
}

// ReplyWords is a reply in our own words.
func ReplyWords(reply game.Reply) string {
	return [...]string{
		game.TooLow: "too low", game.CloseLow: "too low, close", game.Correct: "correct",
		game.CloseHigh: "too high, close", game.TooHigh: "too high",
	}[reply]
}

func (r Replay) Steps() int { return max(len(r.Turns), len(r.Solver)) }

// Frame fills the window with one step, counted from 0.
func (r Replay) Frame(step int, keys []string, style Style) []string {
	body := slices.Concat([]string{style.paint(bold, r.Title), ""}, r.step(step, style), []string{""}, r.history(step, style))
	if step == r.Steps()-1 {
		columns, _ := style.window()
		body = slices.Concat(body, []string{""}, wrap(r.summary(), columns))
	}
	return style.fit(body, style.keys(keys))
}

// All is every step as plain text.
func (r Replay) All() string {
	var text strings.Builder
	text.WriteString(r.Title + "\n\n")
	for step := range r.Steps() {
		text.WriteString(strings.Join(r.step(step, Style{}), "\n") + "\n\n")
	}
	return text.String() + r.summary() + "\n"
}

func (r Replay) step(step int, style Style) []string {
	own := fmt.Sprintf("%s, guess %d", r.Name, step+1)
	if step < len(r.Turns) {
		turn := r.Turns[step]
		own += fmt.Sprintf(": %d, %s. Skill %s", turn.Guess, ReplyWords(turn.Reply), style.skill(rounded(skill.Of(turn))))
		if turn.Guess != turn.Advice {
			own += fmt.Sprintf("; the solver would try %d here", turn.Advice)
		}
	} else {
		own = fmt.Sprintf("%s was done after %s", r.Name, Plural(len(r.Turns), "guess", "guesses"))
	}
	solver := "The solver was done after " + Plural(len(r.Solver), "guess", "guesses")
	if step < len(r.Solver) {
		solver = fmt.Sprintf("The solver, guess %d: %d, %s", step+1, r.Solver[step].Guess, ReplyWords(r.Solver[step].Reply))
	}
	columns, _ := style.window()
	return slices.Concat(wrap(own+".", columns), lineAt(r.Turns, step, style),
		[]string{"", solver + "."}, lineAt(r.Solver, step, style))
}

// lineAt draws the number line as it stood after a step, or after the last.
func lineAt(turns []game.Turn, step int, style Style) []string {
	var line NumberLine
	turns = turns[:min(step+1, len(turns))]
	for _, turn := range turns {
		line.zoom(turn, style)
	}
	return strings.Split(strings.TrimSuffix(line.picture(turns[len(turns)-1], style), "\n"), "\n")
}

// history lists the latest guesses of both, up to a step.
func (r Replay) history(step int, style Style) []string {
	columns, _ := style.window()
	for first := max(0, step-columns/4); ; first++ {
		t := table{gap: 2, left: []int{0}, rows: [][]string{{"Guesses:"}, {"Solver's:"}}}
		for i := first; i <= step; i++ {
			for row, turns := range [][]game.Turn{r.Turns, r.Solver} {
				cell := ""
				if i < len(turns) {
					cell = number(turns[i].Guess)
				}
				t.rows[row] = append(t.rows[row], cell)
			}
		}
		if t.width() <= columns || first == step {
			return t.lines()
		}
	}
}

func (r Replay) summary() string {
	outcome := "took"
	if r.Lost {
		outcome = "ran out of tries after"
	}
	return fmt.Sprintf("The secret was %d. %s %s %s, with skill %d; the solver takes %d.", r.Secret,
		r.Name, outcome, Plural(r.Count, "guess", "guesses"), r.Skill, len(r.Solver))
}
