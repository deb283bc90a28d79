package check

import (
	"slices"

	"example.com/guessh/game"
)

// A Name is a check's name in reports. Teachers' scripts depend on these.
type Name string

const (
	runs         Name = "runs"
	prompts      Name = "prompts"
	text         Name = "text"
	replies      Name = "replies"
	result       Name = "result"
	secretVaries Name = "secret-varies"
	bothEnds     Name = "both-ends"
	exits        Name = "exit"

	equalEnds    Name = "equal-ends"
	zero         Name = "zero"
	negative     Name = "negative"
	outsideRange Name = "outside-range"

	promise   Name = "promise"
	closeEdge Name = "close"
	playAgain Name = "play-again"

	menus           Name = "menus"
	computerReplies Name = "computer-replies"
	computerGuesses Name = "computer-guesses"
)

// checksOf lists a rule set's checks in the order of the report.
func checksOf(rules game.Rules) []Check {
	special := map[game.Rules][]Check{
		game.Range: {
			{Name: equalEnds, Title: "The smallest and largest numbers can be equal"},
			{Name: zero, Title: "Zero can be the secret, and a guess"},
			{Name: negative, Title: "Negative ranges and guesses work"},
			{Name: outsideRange, Title: "A guess outside the range is answered and counted"},
		},
		game.Hints: {
			{Name: promise, Title: "The promised number of guesses is right"},
			{Name: closeEdge, Title: "Close means within a tenth of the maximum, exactly"},
			{Name: playAgain, Title: "Playing again starts afresh"},
		},
		game.Classic: {
			{Name: menus, Title: "Both menus work, and each round has a new secret"},
			{Name: computerReplies, Title: "The replies to the computer are true"},
			{Name: computerGuesses, Title: "The computer finds every secret within 7 guesses"},
		},
	}
	return slices.Concat([]Check{
		{Name: runs, Title: "It plays without hanging, crashing or flooding"},
		{Name: prompts, Title: "Each prompt comes before its answer is read"},
		{Name: text, Title: "The text is the assignment's"},
		{Name: replies, Title: "The replies fit one secret inside the range"},
		{Name: result, Title: "The numbers in the winning line are right"},
		{Name: secretVaries, Title: "The secret changes from run to run"},
		{Name: bothEnds, Title: "Both ends of the range can be the secret"},
	}, special[rules], []Check{
		{Name: exits, Title: "It exits with status 0 and leaves nothing running"},
	})
}

// A scenario passes its check by playing to its end. The general checks, such
// as text, listen in on every scenario.
type scenario struct {
	name       Name
	play       func(*checker) error
	needs      []Name // it is skipped if one of these has failed
	answersFor []Name // general checks whose failures here count as its own
}

func plan(rules game.Rules) []scenario {
	all := []Name{runs, prompts, replies, result}
	first := []scenario{{name: runs, play: playOrdinaryGame}, {name: secretVaries, play: playUntilSecretChanges}}
	smallRange := scenario{name: bothEnds, play: playSmallRange, needs: []Name{secretVaries}}
	special := map[game.Rules][]scenario{
		game.Range: {
			smallRange,
			{name: equalEnds, play: playEqualEnds, answersFor: all},
			{name: zero, play: playZero, answersFor: all},
			{name: negative, play: playNegative, answersFor: all},
			{name: outsideRange, play: playOutsideRange, answersFor: all},
		},
		game.Hints: {
			smallRange,
			{name: promise, play: playPromises},
			{name: closeEdge, play: playEdgesOfClose},
			{name: playAgain, play: playSeveralRounds, answersFor: []Name{runs, prompts, result}},
		},
		game.Classic: {
			{name: menus, play: playMenus, answersFor: []Name{runs, prompts}},
			{name: bothEnds, play: playManyRounds, needs: []Name{secretVaries, menus}},
			{name: computerGuesses, play: watchManyRounds, needs: []Name{menus}, answersFor: []Name{runs, prompts}},
		},
	}
	return slices.Concat(first, special[rules], []scenario{{name: "warnings", play: tryBadInput}})
}
