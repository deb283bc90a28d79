package check_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/check"
)

// This file holds each claim in a report to what the planted program truly did.

// claims are things that a report may say, with the faults of which a program must have one for that to be true.
var claims = map[string][]string{
	"crashes: ValueError, line 12.": {
		"crashes on a word", "crashes on losing", "crashes on winning", "crashes on a guess", "count kept",
	},
	"hangs":                             nil,
	"floods":                            {"floods"},
	"prints its secret":                 {"prints its secret"},
	"The last try was right":            {"last try loses", "wins and loses", "cannot be won"},
	"last try does not win":             {"last try loses", "cannot be won"},
	"also prints the losing line":       {"wins and loses"},
	"same hint for every":               {"one hint", "a range of its own", "a high guess wins"},
	"the wrong way round":               {"swapped"},
	"stops after the first guess":       {"no loop", "a high guess wins"},
	"never calls a guess right":         {"cannot be won", "a range of its own"},
	"never asks for":                    {"no name", "no question for the range"},
	"that the assignment does not have": {"extra question", "asks to go on", "waits for a word"},
	"without showing its prompt":        {"no prompts", "count kept"},
	"does not wait to hear":             {"no second round", "no prompts"},
	"goes on when the player says":      {"never quits"},
	"the secret was always":             {"fixed secret"},
	"the secret was never":              {"never the maximum", "fixed secret", "refuses the ends"},
	"No secret from": {"a range of its own", "from one below", "twice the range",
		"new secret each guess", "one hint"},
	"No whole number is": {"new secret each guess", "cannot be won", "count kept",
		"a loop for each hint", "a high guess wins", "starts again"},
	"no line that says so":          {"silent loss", "no loop", "no prompts"},
	"the round went on after that":  {"no limit", "a try too many", "starts again"},
	"should be answered, but was":   {"refuses the ends"},
	"without saying anything about": {"a hint missing"},
}

var namedSecret = regexp.MustCompile(`(?:won with|secret was(?: always)?) (-?\d+)[,.]`)

// untruth returns what is wrong with a report, or "".
func untruth(w work, report *check.Report, runs []*transcript) string {
	text := oneLine(report.Text())
	for claim, faults := range claims {
		isPlanted := func(f string) bool { return slices.Contains(w.faults(), f) }
		if strings.Contains(text, claim) && !slices.ContainsFunc(faults, isPlanted) {
			return "it says " + claim
		}
	}
	if report.Error != "" {
		return ""
	}
	for _, found := range namedSecret.FindAllStringSubmatch(text, -1) {
		secret, _ := strconv.ParseInt(found[1], 10, 64)
		if !slices.ContainsFunc(runs, func(run *transcript) bool { return slices.Contains(run.secrets, secret) }) {
			return "no run had the secret " + found[1]
		}
	}
	return cmp.Or(undeservedCost(w, report), overlookedFaults(w, report, runs))
}

// undeservedCost looks for a check that costs points, although no fault could touch it.
func undeservedCost(w work, report *check.Report) string {
	for _, c := range report.Checks {
		touches := func(k kind) bool {
			return k.fails == c.Name || slices.Contains(strings.Fields(k.mayCost), string(c.Name))
		}
		isSkippedForTwo := c.Status == check.Skipped && len(w.kinds) > 1 // together, faults reach further
		if c.Cost > 0 && !isSkippedForTwo && !slices.ContainsFunc(w.kinds, touches) {
			return fmt.Sprintf("%s is %s", c.Name, c.Status)
		}
	}
	isUnplayable := func(k kind) bool { return k.reach != playable }
	if report.Score < 4 && !slices.ContainsFunc(w.kinds, isUnplayable) {
		return "a game that can be won with true replies has less than 4"
	}
	return ""
}

// overlookedFaults looks for checks that pass, although their faults made a difference to some game. One fault can mask
// another, so a program with several may gain up to 1.5.
// Hints that the report leaves to the teacher have no verdict yet, and below a floor no verdict matters.
func overlookedFaults(w work, report *check.Report, runs []*transcript) string {
	overlooked := map[rubric.Name]float64{}
	for i, k := range w.kinds {
		mended := slices.Delete(w.faults(), i, i+1)
		shows := func(run *transcript) bool { return run.replay(w.a, mended) != run.replay(w.a, w.faults()) }
		isLeftToTeacher := k.fails == rubric.Replies && len(report.Rewordings) > 0
		for _, c := range report.With(check.Passed) {
			if c.Name == k.fails && !isLeftToTeacher && slices.ContainsFunc(runs, shows) {
				overlooked[c.Name] = c.MaxScore
			}
		}
	}
	gain := 0.0
	for _, cost := range overlooked {
		gain += cost
	}
	if gain > 0 && len(w.kinds) == 1 || gain > 1.5 && report.FloorNote() == "" {
		return fmt.Sprint("it overlooks ", overlooked)
	}
	return ""
}
