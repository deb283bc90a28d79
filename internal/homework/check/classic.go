package check

import (
	"regexp"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// A classicSlip is a mistake that beginners often make. Naming one changes a failure's advice, and never a score.
type classicSlip struct {
	advice string
	shows  func(f failure, c *allFindings) bool
}

// classicSlips are in the order in which they are worth mending.
var classicSlips = []classicSlip{
	{"Your game gives the same hint for every wrong guess.", givesOneHint},
	{"A question does not wait for its answer. In Java, nextLine after nextInt does that.", skipsAnswer},
	{"Your game goes on when the player says no. Check the condition of its outer loop.", ignoresNo},
	{"Your game prints braces where a value should be. In Python, put an f before the string.", printsBraces},
	{`Your game shows "None" at a prompt. Give the prompt straight to input, with no print inside.`, printsNone},
	{"Your game prints its secret before the first guess. Take that line out.", printsItsSecret},
	{"A line has spaces too many. In Python, print puts a space at each comma.", addsSpaces},
}

// classicRank is lower for advice that comes earlier in the table, and highest for any other.
func classicRank(advice string) int {
	if i := slices.IndexFunc(classicSlips, func(slip classicSlip) bool { return slip.advice == advice }); i >= 0 {
		return i
	}
	return len(classicSlips)
}

func (c *allFindings) nameClassicSlips() {
	for i, f := range c.failures {
		if at := slices.IndexFunc(classicSlips, func(slip classicSlip) bool { return slip.shows(f, c) }); at >= 0 {
			c.failures[i].advice = classicSlips[at].advice
		}
	}
}

func givesOneHint(f failure, c *allFindings) bool {
	return c.hasOneHint && (f.why == falseHint.why || f.why == sameHint.why)
}

// skipsAnswer looks for the offer of another round in a response that went on past it.
func skipsAnswer(f failure, c *allFindings) bool {
	offer := autoplay.Words(c.a.Text[game.AskAgain])
	return f.why == noOffer.why && f.at.State == process.Exited && offer != "" &&
		strings.Contains(autoplay.Words(f.at.Text), offer)
}

func ignoresNo(f failure, c *allFindings) bool {
	return f.why == goesOn.why && !c.a.Has(game.FirstMenu)
}

var braces = regexp.MustCompile(`\{\w[^{}\n]*\}`)

func printsBraces(f failure, _ *allFindings) bool {
	return !f.isGap && f.dueText != "" && braces.MatchString(f.line) && !strings.Contains(f.dueText, "{")
}

func printsNone(f failure, _ *allFindings) bool {
	return f.line == "None" && !f.isGap && f.at.State == process.Waiting
}

func printsItsSecret(f failure, c *allFindings) bool {
	if !c.printsSecret || f.isGap || len(f.game.Rounds) == 0 || len(f.game.Rounds[0].Guesses) == 0 {
		return false
	}
	r := f.game.Rounds[0]
	secret, isKnown := r.Secret()
	isBeforeGuess := f.answersBefore() < slices.Index(f.game.Exchanges, r.Guesses[0].Exchange)
	return isKnown && isBeforeGuess && slices.Contains(autoplay.Numbers(f.line+strings.Join(f.moreLines, "")), secret)
}

var spaceBeforeSign = regexp.MustCompile(` +([.,!?:])| ( )`)

func addsSpaces(f failure, c *allFindings) bool {
	got, due := strings.TrimSpace(f.line), strings.TrimSpace(f.dueText)
	hasValue := len(game.PlaceholdersIn(c.a.Text[f.due.Line])) > 0 // or else print needs no comma
	return hasValue && !f.isGap && got != due && spaceBeforeSign.ReplaceAllString(got, "$1$2") == due
}
