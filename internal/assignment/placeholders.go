package assignment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/placeholder"
	"example.com/guessh/internal/usertext"
)

func allPlaceholders() []string {
	return []string{"name", "min", "max", "tries", "secret", "guess", "count", "next", "left", "promise"}
}

// Placeholders lists those that have a value whenever line is printed.
func Placeholders(a *game.Assignment, line game.Line) []string {
	return slices.DeleteFunc(allPlaceholders(), func(name string) bool { return whyNoValue(a, line, name) != "" })
}

func checkPlaceholders(a *game.Assignment, line game.Line) error {
	for _, piece := range placeholder.Split(a.Text[line]) {
		if piece.Kind == placeholder.LoneBrace {
			return fmt.Errorf("%s has a lone %s; to print a brace, write it twice", line, piece.Text)
		}
	}
	for _, found := range placeholder.In(a.Text[line]) {
		name := strings.Trim(found, "{}")
		if !slices.Contains(allPlaceholders(), name) {
			return fmt.Errorf("%s has an %s; here you can use: %s", line, usertext.Unknown("placeholder", name, allPlaceholders()),
				cmp.Or(strings.Join(Placeholders(a, line), ", "), "none"))
		}
		if why := whyNoValue(a, line, name); why != "" {
			return fmt.Errorf("{%s} has no value in %s: %s", name, line, why)
		}
	}
	return nil
}

// whyNoValue gives the cause and the mend, or "" if the placeholder has a value.
func whyNoValue(a *game.Assignment, line game.Line, placeholder string) string {
	at := position(a, line)
	unasked := func(question game.Line) string {
		if a.Has(question) && at <= position(a, question) {
			return fmt.Sprintf("this line can come before %s is answered; move it to a later line", question)
		}
		return ""
	}
	before := func(first game.Line, cause string) string {
		if at < position(a, first) {
			return cause
		}
		return ""
	}
	switch placeholder {
	case "name":
		if !a.Has(game.AskName) {
			return "no name is asked; add ask_name"
		}
		return unasked(game.AskName)
	case "min":
		return unasked(game.AskMin)
	case "max":
		return unasked(game.AskMax)
	case "promise":
		return cmp.Or(unasked(game.AskMin), unasked(game.AskMax))
	case "tries":
		if !a.HasLimit() {
			return "there is no limit on tries; set tries, or add ask_tries"
		}
		return unasked(game.AskTries)
	case "left":
		return cmp.Or(whyNoValue(a, line, "tries"), whyNoValue(a, line, "count"))
	case "count", "next":
		return before(game.Start, "this line can come before a round has begun; move it to a later line")
	case "guess":
		if line == game.AskGuess && !a.Has(game.AskFirstGuess) {
			return "there is no guess before the first; add ask_first_guess for that one"
		}
		return before(game.AskGuess, "this line can come before any guess; move it to a reply")
	default:
		return before(game.SayCorrect, "the round is not over, so it would give the secret away; use it in correct or lost")
	}
}

// position says how early in a game a line can be printed.
func position(a *game.Assignment, line game.Line) int {
	questions := a.Questions()
	switch {
	case line == game.Goodbye && a.Has(game.FirstMenu):
		line = game.FirstMenu // q works there too
	case line == game.BadAnswer && len(questions) > 0:
		line = questions[0]
	case line == game.BadAnswer:
		line = game.AskFirstGuess
	}
	lines := Lines()
	copy(lines[slices.Index(lines, game.AskMin):], slices.Concat(questions, make([]game.Line, 3-len(questions))))
	return slices.Index(lines, line)
}
