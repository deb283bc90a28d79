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
	for _, piece := range game.Split(a.Text[line]) {
		name := piece.Placeholder
		if name == "" {
			continue
		}
		i := slices.Index(names, name)
		if i < 0 {
			usable := cmp.Or(strings.Join(Placeholders(a, line), ", "), "none")
			return fmt.Errorf("%s has an %s; here you can use: %s", line, usertext.Unknown("placeholder", name, names), usable)
		}
		if why := whyNoValue(a, line, all[i]); why != "" {
			return fmt.Errorf("{%s} has no value in %s: %s", name, line, why)
		}
		if piece.Words != "" && (!all[i].IsWhole || strings.Count(piece.Words, "|") != 1) {
			return fmt.Errorf("%s has %s; to choose a word, write a whole number's name and two words, as in {count:try|tries}",
				line, usertext.Cut(piece.Text, 40))
		}
	}
	return nil
}

// whyNoValue gives the cause and the mend, or "" if the placeholder has a value.
func whyNoValue(a *game.Assignment, line game.Line, p game.Placeholder) string {
	at, after := position(a, line), p.After
	if slices.Contains(after, game.AskTries) && slices.ContainsFunc(a.EachLevel(), triesFollowRange) {
		after = slices.Concat(after, []game.Line{game.AskMin, game.AskMax})
	}
	for _, question := range after {
		if a.Has(question) && at <= position(a, question) {
			return fmt.Sprintf("this line can come before %s is answered; move it to a later line", question)
		}
	}
	if why := whyNever(a, line, p); why != "" {
		return why
	}
	switch {
	case p.From == "" || at >= position(a, p.From):
		return ""
	case p.IsTotal:
		return "this line can come before a round is over; use it in correct, lost, again or goodbye"
	default:
		return tooEarly[p.From]
	}
}

func triesFollowRange(a *game.Assignment) bool { return a.TriesByHalving }

// whyNever is for a placeholder that no later line would give a value either.
func whyNever(a *game.Assignment, line game.Line, p game.Placeholder) string {
	isUnlimited := func(a *game.Assignment) bool { return a.Usual().Tries == 0 }
	isWin := line == game.SayCorrect || line == game.SayCorrectFirst
	switch {
	case p.Name == "name" && !a.Has(game.AskName):
		return "no name is asked; add ask_name"
	case p.Name == "level" && !a.Has(game.AskLevel):
		return "no level is asked; add ask_level"
	case slices.Contains(p.After, game.AskTries) && slices.ContainsFunc(a.EachLevel(), isUnlimited):
		return "there is no limit on tries; set tries, or add ask_tries"
	case p.Name == "guess" && line == game.AskGuess && !a.Has(game.AskFirstGuess):
		return "there is no guess before the first; add ask_first_guess for that one"
	case (p.Name == "low" || p.Name == "high") && (!a.ComputerGuesses || position(a, line) > position(a, game.AskReply)):
		return "it is what the computer still has to search; use it in computer_guess or ask_reply"
	case a.ComputerGuesses && (p.Name == "distance" || p.Name == "secret" && !isWin):
		return "the computer knows the secret only when it is right; use {secret} in correct"
	case p.Name == "distance" && line != game.SayLost:
		return "it is how far the last try missed; use it in lost"
	}
	return ""
}

// position says how early in a game a line can be printed.
func position(a *game.Assignment, line game.Line) int {
	questions := a.Questions()
	switch {
	case line == game.Goodbye && a.Has(game.FirstMenu):
		line = game.FirstMenu // q works there too
	case line == game.BadSetting && len(a.Settable()) > 0:
		line = a.Settable()[0]
	case line == game.BadLevel, line == game.BadAnswer && a.Has(game.AskLevel) && !a.Has(game.BadLevel):
		line = game.AskLevel
	case line == game.BadAnswer && len(a.Settable()) > 0 && !a.Has(game.BadSetting):
		line = a.Settable()[0]
	case line == game.BadAnswer && a.ComputerGuesses:
		line = game.ComputerGuess
	case line == game.BadAnswer:
		line = game.AskFirstGuess
	}
	lines := game.Lines()
	return slices.Index(slices.Concat(a.Opening(), questions, lines[slices.Index(lines, game.Start):]), line)
}
