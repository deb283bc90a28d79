// Package handout writes the page that sets an assignment for students.
package handout

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/cli"
)

var markdownSign = regexp.MustCompile("[\\\\`*_<>\\[\\]|#&~]")

// Page returns Markdown, with the commands that reach the session's server if it has one.
func Page(file *assignment.File, s *cli.Session) (string, error) {
	run, shown, err := sampleRun(file.Assignment)
	if err != nil {
		return "", err
	}
	return "# " + escape(file.Title) + "\n\nWrite a program that plays this guessing game.\n\n" +
		"## The rules\n\n" + rules(file.Assignment) +
		"\n## A sample run\n\nWhat the player types is shown «like this», and is followed by Enter. `␣` is a space that is easy to miss:\n" +
		"one at the end of a line or a prompt, or beside another. `→` is a tab. Print neither sign.\n\n" + fenced("text", run) +
		otherLines(file.Assignment, shown) +
		"\n## What is marked\n\n" + marking(file) +
		"\n## Try it\n\n" + commands(file, s.Host) + sendingCommand(s), nil
}

// otherLines gives the lines that the sample run had no call to print.
func otherLines(a *game.Assignment, shown map[game.Line]bool) string {
	var text string
	for _, other := range []struct {
		line game.Line
		when string
	}{
		{game.SayTooLow, "For a guess that is too low"}, {game.SayTooHigh, "For a guess that is too high"},
		{game.SayCloseLow, "For a guess that is too low, but close"},
		{game.SayCloseHigh, "For a guess that is too high, but close"},
		{game.SayCorrect, "For the right guess"}, {game.SayCorrectFirst, "If the very first guess is right"},
		{game.SayLost, "When the last try was wrong"},
		{game.SayWrong, "For a wrong guess"}, {game.Contradiction, "If no number fits the answers"},
		{game.BelowRange, "For a guess below the range"}, {game.AboveRange, "For a guess above the range"},
		{game.BadLevel, "For an unknown level"}, {game.BadSetting, "For a word or an impossible number in the set-up"},
		{game.OutOfRange, "For a guess outside the range"}, {game.BadAnswer, "For a word instead of a number"},
	} {
		if other.line == game.BadAnswer && a.ComputerGuesses {
			other.when = "For an unknown answer"
		}
		if a.Text[other.line] != "" && !shown[other.line] {
			text += "\n" + other.when + ":\n\n" + fenced("text", showSpaces(inStudentsWords(a, other.line)))
		}
	}
	return text
}

// meanings has what a student would call each value that a fixed number cannot stand for.
var meanings = map[string]string{
	"name": "the player's name", "min": "the smallest number", "max": "the largest number", "tries": "the limit on tries",
	"secret": "the secret", "guess": "the guess", "count": "the number of guesses", "next": "the number of the next guess",
	"left": "the tries left", "promise": "the promised guesses", "level": "the level", "low": "the smallest number left",
	"high": "the largest number left", "distance": "the distance from the secret", "rounds": "the number of rounds",
	"wins": "the number of wins", "total": "all guesses so far", "best": "the best round", "mean": "the mean",
}

// inStudentsWords writes a line with its fixed numbers filled in, and its other values named in angle brackets.
func inStudentsWords(a *game.Assignment, line game.Line) (text string) {
	hasFixedRange := a.HasFixedRange() && len(a.Levels) == 0
	isFixed := map[string]bool{"min": hasFixedRange, "max": hasFixedRange, "tries": hasFixedRange && !a.Has(game.AskTries)}
	values := game.Values{Range: a.Range, Tries: a.Tries}
	for _, piece := range game.Split(a.Text[line]) {
		one, many, _ := strings.Cut(piece.Words, "|")
		switch meaning := meanings[piece.Placeholder]; {
		case piece.Placeholder == "":
			text += piece.Text
		case isFixed[piece.Placeholder]:
			text += values.Fill(piece.Text)
		case piece.Words != "":
			text += fmt.Sprintf("<%q if %s is 1, else %q>", one, meaning, many)
		default:
			text += "<" + meaning + ">"
		}
	}
	return text
}

func marking(file *assignment.File) string {
	scheme := rubric.For(file.Assignment, file.Marking)
	text := fmt.Sprintf("Your program starts with %s points, and each check that it fails takes some off.\n\n", rubric.Points(scheme.Worth))
	text += "| What counts | Check | Cost |\n| --- | --- | --- |\n"
	for _, item := range scheme.Items {
		text += fmt.Sprintf("| %s | `%s` | %s |\n", item.Title, item.Name, rubric.TakenOff(item.Cost))
	}
	text += "\n"
	if !scheme.IsOwn && len(file.Marking.Points) == 0 {
		text += fmt.Sprintf("A game that can be won with true replies keeps at least %s.\n", rubric.Points(scheme.Scaled(rubric.FloorIfWon)))
	}
	for _, criterion := range file.ByHand {
		text += fmt.Sprintf("Your teacher adds up to %s by hand, for %s.\n",
			rubric.Points(criterion.Points), escape(criterion.Name))
	}
	switch file.Marking.Spacing {
	case rubric.ExactSpacing:
		text += "Every space and blank line counts."
	case rubric.AnySpacing:
		text += "Spacing does not count."
	default:
		text += "Spaces at the end of a line, and blank lines, do not count."
	}
	if file.Marking.ExtraLines {
		text += " You may print lines of your own too."
	}
	return text + "\n"
}

func commands(file *assignment.File, host cli.Host) string {
	play := "guessh " + localName(file)
	if host != (cli.Host{}) {
		play = cli.WithTerminal(host.SSH("")) + " " + file.Name
	}
	return "Play the reference game:\n\n" + fenced("sh", play+"\n") +
		"\nCheck your own program, on a machine that has guessh. After `--` goes whatever runs it, such as `python3 guess.py`.\n\n" +
		fenced("sh", CheckCommands(file, host))
}

func sendingCommand(s *cli.Session) string {
	if !s.HasChecker {
		return ""
	}
	return "\nOr have the server check it, with the code that your teacher gave you. In PowerShell, put the line inside `cmd /c \"...\"`.\n\n" +
		fenced("sh", s.CheckCommand("", "CODE"))
}

// CheckCommands is what a student runs to check a program. It fetches the file, if there is one and host has it.
func CheckCommands(file *assignment.File, host cli.Host) string {
	check := "guessh check " + localName(file) + " -- ./guess\n"
	if file.IsBuiltIn() || host == (cli.Host{}) {
		return check
	}
	return host.SSH("") + " assignment show " + file.Name + " > " + localName(file) + "\n" + check
}

// localName is what to type in a shell for the assignment.
func localName(file *assignment.File) string {
	word := file.Name
	if !file.IsBuiltIn() {
		word += assignment.Extension
	}
	if strings.ContainsAny(word, ` '"$&()*;<>?|`+"`") {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return word
}

// fenced makes the fence longer than any that the text holds.
func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence + "\n"
}

func escape(text string) string {
	return markdownSign.ReplaceAllString(text, `\$0`)
}
