package rubric

import (
	"fmt"
	"slices"

	"example.com/guessh/game"
)

// A Name is a check's name in reports. Teachers' scripts depend on these.
type Name string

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
	Levels          Name = "levels"
	BadSetting      Name = "bad-setting"
	Totals          Name = "totals"
	Contradiction   Name = "contradiction"
	Exit            Name = "exit"
)

type check struct {
	name Name
	// cost is what a failure takes off a worth of 10.
	cost    float64
	title   string
	applies bool
}

// checksOf lists every check, in the order of the report.
func checksOf(a *game.Assignment) []check {
	const repliesCost = 4.5
	hasMenus := a.Has(game.FirstMenu)
	holdsSecret := !a.ComputerGuesses
	hasChoice := holdsSecret && (!a.HasFixedRange() || a.Range.Width() > 0)
	canBeLost := slices.ContainsFunc(a.EachLevel(), CanBeLost)
	refusesBelow := a.Has(game.OutOfRange) || a.Has(game.BelowRange)
	refusesAbove := a.Has(game.OutOfRange) || a.Has(game.AboveRange)
	meetsOutside := holdsSecret && a.HasFreeRange() || refusesBelow || refusesAbove
	computerCost := 1.5
	if a.ComputerGuesses { // its search is then the whole game
		computerCost = repliesCost
	}
	return []check{
		{Runs, 2, "An ordinary round plays to its end", true},
		{Prompts, 1, "Each prompt comes before its answer is read", true},
		{Text, 0.5, "The text is the assignment's", true},
		{Replies, repliesCost, "In an ordinary round, the replies are true", holdsSecret},
		{Result, 1, "The numbers in the winning line are right", hasPlaceholderFor(a, Result)},
		{Numbers, 0.5, "The numbers in the other lines are right", hasPlaceholderFor(a, Numbers)},
		{PlayerName, 0.5, "The player's whole name is used", hasPlaceholderFor(a, PlayerName)},
		{SecretVaries, 3, "The secret is hidden, and changes from run to run", hasChoice},
		{BothEnds, 1, "Both ends of the range can be the secret", hasChoice},
		{EqualEnds, 0.5, "The smallest and largest numbers can be equal", a.HasFreeRange()},
		{Zero, 0.5, "Zero can be the secret, and a guess", a.HasFreeRange()},
		{Negative, 0.5, "Negative ranges and guesses work", a.HasFreeRange()},
		{OutsideRange, 1, outsideTitle(refusesBelow, refusesAbove), meetsOutside},
		{BadAnswer, 1, badAnswerTitle(a), a.Has(game.BadAnswer) || a.Has(game.BadLevel)},
		{Tries, 1.5, "The limit on tries is exact, and the last one can win", canBeLost},
		{Lost, 0.5, "A lost round says so, with the right numbers", canBeLost && a.Text[game.SayLost] != ""},
		{Promise, 0.5, "The promised number of guesses is right", hasPlaceholderFor(a, Promise)},
		{Close, 1, closeTitle(a), a.Close > 0},
		{PlayAgain, 1.5, "Playing again starts afresh", a.Has(game.AskAgain) && !hasMenus},
		{Menus, 1.5, "Both menus work, and each round has a new secret", hasMenus},
		{ComputerReplies, 1.5, "The replies to the computer are true", hasMenus},
		{ComputerGuesses, computerCost, computerTitle(a), hasMenus || a.ComputerGuesses},
		{Contradiction, 1.5, "Answers that fit no number are noticed", a.Has(game.Contradiction)},
		{Levels, 1.5, "Every level has its own range and tries", len(a.Levels) > 1},
		{BadSetting, 1, "A word or an impossible number in the set-up is asked for again", a.Has(game.BadSetting)},
		{Totals, 0.5, "The totals of the rounds are right", hasPlaceholderFor(a, Totals)},
		{Exit, 0.5, "After an ordinary game, it exits cleanly", true},
	}
}

// CanBeLost reports whether a round at the assignment's first level can use up its tries.
// A computer that halves does so with too few, or with just enough if lost is its only word for being lied to.
func CanBeLost(a *game.Assignment) bool {
	if a.Has(game.AskTries) || a.Tries == 0 || !a.ComputerGuesses {
		return a.Usual().Tries > 0
	}
	return a.Tries < a.Range.Halvings() || a.Tries == a.Range.Halvings() && a.Has(game.SayLost) && !a.Has(game.Contradiction)
}

func outsideTitle(refusesBelow, refusesAbove bool) string {
	switch {
	case refusesBelow && refusesAbove:
		return "A guess outside the range is refused and not counted"
	case refusesBelow:
		return "A guess below the range is refused, and one above it is answered"
	case refusesAbove:
		return "A guess above the range is refused, and one below it is answered"
	default:
		return "A guess outside the range is answered and counted"
	}
}

func badAnswerTitle(a *game.Assignment) string {
	if !a.Has(game.BadAnswer) {
		return "An unknown level is refused, and asked for again"
	}
	if a.ComputerGuesses {
		return "An unknown answer is refused, and the same guess comes again"
	}
	return "A word typed for a guess is refused and not counted"
}

func closeTitle(a *game.Assignment) string {
	if a.Close == 10 && a.Range.Min == 1 && !a.Has(game.AskMin) {
		return "Close means within a tenth of the maximum, exactly"
	}
	return fmt.Sprintf("Close means within %d%% of the range, exactly", a.Close)
}

func computerTitle(a *game.Assignment) string {
	if a.ComputerGuesses {
		return "Every secret is found, with at most one guess more than halving needs"
	}
	if a.HasFixedRange() && len(a.Levels) == 0 {
		return fmt.Sprintf("The computer finds every secret within %d guesses", a.Range.Halvings())
	}
	return "The computer finds every secret by halving"
}

var placeholders = game.Placeholders()

// CheckFor is the check that judges a placeholder in a line, or "" for none.
func CheckFor(line game.Line, placeholder string) Name {
	switch {
	case placeholder == "name":
		return PlayerName
	case placeholder == "promise":
		return Promise
	case slices.ContainsFunc(placeholders, func(p game.Placeholder) bool { return p.IsTotal && p.Name == placeholder }):
		return Totals
	case placeholder == "level":
		return Text
	case line == game.SayCorrect || line == game.SayCorrectFirst:
		return Result
	case line == game.SayLost:
		return Lost
	case (line == game.ComputerGuess || line == game.AskReply) && placeholder == "guess":
		return ""
	default:
		return Numbers
	}
}

func hasPlaceholderFor(a *game.Assignment, name Name) bool {
	for line, text := range a.Text {
		for _, piece := range game.Split(text) {
			if piece.Placeholder != "" && piece.Words == "" && CheckFor(line, piece.Placeholder) == name {
				return true
			}
		}
	}
	return false
}
