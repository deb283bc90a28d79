package assignment

import (
	"slices"

	"example.com/guessh/game"
)

// A use says in which games a line is printed, and what to tell a teacher whose file lacks it or has it for nothing.
type use struct {
	lines     []game.Line
	isPrinted func(*game.Assignment) bool
	mend      string
}

func playerGuesses(a *game.Assignment) bool   { return !a.ComputerGuesses }
func computerGuesses(a *game.Assignment) bool { return a.ComputerGuesses }

var uses = []use{
	{
		[]game.Line{
			game.FirstMenu, game.AskFirstGuess, game.AskGuess, game.OutOfRange, game.BelowRange, game.AboveRange,
			game.SayTooLow, game.SayTooHigh, game.SayCloseLow, game.SayCloseHigh, game.SayWrong,
		},
		playerGuesses, "the computer guesses here, so remove it",
	},
	{[]game.Line{game.AskReply, game.Contradiction}, computerGuesses, `add guesser = "computer" at the top`},
	{
		[]game.Line{game.FirstMenu, game.SayTooLow, game.SayTooHigh, game.SayCloseLow, game.SayCloseHigh},
		(*game.Assignment).GivesDirection, "wrong stands in place of the hints, so remove one or the other",
	},
	{
		[]game.Line{game.SayCloseLow, game.SayCloseHigh},
		func(a *game.Assignment) bool { return a.Close > 0 }, "add a percentage at the top, such as close = 10",
	},
	{[]game.Line{game.SayLost}, (*game.Assignment).HasLimit, "add a limit at the top, such as tries = 7"},
	{
		[]game.Line{game.ComputerGuess},
		func(a *game.Assignment) bool {
			return a.Has(game.FirstMenu) || a.ComputerGuesses
		}, `add first_menu, or guesser = "computer"`,
	},
	{
		[]game.Line{game.AskLevel, game.BadLevel},
		func(a *game.Assignment) bool { return len(a.Levels) > 0 }, "add a [[level]] for each answer",
	},
	{
		[]game.Line{game.BadSetting},
		func(a *game.Assignment) bool { return len(a.Settable()) > 0 }, "it answers ask_min, ask_max and ask_tries, so add one",
	},
	{
		[]game.Line{game.OutOfRange},
		func(a *game.Assignment) bool { return !a.Has(game.BelowRange) || !a.Has(game.AboveRange) },
		"below_range and above_range cover both sides, so remove it",
	},
}

func requiredLines(a *game.Assignment) []game.Line {
	lines := []game.Line{game.AskGuess, game.SayTooLow, game.SayTooHigh, game.SayCorrect}
	if a.ComputerGuesses {
		lines = []game.Line{game.ComputerGuess, game.AskReply, game.SayCorrect}
	} else if !a.GivesDirection() {
		lines = []game.Line{game.AskGuess, game.SayCorrect}
	}
	if len(a.Levels) > 0 {
		lines = append(lines, game.AskLevel)
	}
	return lines
}

func (d *document) requireLines(a *game.Assignment) {
	if a.Has(game.AskReply) && !a.ComputerGuesses {
		d.fail(keyOf(game.AskReply), `ask_reply would never be printed; add guesser = "computer" at the top`)
	}
	for _, line := range requiredLines(a) {
		if !a.Has(line) {
			d.fail(keyOf(line), `%s is missing; add %s = "..." under [text]`, line, line)
		}
	}
	for _, u := range uses {
		for _, line := range u.lines {
			if a.Has(line) && !u.isPrinted(a) {
				d.fail(keyOf(line), "%s would never be printed; %s", line, u.mend)
			}
		}
	}
	namesGuess := func(line game.Line) bool { return slices.Contains(game.PlaceholdersIn(a.Text[line]), "guess") }
	switch {
	case a.NoHintOnLastTry && a.ComputerGuesses:
		d.fail("hint_on_last_try", "the player gives the hints here; remove hint_on_last_try")
	case a.NoHintOnLastTry && a.Text[game.SayLost] == "":
		d.fail("hint_on_last_try", "a wrong last try would get no answer at all; add a limit on tries, and lost under [text]")
	case a.Close > 0 && (a.ComputerGuesses || !a.GivesDirection()):
		d.fail("close", "close needs too_low and too_high; remove it")
	case a.Close > 0 && !a.Has(game.SayCloseLow):
		d.fail("close", "close needs a line to print; add close_low under [text]")
	case a.Close > 0 && !a.Has(game.SayCloseHigh):
		d.fail("close", "close needs a line to print; add close_high under [text]")
	case a.Has(game.FirstMenu) && (!a.Has(game.AskAgain) || !namesGuess(game.ComputerGuess)):
		d.fail(keyOf(game.FirstMenu), "first_menu needs two more lines: again, for the later menu, and computer_guess, with {guess} in it")
	case a.ComputerGuesses && !namesGuess(game.ComputerGuess) && !namesGuess(game.AskReply):
		d.fail(keyOf(game.ComputerGuess), "the player never sees the guess; put {guess} in computer_guess or ask_reply")
	case a.Has(game.SayWrong) && a.Text[game.SayWrong]+a.Text[game.AskGuess] == "":
		d.fail(keyOf(game.SayWrong), "wrong and ask_guess are both empty, so a player would see nothing; give one some words")
	}
}
