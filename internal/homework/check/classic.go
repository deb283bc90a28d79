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
	{"Your game goes on when the player says no. Check the condition of its outer loop.", ignoresNo},
	{"Your game prints braces where a value should be. In Python, put an f before the string.", printsBraces},
	{`Your game shows "None" at a prompt. Give the prompt straight to input, with no print inside.`, printsNone},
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

// isShownSecret reports whether a failure is only that of a line which gives the secret away.
func (f failure) isShownSecret() bool {
	if f.fault != extraLine || len(f.moreLines) > 0 {
		return false
	}
	return slices.ContainsFunc(f.game.Rounds, func(r *autoplay.Round) bool {
		return f.answersBefore() <= slices.Index(f.game.Exchanges, r.Start) && len(autoplay.Numbers(f.line)) > 0
	})
}

var spaceBeforeSign = regexp.MustCompile(` +([.,!?:])| ( )`)

func addsSpaces(f failure, c *allFindings) bool {
	got, due := strings.TrimSpace(f.line), strings.TrimSpace(f.dueText)
	hasValue := len(game.PlaceholdersIn(c.a.Text[f.due.Line])) > 0 // or else print needs no comma
	return hasValue && !f.isGap && got != due && spaceBeforeSign.ReplaceAllString(got, "$1$2") == due
}
