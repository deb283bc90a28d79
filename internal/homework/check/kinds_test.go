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
	// mayCost has the other checks that it may keep from being tried. It must cost nothing else.
	mayCost string
	// Two faults of one group change the same part of the program, so that one may cancel the other.
	groups string
	reach  reach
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

func refusesNothing(a *game.Assignment) bool {
	return !a.Has(game.OutOfRange) && !a.Has(game.AboveRange)
}

// lossDiffersFromWin is false if all that a loss prints is part of a win, and so may be a win that lacks a line.
func lossDiffersFromWin(a *game.Assignment) bool {
	return !a.NoHintOnLastTry || !strings.Contains(a.Text[game.SayCorrect], a.Text[game.SayLost])
}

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
	{"own words", always, "text", "", "", playable},
	{"typo in correct", always, "text", "", "win", playable},
	{"typo in too_low", hinting, "text", "", "hint", playable},
	{"typo in lost", having(game.SayLost), "text", "", "", playable},
	{"typo in bad_answer", having(game.BadAnswer), "text", "", "", playable},
	{"typo in out_of_range", having(game.OutOfRange), "text", "", "", playable},
	{"typo in goodbye", having(game.Goodbye), "text", "", "", playable},
	{"prints its secret", always, "text", "", "", playable},

	{"extra question", severalTries, "prompts", "text", "question", playable},
	{
		"asks to go on", both(both(severalTries, hinting), both(oneRound, having(game.AskGuess))),
		"prompts", "text", "question", playable,
	},
	{"no prompts", having(game.AskGuess), "prompts", inALine, "prompt", playable},
	{"no name", having(game.AskName), "prompts", inALine, "question", playable},
	{
		"no question for the range", both(having(game.AskMax), func(a *game.Assignment) bool { return len(a.Settable()) == 1 }),
		"prompts", inALine + ofTheRange + "bad-setting", "secret question", playable,
	},
	{"no second round", having(game.AskAgain), "play-again", inALine, "again", playable},
	{"never quits", having(game.AskAgain), "exit", inALine, "again status prompt", playable},
	{"count kept", both(having(game.AskAgain), limited), "play-again", "totals", "again limit", playable},
	{"bad status", always, "exit", "", "status", playable},

	{"fixed secret", always, "secret-varies", "both-ends levels play-again", "secret", playable},
	{"never the maximum", always, "both-ends", "", "secret", playable},
	{"from one below", func(a *game.Assignment) bool { return a.GivesDirection() }, "both-ends", "", "secret rare", playable},
	{"twice the range", hinting, "replies", ofTheRange + "close", "secret hint refusal", misleading},
	{"a range of its own", both(hinting, refusesNothing), "replies",
		ofTheRange + "close outside-range", "secret hint", misleading},
	{"new secret each guess", hinting, "replies", "close", "secret hint", misleading},
	{"swapped", hinting, "replies", "close", "hint", misleading},
	{"one hint", hinting, "replies", "close", "hint", misleading},
	{"a hint missing", both(hinting, having(game.AskGuess)), "replies", inALine + "close", "hint", misleading},
	{"a loop for each hint", both(hinting, severalTries), "replies", "close", "secret hint win", misleading},
	{"short count", both(severalTries, showing(game.SayCorrect, "{count}")), "result", "", "win", playable},

	{"no limit", limited, "tries", inALine + "lost levels", "limit loss", playable},
	{"a try too many", limited, "tries", "levels", "limit", playable},
	{"a try too few", limited, "tries", "levels", "limit", playable},
	{"last try loses", both(limited, lossDiffersFromWin), "tries", "", "limit", playable},
	{"wins and loses", both(limited, having(game.SayLost)), "tries", "text", "limit loss win", playable},
	{"gives up", func(a *game.Assignment) bool { return !a.HasLimit() }, "runs", "", "limit", playable},
	{"silent loss", both(severalTries, having(game.SayLost)), "lost", inALine, "loss", playable},
	{"no range check", having(game.OutOfRange), "outside-range", inALine, "refusal", playable},
	{"refuses the ends", both(hinting, having(game.OutOfRange)), "outside-range", ofTheRange, "refusal", playable},
	{"crashes on a word", having(game.BadAnswer), "bad-answer", inALine, "", playable},
	{"crashes on losing", both(limited, having(game.SayLost)), "runs", inALine + "lost", "loss limit", playable},
	{"crashes on winning", always, "runs", inALine + "result exit play-again", "win", playable},

	{"cannot be won", always, "replies", anything, "win", unfinished},
	{"no loop", severalTries, "runs", anything, "limit loss", unfinished},
	{"crashes on a guess", always, "runs", anything, "", unfinished},
	{"ends before a guess", always, "runs", anything, "", unfinished},
	{"ends at once", always, "runs", anything, "", unfinished},
}

// cancelling has the pairs of faults, in different parts of a program, of which one can hide the other.
var cancelling = [][2]string{
	{"own words", "swapped"},                  // only a person can tell that hints in other words are swapped
	{"extra question", "ends at once"},        // the question looks like one for a guess
	{"extra question", "ends before a guess"}, // and so does the last of the set-up
}

func (k kind) mayCancel(other kind) bool {
	return slices.Contains(cancelling, [2]string{k.name, other.name}) ||
		slices.Contains(cancelling, [2]string{other.name, k.name}) ||
		slices.ContainsFunc(strings.Fields(k.groups), func(group string) bool {
			return slices.Contains(strings.Fields(other.groups), group)
		})
}

// hiddenByOwnWords are faults that only a line's meaning may show:
// a goodbye can pass for the line of a loss, and a hint for a prompt.
var hiddenByOwnWords = []string{"silent loss", "wins and loses", "no prompts"}

// mayReveal reports whether mending one fault can bring another to light.
func (w work) mayReveal(mended kind) bool {
	isHidden := func(fault string) bool { return w.has(fault) }
	mayWinFalsely := w.has("new secret each guess") || w.has("a loop for each hint")
	losesEarly := w.has("a try too few") || w.has("last try loses")
	lossReadsLikeWin := mayWinFalsely && losesEarly // any guess may be right, and so may the one that ends a round
	addsOrDropsLine := mended.name == "no prompts" || mended.name == "prints its secret"
	mendsWords := mended.name == "own words" || addsOrDropsLine && w.has("own words")
	return mendsWords && (slices.ContainsFunc(hiddenByOwnWords, isHidden) || lossReadsLikeWin)
}

// has reports whether the work has all of the faults.
func (w work) has(faults ...string) bool {
	return !slices.ContainsFunc(faults, func(fault string) bool { return !slices.Contains(w.faults(), fault) })
}

func (w work) hasGroup(group string) bool {
	return slices.ContainsFunc(w.kinds, func(k kind) bool { return slices.Contains(strings.Fields(k.groups), group) })
}

// hasRareFault is true if a fault shows so seldom that it may be missed.
func (w work) hasRareFault() bool { return w.hasGroup("rare") || w.hidesFaultInWin() }

// hidesFaultInWin is true if a range of the program's own makes the secret too hard to find within the limit.
func (w work) hidesFaultInWin() bool {
	isSeldomWon := w.has("a range of its own") && w.a.HasLimit() && !w.a.Has(game.AskTries)
	return isSeldomWon && (w.hasGroup("win") || w.has("last try loses"))
}

// cannotBeRead is true if nothing tells which question is which: neither their words, nor their number, nor a reply to a guess.
func (w work) cannotBeRead() bool {
	showsLittle := w.has("crashes on a guess") || w.has("ends before a guess") || w.has("no prompts") || w.has("a hint missing")
	hintsAreAlike := w.has("asks to go on", "one hint") || w.has("asks to go on", "a range of its own")
	isMute := w.has("no prompts", "ends before a guess") && len(w.a.Levels) > 0 // a refused level looks like one that was taken
	return isMute || w.has("own words") && (w.hasGroup("question") && showsLittle || hintsAreAlike)
}
