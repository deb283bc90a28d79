package check

import (
	"fmt"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/placeholder"
)

// A Name is a check's name in reports. Teachers' scripts depend on these.
type Name string

const (
	runs            Name = "runs"
	prompts         Name = "prompts"
	text            Name = "text"
	replies         Name = "replies"
	result          Name = "result"
	numbers         Name = "numbers"
	playerName      Name = "name"
	secretVaries    Name = "secret-varies"
	bothEnds        Name = "both-ends"
	equalEnds       Name = "equal-ends"
	zero            Name = "zero"
	negative        Name = "negative"
	outsideRange    Name = "outside-range"
	badAnswer       Name = "bad-answer"
	tries           Name = "tries"
	lost            Name = "lost"
	promise         Name = "promise"
	closeEdge       Name = "close"
	playAgain       Name = "play-again"
	menus           Name = "menus"
	computerReplies Name = "computer-replies"
	computerGuesses Name = "computer-guesses"
	exits           Name = "exit"
)

// A check is one thing that is marked. Every game is judged for every check; play adds the games that this one needs.
type check struct {
	name    Name
	title   string
	applies bool
	play    func(*session) error
	stage   stage
	// claims lists the checks whose failure during play counts as this one's, if they were fine before.
	claims []Name
}

// A stage orders the checks' games, so that an everyday fault is met before any special case can claim it.
type stage int

const (
	firstGame stage = iota - 5
	seeding
	limits
	laterRounds
	sampling
	specialCases
)

// checksOf lists every check, in the order of the report.
func checksOf(a *game.Assignment) []check {
	asksBoth, hasMenus := a.Has(game.AskMin) && a.Has(game.AskMax), a.Has(game.FirstMenu)
	hasChoice := a.Has(game.AskMin) || a.Has(game.AskMax) || a.Range.Width() > 0
	limited := a.HasLimit()
	playing, counting := []Name{runs, prompts}, []Name{runs, prompts, result, numbers, tries}
	everything := append(slices.Clip(counting), replies)
	outside, fastest := "A guess outside the range is answered and counted", "by halving"
	if a.Has(game.OutOfRange) {
		outside = "A guess outside the range is refused and not counted"
	}
	if !a.Has(game.AskMin) && !a.Has(game.AskMax) {
		fastest = fmt.Sprintf("within %d guesses", halvingNeeds(a.Range))
	}
	return []check{
		{name: runs, title: "It plays without hanging, crashing or flooding", applies: true, play: playOrdinaryGames, stage: firstGame},
		{name: prompts, title: "Each prompt comes before its answer is read", applies: true},
		{name: text, title: "The text is the assignment's", applies: true},
		{name: replies, title: "The replies fit one secret inside the range", applies: true, play: playAwayFromOne, stage: sampling},
		{name: result, title: "The numbers in the winning line are right", applies: marks(a, result), play: playLargeNumbers},
		{name: numbers, title: "The numbers in the other lines are right", applies: marks(a, numbers)},
		{name: playerName, title: "The player's whole name is used", applies: marks(a, playerName), play: playFullName, claims: everything},
		{name: secretVaries, title: "The secret changes from run to run", applies: hasChoice, play: playUntilSecretChanges, stage: seeding},
		{name: bothEnds, title: "Both ends of the range can be the secret", applies: hasChoice, play: sampleSecrets, stage: sampling},
		{name: equalEnds, title: "The smallest and largest numbers can be equal", applies: asksBoth, play: playEqualEnds, claims: everything},
		{name: zero, title: "Zero can be the secret, and a guess", applies: asksBoth, play: playZero, claims: everything},
		{name: negative, title: "Negative ranges and guesses work", applies: asksBoth, play: playNegative, claims: everything},
		{name: outsideRange, title: outside, applies: asksBoth || a.Has(game.OutOfRange), play: playOutsideRange, claims: everything},
		{name: badAnswer, title: "A word typed for a guess is refused and not counted", applies: a.Has(game.BadAnswer), play: playWords, claims: everything},
		{name: tries, title: "The limit on tries is exact, and the last one can win", applies: limited, play: playToTheLimit, stage: limits},
		{name: lost, title: "A lost round says so, with the right numbers", applies: a.Text[game.SayLost] != "", play: playKnownLoss},
		{name: promise, title: "The promised number of guesses is right", applies: marks(a, promise), play: playPromises},
		{name: closeEdge, title: closeTitle(a), applies: a.Close > 0, play: playEdgesOfClose},
		{name: playAgain, title: "Playing again starts afresh", applies: a.Has(game.AskAgain) && !hasMenus, play: playSeveralRounds, stage: laterRounds, claims: counting},
		{name: menus, title: "Both menus work, and each round has a new secret", applies: hasMenus, play: playMenus, stage: laterRounds, claims: playing},
		{name: computerReplies, title: "The replies to the computer are true", applies: hasMenus},
		{name: computerGuesses, title: "The computer finds every secret " + fastest, applies: hasMenus, play: sampleComputer, claims: playing},
		{name: exits, title: "It exits with status 0 and leaves nothing running", applies: true},
	}
}

func closeTitle(a *game.Assignment) string {
	if a.Close == 10 && a.Range.Min == 1 && !a.Has(game.AskMin) {
		return "Close means within a tenth of the maximum, exactly"
	}
	return fmt.Sprintf("Close means within %d%% of the range, exactly", a.Close)
}

// halvingNeeds is the most guesses that plain halving takes.
func halvingNeeds(span game.Span) int { return game.WorstCase(game.Range, span) }

// markerOf is the check that judges a placeholder in a line, or "" for none.
func markerOf(line game.Line, placeholder string) Name {
	switch {
	case placeholder == "{name}":
		return playerName
	case placeholder == "{promise}":
		return promise
	case line == game.SayCorrect || line == game.SayCorrectFirst:
		return result
	case line == game.SayLost:
		return lost
	case line == game.ComputerGuess && placeholder == "{guess}":
		return ""
	default:
		return numbers
	}
}

// marks reports whether the assignment has any placeholder for a check to judge.
func marks(a *game.Assignment, name Name) bool {
	for line, template := range a.Text {
		for _, p := range placeholder.In(template) {
			if markerOf(line, p) == name {
				return true
			}
		}
	}
	return false
}
