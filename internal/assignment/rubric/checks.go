package rubric

import (
	"fmt"

	"example.com/guessh/game"
)

// A Name is a check's name in reports. Teachers' scripts depend on these.
type Name string

// The checks.
const (
	Runs            Name = "runs"
	Prompts         Name = "prompts"
	Text            Name = "text"
	Replies         Name = "replies"
	Result          Name = "result"
	Numbers         Name = "numbers"
	PlayerName      Name = "name"
	SecretVaries    Name = "secret-varies"
	BothEnds        Name = "both-ends"
	EqualEnds       Name = "equal-ends"
	Zero            Name = "zero"
	Negative        Name = "negative"
	OutsideRange    Name = "outside-range"
	BadAnswer       Name = "bad-answer"
	Tries           Name = "tries"
	Lost            Name = "lost"
	Promise         Name = "promise"
	Close           Name = "close"
	PlayAgain       Name = "play-again"
	Menus           Name = "menus"
	ComputerReplies Name = "computer-replies"
	ComputerGuesses Name = "computer-guesses"
	Exit            Name = "exit"
)

type check struct {
	name    Name
	title   string
	applies bool
}

// checksOf lists every check, in the order of the report.
func checksOf(a *game.Assignment) []check {
	hasMenus := a.Has(game.FirstMenu)
	hasChoice := !a.HasFixedRange() || a.Range.Width() > 0
	return []check{
		{Runs, "It plays without hanging, crashing or flooding", true},
		{Prompts, "Each prompt comes before its answer is read", true},
		{Text, "The text is the assignment's", true},
		{Replies, "The replies fit one secret inside the range", true},
		{Result, "The numbers in the winning line are right", hasPlaceholderFor(a, Result)},
		{Numbers, "The numbers in the other lines are right", hasPlaceholderFor(a, Numbers)},
		{PlayerName, "The player's whole name is used", hasPlaceholderFor(a, PlayerName)},
		{SecretVaries, "The secret changes from run to run", hasChoice},
		{BothEnds, "Both ends of the range can be the secret", hasChoice},
		{EqualEnds, "The smallest and largest numbers can be equal", a.HasFreeRange()},
		{Zero, "Zero can be the secret, and a guess", a.HasFreeRange()},
		{Negative, "Negative ranges and guesses work", a.HasFreeRange()},
		{OutsideRange, outsideTitle(a), a.HasFreeRange() || a.Has(game.OutOfRange)},
		{BadAnswer, "A word typed for a guess is refused and not counted", a.Has(game.BadAnswer)},
		{Tries, "The limit on tries is exact, and the last one can win", a.HasLimit()},
		{Lost, "A lost round says so, with the right numbers", a.Text[game.SayLost] != ""},
		{Promise, "The promised number of guesses is right", hasPlaceholderFor(a, Promise)},
		{Close, closeTitle(a), a.Close > 0},
		{PlayAgain, "Playing again starts afresh", a.Has(game.AskAgain) && !hasMenus},
		{Menus, "Both menus work, and each round has a new secret", hasMenus},
		{ComputerReplies, "The replies to the computer are true", hasMenus},
		{ComputerGuesses, computerTitle(a), hasMenus},
		{Exit, "It exits with status 0 and leaves nothing running", true},
	}
}

func outsideTitle(a *game.Assignment) string {
	if a.Has(game.OutOfRange) {
		return "A guess outside the range is refused and not counted"
	}
	return "A guess outside the range is answered and counted"
}

func closeTitle(a *game.Assignment) string {
	if a.Close == 10 && a.Range.Min == 1 && !a.Has(game.AskMin) {
		return "Close means within a tenth of the maximum, exactly"
	}
	return fmt.Sprintf("Close means within %d%% of the range, exactly", a.Close)
}

func computerTitle(a *game.Assignment) string {
	if a.HasFixedRange() {
		return fmt.Sprintf("The computer finds every secret within %d guesses", a.Range.Halvings())
	}
	return "The computer finds every secret by halving"
}

// CheckFor is the check that judges a placeholder in a line, or "" for none.
func CheckFor(line game.Line, placeholder string) Name {
	switch {
	case placeholder == "name":
		return PlayerName
	case placeholder == "promise":
		return Promise
	case line == game.SayCorrect || line == game.SayCorrectFirst:
		return Result
	case line == game.SayLost:
		return Lost
	case line == game.ComputerGuess && placeholder == "guess":
		return ""
	default:
		return Numbers
	}
}

func hasPlaceholderFor(a *game.Assignment, name Name) bool {
	for line, text := range a.Text {
		for _, placeholder := range game.PlaceholdersIn(text) {
			if CheckFor(line, placeholder) == name {
				return true
			}
		}
	}
	return false
}
