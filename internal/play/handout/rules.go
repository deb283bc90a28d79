package handout

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/guessh/game"
	"example.com/guessh/internal/cli/draw"
)

// A ruleList is the rules of an assignment, as a list in Markdown.
type ruleList struct {
	*game.Assignment
	text strings.Builder
}

func (l *ruleList) add(applies bool, format string, args ...any) {
	if applies {
		fmt.Fprintf(&l.text, "- "+format+"\n", args...)
	}
}

func rules(a *game.Assignment) string {
	l := &ruleList{Assignment: a}
	l.addSetUp()
	if a.ComputerGuesses {
		l.addSearch()
	} else {
		l.addReplies()
	}
	yes, no := a.Answers()
	l.add(a.Has(game.AskAgain) && !a.Has(game.FirstMenu),
		"After a round, ask whether to play again: %s starts a round with a new secret, and %s ends the game.", escape(yes), escape(no))
	l.add(l.uses("{mean}"), "The mean is the guesses in all rounds divided by the rounds, to one decimal.")
	l.add(l.uses("{best}"), "The best round is the won one with the fewest guesses; with none won, show 0.")
	return l.text.String()
}

func (l *ruleList) uses(placeholder string) bool {
	return strings.Contains(fmt.Sprint(l.Text), placeholder)
}

func (l *ruleList) addSetUp() {
	var questions []string
	for _, question := range l.Questions() {
		questions = append(questions, question.About())
	}
	l.add(l.Has(game.AskName), "Ask for the player's name, once. It is a whole line, and may have spaces in it.")
	l.add(l.Has(game.FirstMenu),
		"At a menu, `p` lets the player guess, `c` lets the computer guess by halving what is left, and `q` ends the game.")
	l.add(len(questions) > 0, "Before a round, ask for %s.", strings.Join(questions, ", then "))
	for _, at := range l.EachLevel()[:len(l.Levels)] {
		l.add(true, "At the level %s, the numbers go from %s, with %s.", escape(at.Usual().Level), numbers(at), limit(at))
	}
	refusesLevel := len(l.Levels) > 0 && (l.Has(game.BadLevel) || l.Has(game.BadAnswer))
	l.add(refusesLevel, "If the level is none of these, say so and ask again.")
	l.add(l.Has(game.BadSetting), "If a word is typed for a setting, or a number that leaves nothing to guess, ask that question again.")
	where := "from " + numbers(l.Assignment)
	if len(l.Levels) > 0 {
		where = "in the level's range"
	}
	l.add(!l.ComputerGuesses, "Pick a secret whole number at random %s. Either end can be the secret.", where)
	l.add(l.ComputerGuesses, "The player thinks of a whole number %s. Either end can be the secret.", where)
	l.add(l.HasFreeRange(), "The two ends may be equal, zero or negative.")
	l.add(l.uses("{promise}"),
		"The promised number of guesses is the smallest k, at least 1, for which 2 to the power k reaches how many numbers there are.")
}

func (l *ruleList) addReplies() {
	l.add(l.GivesDirection(), "Ask for guesses, and say whether each is too low, too high or right. The right one counts as a guess too.")
	l.add(!l.GivesDirection(), "Ask for guesses, and say only whether each is right. The right one counts as a guess too.")
	l.add(l.Close > 0, "A wrong guess is close if it is at most %d%% of how many numbers there are, rounded down, from the secret.", l.Close)
	lastReply := "its reply"
	if l.NoHintOnLastTry {
		lastReply = "no hint"
	}
	l.add(l.HasLimit(), "The player has %s. A right guess on the last try wins. A wrong one gets %s, and the round is lost.", l.tries(), lastReply)
	span := game.Span{}
	below, above := l.RefusalOf(-1, span) != "", l.RefusalOf(1, span) != ""
	l.add(below && above, "A guess outside the range is refused and not counted. Ask again.")
	l.add(!below && !above, "A guess outside the range is answered and counted like any other.")
	l.add(below && !above, "A guess below the range is refused and not counted. One above it is answered like any other.")
	l.add(above && !below, "A guess above the range is refused and not counted. One below it is answered like any other.")
	l.add(l.Has(game.BadAnswer), "If a word is typed for a guess, do not count it. Ask again.")
}

func (l *ruleList) addSearch() {
	words := l.ReplyWords()
	answers := english.WordSeries([]string{
		escape(words.TooLow) + " if it is too low", escape(words.TooHigh) + " if it is too high",
		escape(words.Correct) + " if it is right",
	}, "or")
	l.add(true, "Guess by halving what is still possible, rounding either way. To each guess the player answers %s.", answers)
	l.add(l.HasLimit(), "Your program has %s. If the last is wrong, the round is lost.", l.tries())
	l.add(l.Has(game.BadAnswer), "If anything else is typed, do not count it. Show the same guess, and ask again.")
	l.add(l.Has(game.Contradiction), "As soon as no number fits the answers, say so, and end the round.")
}

func (l *ruleList) tries() string {
	if len(l.Levels) > 0 {
		return "the level's tries"
	}
	return limit(l.Assignment)
}

func numbers(a *game.Assignment) string {
	end := func(question game.Line, fixed int64) string {
		if a.Has(question) {
			return question.About()
		}
		return fmt.Sprint(fixed)
	}
	return end(game.AskMin, a.Range.Min) + " to " + end(game.AskMax, a.Range.Max)
}

func limit(a *game.Assignment) string {
	switch {
	case a.Has(game.AskTries):
		return "that many tries"
	case a.TriesByHalving && !a.HasFixedRange():
		return "as many tries as halving can need: the smallest k for which 2 to the power k is more than how many numbers there are"
	case a.Tries == 0:
		return "no limit on tries"
	default:
		return draw.Plural(a.Tries, "try", "tries")
	}
}
