package check

import (
	"fmt"
	"maps"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
)

// A sight is something that a correct program does, in words that can follow "Not seen:".
type sight string

const (
	wholeRound    sight = "a round from its start to its end"
	firstPrompt   sight = "the question for the first guess"
	firstWin      sight = "a win with the first guess"
	laterGuess    sight = "a guess that was answered"
	cleanEnd      sight = "the end of a game"
	lowGuess      sight = "the reply to a low guess"
	highGuess     sight = "the reply to a high guess"
	wrongGuess    sight = "the reply to a wrong guess"
	win           sight = "a win"
	laterWin      sight = "a win after several guesses"
	earlyWin      sight = "a win with tries to spare"
	lastTryWin    sight = "a win on the last try"
	lossAtLimit   sight = "a round that used up its tries"
	lossTold      sight = "the line that tells of a lost round"
	newSecret     sight = "another secret in another run"
	secondRound   sight = "a second round"
	nextSecretNew sight = "another secret in a later round"
	oneNumberWin  sight = "a win in a range of one number"
	zeroSecret    sight = "0 as the secret"
	zeroGuess     sight = "0 as a guess"
	allNegative   sight = "a round with only negative numbers"
	acrossZero    sight = "a round with negative and positive numbers"
	guessBelow    sight = "a guess below the range"
	guessAbove    sight = "a guess above the range"
	guessAtMin    sight = "a guess of the smallest number"
	guessAtMax    sight = "a guess of the largest number"
	wordRefused   sight = "a word being refused"
	levelRefused  sight = "an unknown level being refused"
	badSetting    sight = "a bad setting being refused"
	computerRound sight = "a round in which the computer makes several guesses"
	everySecret   sight = "a search for each of the secrets"
	liesNoticed   sight = "answers that fit no number"
)

// valueSights are seen in a line that has all of a check's placeholders right.
var valueSights = map[rubric.Name]sight{
	rubric.Result:     "a winning line with all of its numbers",
	rubric.Numbers:    "a line with all of its numbers",
	rubric.PlayerName: "a name of two words in the game's text",
	rubric.Promise:    "the promised number of guesses",
	rubric.Totals:     "a line with all of its totals",
}

// printed is seen in one of the assignment's lines, or in other words that stand in its place.
func printed(line game.Line) sight { return sight("the line " + line) }

func rangeOfSize(numbers uint64) sight { return sight(fmt.Sprintf("a range of %d numbers", numbers)) }

// guessOffBy is the sight of a guess on the edge of close, or just past it. offset is the guess minus the secret.
func guessOffBy(offset, edge int64) sight {
	side, place := "above", "close"
	if offset < 0 {
		side, offset = "below", -offset
	}
	if offset > edge {
		place = "no longer close"
	}
	return sight(fmt.Sprintf("a guess %s the secret that is only just %s", side, place))
}

// at is the same sight at one level. With no levels it is the sight itself.
func (s sight) at(level string) sight {
	if level == "" {
		return s
	}
	return s + sight(" at the level "+level)
}

// evidence is the sights that were seen.
type evidence map[sight]bool

func (e evidence) has(s sight) bool { return e[s] }

func (e evidence) add(more evidence) { maps.Copy(e, more) }

func (e evidence) see(level string, sights ...sight) {
	for _, s := range sights {
		e[s], e[s.at(level)] = true, true
	}
}

// lacks lists those of the sights that were not seen.
func (e evidence) lacks(sights []sight) string {
	var missing []string
	for _, s := range sights {
		if !e.has(s) {
			missing = append(missing, string(s))
		}
	}
	return strings.Join(missing, "; ")
}

// replySights are the kinds of reply that an assignment has.
func replySights(a *game.Assignment) []sight {
	switch {
	case a.HasFixedRange() && a.Range.Width() == 0:
		return []sight{win}
	case a.GivesDirection():
		return []sight{lowGuess, highGuess, win}
	default:
		return []sight{wrongGuess, win}
	}
}
