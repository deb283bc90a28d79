package check_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/check"
)

// This file holds each claim in a report to what the planted program truly did.

// claims are things that a report may say, with the faults of which a program must have one for that to be true.
var claims = map[string][]string{
	"crashes: ValueError, line 12.": {
		"crashes on a word", "crashes on losing", "crashes on winning", "crashes on a guess", "count kept",
	},
	"hangs":                             nil,
	"prints its secret":                 {"prints its secret"},
	"The last try was right":            {"last try loses", "wins and loses", "cannot be won"},
	"last try does not win":             {"last try loses"},
	"also prints the losing line":       {"wins and loses"},
	"same hint for every":               {"one hint"},
	"the wrong way round":               {"swapped"},
	"stops after the first guess":       {"no loop"},
	"never calls a guess right":         {"cannot be won"},
	"never asks for":                    {"no name", "no question for the range"},
	"that the assignment does not have": {"extra question", "asks to go on"},
	"without showing its prompt":        {"no prompts", "count kept"},
	"does not wait to hear":             {"no second round", "no prompts"},
	"goes on when the player says":      {"never quits"},
	"the secret was always":             {"fixed secret"},
	"the secret was never":              {"never the maximum", "fixed secret", "refuses the ends"},
	"No secret from": {
		"a range of its own", "from one below", "twice the range", "new secret each guess", "one hint",
	},
	"No whole number is":            {"new secret each guess", "cannot be won", "count kept", "a loop for each hint"},
	"no line that says so":          {"silent loss", "no loop", "no prompts"},
	"the round went on after that":  {"no limit", "a try too many"},
	"should be answered, but was":   {"refuses the ends"},
	"without saying anything about": {"a hint missing"},
}

var (
	expectedLine = regexp.MustCompile(`(?m)^  Expected:\n  (.*)`)
	namedSecret  = regexp.MustCompile(`(?:won with|secret was(?: always)?) (-?\d+)[,.]`)
	cost         = regexp.MustCompile(`This costs ([\d.]+) points?(?:, and ([\d.]+) more)?`)
)

// untruth returns what is wrong with a report, or "".
func untruth(w work, report *check.Report, runs []*transcript) string {
	text := oneLine(report.Text())
	for claim, faults := range claims {
		isPlanted := func(f string) bool { return slices.Contains(w.faults(), f) }
		if strings.Contains(text, claim) && !slices.ContainsFunc(faults, isPlanted) {
			return "it says " + claim
		}
	}
	for _, found := range namedSecret.FindAllStringSubmatch(text, -1) {
		secret, _ := strconv.ParseInt(found[1], 10, 64)
		if !slices.ContainsFunc(runs, func(run *transcript) bool { return slices.Contains(run.secrets, secret) }) {
			return "no run had the secret " + found[1]
		}
	}
	for _, c := range report.Checks {
		if problem := untrueCheck(w, report, c, runs); problem != "" {
			return problem
		}
	}
	lost := 0.0
	for _, found := range cost.FindAllStringSubmatch(text, -1) {
		own, _ := strconv.ParseFloat(found[1], 64)
		more, _ := strconv.ParseFloat(found[2], 64)
		lost += own + more
	}
	if math.Abs(report.MaxScore-lost-report.Score) > 1e-6 || (report.MendFirst == "") != report.Passed {
		return fmt.Sprint("the costs add up to ", lost)
	}
	return ""
}

func untrueCheck(w work, report *check.Report, c check.Check, runs []*transcript) string {
	isCause := func(other check.Check) bool { return other.Name == c.Follows }
	switch {
	case !strings.Contains(report.Text(), "  "+string(c.Name)+"  "):
		return string(c.Name) + " is not printed"
	case c.Status == check.Skipped && !slices.ContainsFunc(report.With(check.Failed), isCause):
		return string(c.Name) + " follows from no failure"
	}
	// A program with other questions, or with other rounds, cannot be replayed as a correct one.
	hidesSecret := func(k kind) bool { return k.fails == "prompts" || strings.Contains(k.groups, "secret hint") }
	if slices.ContainsFunc(w.kinds, hidesSecret) || w.has("count kept") {
		return ""
	}
	for _, found := range expectedLine.FindAllStringSubmatch(c.Detail, -1) {
		line := autoplay.WithoutSpaces(strings.NewReplacer("·", "", "⏎", "").Replace(found[1]))
		isTrueOf := func(run *transcript) bool {
			return strings.Contains(autoplay.WithoutSpaces(run.correctScreen(w.a)), line)
		}
		if len(w.kinds) == 1 && !slices.ContainsFunc(runs, isTrueOf) {
			return "no correct program prints " + found[1]
		}
	}
	return ""
}
