package assignment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/usertext"
)

// tooEarly says why a placeholder has no value before the line from which it has one.
var tooEarly = map[game.Line]string{
	game.Start:      "this line can come before a round has begun; move it to a later line",
	game.AskGuess:   "this line can come before any guess; move it to a reply",
	game.SayCorrect: "the round is not over, so it would give the secret away; use it in correct or lost",
}

// Placeholders lists those that have a value whenever line is printed.
func Placeholders(a *game.Assignment, line game.Line) (names []string) {
	for _, p := range game.Placeholders() {
		if whyNoValue(a, line, p) == "" {
			names = append(names, p.Name)
		}
	}
	return names
}

func checkPlaceholders(a *game.Assignment, line game.Line) error {
	all := game.Placeholders()
	var names []string
	for _, p := range all {
		names = append(names, p.Name)
	}
	for _, piece := range game.Split(a.Text[line]) {
		if piece.IsLoneBrace {
			return fmt.Errorf("%s has a lone %s; to print a brace, write it twice", line, piece.Text)
		}
	}
	for _, name := range game.PlaceholdersIn(a.Text[line]) {
		i := slices.Index(names, name)
		if i < 0 {
			usable := cmp.Or(strings.Join(Placeholders(a, line), ", "), "none")
			return fmt.Errorf("%s has an %s; here you can use: %s", line, usertext.Unknown("placeholder", name, names), usable)
		}
		if why := whyNoValue(a, line, all[i]); why != "" {
			return fmt.Errorf("{%s} has no value in %s: %s", name, line, why)
		}
	}
	return nil
}

// whyNoValue gives the cause and the mend, or "" if the placeholder has a value.
func whyNoValue(a *game.Assignment, line game.Line, p game.Placeholder) string {
	at := position(a, line)
	for _, question := range p.After {
		switch {
		case a.Has(question) && at <= position(a, question):
			return fmt.Sprintf("this line can come before %s is answered; move it to a later line", question)
		case question == game.AskName && !a.Has(question):
			return "no name is asked; add ask_name"
		case question == game.AskTries && !a.HasLimit():
			return "there is no limit on tries; set tries, or add ask_tries"
		}
	}
	if p.From == game.AskGuess && line == game.AskGuess && !a.Has(game.AskFirstGuess) {
		return "there is no guess before the first; add ask_first_guess for that one"
	}
	if p.From != "" && at < position(a, p.From) {
		return tooEarly[p.From]
	}
	return ""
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
	lines := game.Lines()
	return slices.Index(slices.Concat(a.Opening(), questions, lines[slices.Index(lines, game.Start):]), line)
}
