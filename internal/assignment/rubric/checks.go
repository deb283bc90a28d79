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
	// share says how much the check matters to the game. In any game with these checks, replies is at least a quarter
	// of the whole, secret-varies and tries at least a tenth, text at most a tenth and both-ends at most a twentieth.
	share   int
	title   string
	applies bool
}

// checksOf lists every check, in the order of the report.
func checksOf(a *game.Assignment) []check {
	const repliesShare = 32
	hasMenus := a.Has(game.FirstMenu)
	holdsSecret := !a.ComputerGuesses
	hasChoice := holdsSecret && (!a.HasFixedRange() || a.Range.Width() > 0)
	canBeLost := slices.ContainsFunc(a.EachLevel(), CanBeLost)
	refusesBelow := a.Has(game.OutOfRange) || a.Has(game.BelowRange)
	refusesAbove := a.Has(game.OutOfRange) || a.Has(game.AboveRange)
	meetsOutside := holdsSecret && a.HasFreeRange() || refusesBelow || refusesAbove
	computerShare := 6
	if a.ComputerGuesses { // its search is then the whole game
		computerShare = repliesShare
	}
	return []check{
		{Runs, 8, "It plays without hanging, crashing or flooding", true},
		{Prompts, 4, "Each prompt comes before its answer is read", true},
		{Text, 6, "The text is the assignment's", true},
		{Replies, repliesShare, "The replies fit one secret inside the range", holdsSecret},
		{Result, 4, "The numbers in the winning line are right", hasPlaceholderFor(a, Result)},
		{Numbers, 2, "The numbers in the other lines are right", hasPlaceholderFor(a, Numbers)},
		{PlayerName, 1, "The player's whole name is used", hasPlaceholderFor(a, PlayerName)},
		{SecretVaries, 13, "The secret changes from run to run", hasChoice},
		{BothEnds, 3, "Both ends of the range can be the secret", hasChoice},
		{EqualEnds, 1, "The smallest and largest numbers can be equal", a.HasFreeRange()},
		{Zero, 1, "Zero can be the secret, and a guess", a.HasFreeRange()},
		{Negative, 1, "Negative ranges and guesses work", a.HasFreeRange()},
		{OutsideRange, 2, outsideTitle(refusesBelow, refusesAbove), meetsOutside},
		{BadAnswer, 3, badAnswerTitle(a), a.Has(game.BadAnswer) || a.Has(game.BadLevel)},
		{Tries, 13, "The limit on tries is exact, and the last one can win", canBeLost},
		{Lost, 3, "A lost round says so, with the right numbers", canBeLost && a.Text[game.SayLost] != ""},
		{Promise, 1, "The promised number of guesses is right", hasPlaceholderFor(a, Promise)},
		{Close, 3, closeTitle(a), a.Close > 0},
		{PlayAgain, 4, "Playing again starts afresh", a.Has(game.AskAgain) && !hasMenus},
		{Menus, 4, "Both menus work, and each round has a new secret", hasMenus},
		{ComputerReplies, 3, "The replies to the computer are true", hasMenus},
		{ComputerGuesses, computerShare, computerTitle(a), hasMenus || a.ComputerGuesses},
		{Contradiction, 4, "Answers that fit no number are noticed", a.Has(game.Contradiction)},
		{Levels, 4, "Every level has its own range and tries", len(a.Levels) > 1},
		{BadSetting, 2, "A word or an impossible number in the set-up is asked for again", a.Has(game.BadSetting)},
		{Totals, 2, "The totals of the rounds are right", hasPlaceholderFor(a, Totals)},
		{Exit, 2, "It exits with status 0 and leaves nothing running", true},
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
