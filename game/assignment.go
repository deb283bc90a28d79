package game

import (
	"cmp"
	"fmt"
	"math"
	"strings"
)

// An Assignment is one version of the game: its settings and its text.
// Any number of games may share one, so it must not change once it is in use.
type Assignment struct {
	Name  string // what players type
	Title string

	// Range and Tries are the settings of a game that does not ask the player for them. A Tries of 0 means no limit.
	Range Span
	Tries int
	// TriesByHalving sets the limit to what halving may need for the round's range, such as 7 for 1 to 100.
	// Tries must then hold that number for Range.
	TriesByHalving bool
	// Levels are the answers to AskLevel. Range, Tries and TriesByHalving must be those of the first level.
	Levels []Level
	// Close is the percentage of the range's numbers within which a guess is close.
	Close int
	// NoHintOnLastTry gives a wrong last try only SayLost, with no reply before it.
	NoHintOnLastTry bool
	// Order lists the set-up questions as they are asked. If it is empty, the order is AskMin, AskMax, AskTries.
	Order []Line
	// Yes and No are the answers to AskAgain, if they are not y and n.
	Yes, No string

	// ComputerGuesses has the player hold the secret, and answer AskReply with Replies.
	ComputerGuesses bool
	Replies         ReplyWords
	// Concludes lets the computer name the last possible number without asking.
	Concludes bool

	Text Text
}

// ReplyWords are what a player types to the computer's guess. Their first letters work too, if those differ.
type ReplyWords struct{ TooLow, TooHigh, Correct string }

// ReplyWords returns a.Replies, with l, h or c in place of any word that is empty.
func (a *Assignment) ReplyWords() ReplyWords {
	words := a.Replies
	return ReplyWords{TooLow: cmp.Or(words.TooLow, "l"), TooHigh: cmp.Or(words.TooHigh, "h"), Correct: cmp.Or(words.Correct, "c")}
}

// For returns the word for a reply.
func (w ReplyWords) For(reply Reply) string {
	return map[Reply]string{TooLow: w.TooLow, TooHigh: w.TooHigh, Correct: w.Correct}[reply]
}

// GivesDirection reports whether a wrong guess is told which way it missed.
func (a *Assignment) GivesDirection() bool { return !a.Has(SayWrong) }

// Has reports whether the assignment has a line.
func (a *Assignment) Has(line Line) bool {
	_, has := a.Text[line]
	return has
}

// Answers returns the words for yes and no.
func (a *Assignment) Answers() (yes, no string) { return cmp.Or(a.Yes, "y"), cmp.Or(a.No, "n") }

// CloseWithin is how far from the secret a guess still counts as close. It is 0 if none does.
func (a *Assignment) CloseWithin(span Span) uint64 {
	percent, width := uint64(min(max(a.Close, 0), 100)), min(span.Width(), math.MaxUint64-2)
	return width/100*percent + (width%100+1)*percent/100 // in two parts, so as not to overflow
}

// help is the rules in brief.
func (a *Assignment) help() string {
	text := "Find my secret, a whole number from "
	if a.ComputerGuesses {
		text = "I find your secret, a whole number from "
	}
	switch asksMin, asksMax := a.Has(AskMin), a.Has(AskMax); {
	case len(a.Levels) > 0:
		text += "the level's smallest to its largest.\nThe levels are: " + strings.Join(a.levelAnswers(), ", ") + ".\n"
	case asksMin && asksMax:
		text += "the smallest to the largest, both included.\n"
	case asksMin:
		text += fmt.Sprintf("the minimum to %d.\n", a.Range.Max)
	case asksMax:
		text += fmt.Sprintf("%d to the maximum.\n", a.Range.Min)
	default:
		text += fmt.Sprintf("%d to %d. ", a.Range.Min, a.Range.Max)
	}
	switch {
	case a.ComputerGuesses:
		text += "You tell me which way I missed"
	case a.GivesDirection():
		text += "I tell you which way you missed"
	default:
		text += "I tell you only whether you are right"
	}
	if a.Close == 10 && !a.Has(AskMin) && a.Range.Min == 1 {
		text += ", and whether you came within a tenth of the maximum"
	} else if a.Close > 0 {
		text += fmt.Sprintf(", and whether you came within %d%% of the range", a.Close)
	}
	text += ".\n"
	if a.Has(AskTries) {
		text += "You choose how many tries you get.\n"
	} else if a.TriesByHalving {
		text += "The limit on tries is what halving needs.\n"
	} else if a.Tries > 0 && len(a.Levels) == 0 {
		text += fmt.Sprintf("The limit on tries is %d.\n", a.Tries)
	}
	if a.Has(FirstMenu) {
		text += "At a menu, p is your turn, c is the computer's, and q ends the game.\n"
	}
	return text
}
