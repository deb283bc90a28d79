package processtest

import (
	"cmp"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/guessh/game"
)

// A Family is a kind of assignment.
type Family int

const (
	Plain Family = iota
	Menus
	Levels
	NoDirection
	ComputerGuesses
	Refusals // on one side, and of bad settings
	Families // how many there are
)

// RandomAssignment returns a valid one. placeholders lists those that a line may have.
func RandomAssignment(
	random *rand.Rand, family Family, placeholders func(*game.Assignment, game.Line) []string,
) *game.Assignment {
	menus := family == Menus
	oneIn := func(n int) bool { return random.IntN(n) == 0 }
	a := &game.Assignment{Name: "random", Text: game.Text{}, Order: []game.Line{game.AskMin, game.AskMax, game.AskTries}}
	a.Range.Min = []int64{1, 1, 0, -20, 10}[random.IntN(5)]
	a.Range.Max = a.Range.Min + []int64{9, 19, 49, 99}[random.IntN(4)]
	random.Shuffle(len(a.Order), func(i, j int) { a.Order[i], a.Order[j] = a.Order[j], a.Order[i] })
	has := []game.Line{game.AskGuess, game.SayTooLow, game.SayTooHigh, game.SayCorrect}
	for _, line := range []game.Line{
		game.Welcome, game.AskName, game.AskMin, game.AskMax, game.AskTries, game.Start, game.AskFirstGuess,
		game.BadAnswer, game.OutOfRange, game.SayCorrectFirst, game.AskAgain, game.Goodbye,
	} {
		if oneIn(3) {
			has = append(has, line)
		}
	}
	if !slices.Contains(has, game.AskTries) && oneIn(2) {
		a.Tries = 4 + random.IntN(7)
	}
	if (a.Tries > 0 || slices.Contains(has, game.AskTries)) && !oneIn(4) {
		has = append(has, game.SayLost)
	}
	if oneIn(4) {
		a.Close, has = 10+random.IntN(20), append(has, game.SayCloseLow, game.SayCloseHigh)
	}
	if oneIn(3) {
		a.Yes, a.No = "oui", "non"
	}
	if menus {
		has = append(has, game.FirstMenu, game.ComputerGuess, game.AskAgain)
	}
	has = vary(a, family, has, random)
	for _, line := range has {
		a.Text[line] = ""
	}
	a.NoHintOnLastTry = a.Has(game.SayLost) && !a.ComputerGuesses && oneIn(3)
	replyIsPrompt := family == Plain && a.Has(game.AskFirstGuess) && oneIn(3)
	for _, line := range has {
		isPrompt := strings.HasPrefix(string(line), "ask_") || line == game.AskAgain || line == game.FirstMenu ||
			replyIsPrompt && (strings.HasSuffix(string(line), "_low") || strings.HasSuffix(string(line), "_high"))
		a.Text[line] = randomLine(random, withPlurals(placeholders(a, line), family), isPrompt)
	}
	if replyIsPrompt {
		a.Text[game.AskGuess] = ""
	}
	if menus || a.ComputerGuesses {
		a.Text[game.ComputerGuess] = "Machine {guess} " + randomLine(random, nil, false)
	}
	return a
}

func withPlurals(placeholders []string, family Family) []string {
	if family > Menus && slices.Contains(placeholders, "count") {
		return append(placeholders, "count:ka|riri", "next:|to")
	}
	return placeholders
}

// vary gives a plain assignment a family's settings, and returns the lines that it then has.
func vary(a *game.Assignment, family Family, has []game.Line, random *rand.Rand) []game.Line {
	without := func(lines ...game.Line) []game.Line {
		return slices.DeleteFunc(has, func(line game.Line) bool { return slices.Contains(lines, line) })
	}
	hints := []game.Line{game.SayTooLow, game.SayTooHigh, game.SayCloseLow, game.SayCloseHigh}
	if family > Menus && a.Tries > 0 && random.IntN(3) == 0 {
		a.Tries, a.TriesByHalving = a.Range.Halvings(), true
	}
	switch family {
	case Levels:
		wider := game.Span{Min: a.Range.Min, Max: a.Range.Max + 10}
		a.Levels = []game.Level{
			{Answer: "easy", Range: a.Range, Tries: a.Tries, TriesByHalving: a.TriesByHalving},
			{Answer: "hard", Range: wider, Tries: 5},
		}
		return append(has, game.AskLevel)
	case NoDirection:
		a.Close, a.Range.Max = 0, a.Range.Min+9
		a.Tries, a.TriesByHalving = min(a.Tries, 1+2*random.IntN(3)), false
		return append(without(hints...), game.SayWrong)
	case ComputerGuesses:
		a.Close, a.ComputerGuesses = 0, true
		has = without(append(hints, game.AskGuess, game.AskFirstGuess, game.OutOfRange)...)
		return append(has, []game.Line{game.ComputerGuess, game.AskReply, game.Contradiction}[:2+random.IntN(2)]...)
	case Refusals:
		side := []game.Line{game.BelowRange, game.AboveRange}[random.IntN(2)]
		return append(without(game.AskMax), game.AskMax, game.BadSetting, side)
	default:
		return has
	}
}

func randomLine(random *rand.Rand, placeholders []string, isPrompt bool) string {
	syllables := []string{"ka", "Lo", "mé", "ну", "数", "ri", "to", "ß", "an", "vi", "{{", "}}"}
	word := func() (word string) {
		for range 3 {
			word += syllables[random.IntN(len(syllables)-2)]
		}
		return word
	}
	line := word() + word()
	for range random.IntN(4) {
		switch pick := random.IntN(12); {
		case pick < 6 && len(placeholders) > 0:
			line += " {" + placeholders[random.IntN(len(placeholders))] + "}"
		case pick == 6:
			line += " " + syllables[len(syllables)-1-random.IntN(2)]
		case pick == 7:
			line += " 77"
		case pick == 8:
			line += ".\n" + word()
		default:
			line += ", " + word()
		}
	}
	if isPrompt {
		return line + []string{": ", "? ", ":\n", " > "}[random.IntN(4)]
	}
	return line + []string{".\n", "!\n", "\n", ".\n\n"}[random.IntN(4)]
}

// Seeds is how many random cases a test should try: the usual number, a sixth of it with -short, or SEEDS if that is set.
func Seeds(usual uint64) uint64 {
	asked, _ := strconv.ParseUint(os.Getenv("SEEDS"), 10, 64)
	if testing.Short() {
		usual = max(1, usual/6)
	}
	return cmp.Or(asked, usual)
}
