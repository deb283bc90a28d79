package check_test

import (
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
)

// A kind is a fault that a planted program can have.
type kind struct {
	name  string
	fits  func(*game.Assignment) bool
	fails rubric.Name
	// mayCost has the other checks that it may fail, or keep from being tried.
	mayCost string
	reach   reach
}

// A reach is how far a program with the fault gets.
type reach int

const (
	playable   reach = iota // it can be won, and its replies are true
	misleading              // it can be won
	unfinished
)

func always(*game.Assignment) bool { return true }

func having(lines ...game.Line) func(*game.Assignment) bool {
	return func(a *game.Assignment) bool {
		return !slices.ContainsFunc(lines, func(line game.Line) bool { return a.Text[line] == "" })
	}
}

func severalTries(a *game.Assignment) bool { return a.Tries == 0 || a.Tries > 2 }
func limited(a *game.Assignment) bool      { return rubric.CanBeLost(a) && severalTries(a) }
func oneRound(a *game.Assignment) bool     { return !a.Has(game.AskAgain) }
func hinting(a *game.Assignment) bool      { return a.GivesDirection() }

func both(a, b func(*game.Assignment) bool) func(*game.Assignment) bool {
	return func(assignment *game.Assignment) bool { return a(assignment) && b(assignment) }
}

func showing(line game.Line, placeholder string) func(*game.Assignment) bool {
	return func(a *game.Assignment) bool { return strings.Contains(a.Text[line], placeholder) }
}

const (
	// inALine are the checks of a line's words and values, which a fault can keep from being printed.
	inALine  = "text name numbers promise totals "
	anything = inALine + "runs prompts replies result secret-varies both-ends equal-ends zero negative outside-range bad-answer " +
		"tries lost close play-again levels bad-setting exit"
	ofTheRange = "both-ends equal-ends zero negative levels "
)

var kinds = []kind{
	{"own words", always, "text", "", playable},
	{"typo in correct", always, "text", "", playable},
	{"typo in too_low", hinting, "text", "", playable},
	{"typo in lost", having(game.SayLost), "text", "", playable},
	{"typo in bad_answer", having(game.BadAnswer), "text", "", playable},
	{"typo in out_of_range", having(game.OutOfRange), "text", "", playable},
	{"typo in goodbye", having(game.Goodbye), "text", "", playable},
	{"prints its secret", always, "secret-varies", "text", playable},

	{"extra question", always, "prompts", "text", playable},
	{"waits for a word", always, "prompts", "text", playable},
	{"asks to go on", severalTries, "prompts", "text", playable},
	{"no prompts", having(game.AskGuess), "prompts", inALine, playable},
	{"no name", having(game.AskName), "prompts", inALine, playable},
	{
		"no question for the range", both(having(game.AskMax), func(a *game.Assignment) bool { return len(a.Settable()) == 1 }),
		"prompts", inALine + ofTheRange + "bad-setting", playable,
	},
	{"no second round", having(game.AskAgain), "play-again", inALine, playable},
	{"never quits", having(game.AskAgain), "exit", inALine, playable},
	{"starts again", oneRound, "exit", anything, playable},
	{"count kept", both(having(game.AskAgain), limited), "play-again", "totals", playable},
	{"bad status", always, "exit", "", playable},

	{"fixed secret", always, "secret-varies", "both-ends levels play-again", playable},
	{"never the maximum", always, "both-ends", "", playable},
	{"from one below", hinting, "both-ends", "", playable},
	{"twice the range", hinting, "both-ends", ofTheRange, playable},
	{"a range of its own", hinting, "both-ends", anything, misleading},
	{"new secret each guess", hinting, "replies", "close tries", misleading},
	{"swapped", hinting, "replies", inALine + "close", misleading},
	{"one hint", hinting, "replies", inALine + "close", misleading},
	{"a hint missing", both(hinting, having(game.AskGuess)), "replies", inALine + "close", misleading},
	{"a loop for each hint", both(hinting, severalTries), "replies", anything, misleading},
	{"a high guess wins", hinting, "replies", anything, misleading},
	{"short count", both(severalTries, showing(game.SayCorrect, "{count}")), "result", "", playable},

	{"no limit", limited, "tries", inALine + "lost levels", playable},
	{"a try too many", limited, "tries", "levels", playable},
	{"a try too few", limited, "tries", "levels", playable},
	{"last try loses", limited, "tries", "", playable},
	{"wins and loses", both(limited, having(game.SayLost)), "tries", "text", playable},
	{"gives up", func(a *game.Assignment) bool { return !a.HasLimit() }, "runs", "", playable},
	{"silent loss", both(severalTries, having(game.SayLost)), "lost", inALine, playable},
	{"no range check", having(game.OutOfRange), "outside-range", inALine, playable},
	{"refuses the ends", both(hinting, having(game.OutOfRange)), "outside-range", ofTheRange, playable},
	{"crashes on a word", having(game.BadAnswer), "bad-answer", inALine, playable},
	{"crashes on losing", both(limited, having(game.SayLost)), "runs", "name numbers totals promise lost", playable},
	{"crashes on winning", always, "runs", inALine + "result exit play-again tries", playable},

	{"cannot be won", always, "replies", anything, unfinished},
	{"no loop", severalTries, "runs", anything, unfinished},
	{"floods", severalTries, "runs", anything, unfinished},
	{"crashes on a guess", always, "runs", anything, unfinished},
	{"ends before a guess", always, "runs", anything, unfinished},
	{"ends at once", always, "runs", anything, unfinished},
}
