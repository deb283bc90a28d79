package check_test

import (
	"cmp"
	"strings"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/check"
)

// reportWith has the verdicts that are listed as by verdicts(), and passes every other check.
func reportWith(a *game.Assignment, listed string) *check.Report {
	statuses := map[rubric.Name]check.Status{}
	for word := range strings.FieldsSeq(listed) {
		status := map[byte]check.Status{'-': check.Skipped, '?': check.Undecided}[word[0]]
		statuses[rubric.Name(strings.TrimLeft(word, "-?"))] = cmp.Or(status, check.Failed)
	}
	report := &check.Report{ReadsGuess: true}
	for _, item := range rubric.For(a, rubric.Marking{}).Items {
		c := check.Check{Name: item.Name, Status: cmp.Or(statuses[item.Name], check.Passed)}
		if c.Status == check.Failed {
			c.Advice = string(c.Name)
		}
		report.Checks = append(report.Checks, c)
	}
	return report
}

func TestFaultsAreTakenOffTheWorth(t *testing.T) {
	const noScore = -1
	type points = map[rubric.Name]float64
	a := sixAssignment(t)
	for _, test := range []struct {
		verdicts  string
		marking   rubric.Marking
		score     float64
		mendFirst string
	}{
		{"", rubric.Marking{}, 10, ""},
		{"text", rubric.Marking{}, 9.5, "text"},
		{"text replies", rubric.Marking{}, 5, "replies"},
		{"secret-varies play-again", rubric.Marking{}, 5.5, "secret-varies"},
		{"tries -lost", rubric.Marking{Worth: 20}, 16, "tries"},
		{"text", rubric.Marking{Worth: 20, Points: points{"text": 3}}, 17, "text"},
		{"runs secret-varies tries play-again", rubric.Marking{}, rubric.FloorIfWon, "secret-varies"},
		{"replies runs secret-varies tries", rubric.Marking{}, rubric.FloorIfGuessIsRead, "replies"},
		{"text", rubric.Marking{Worth: 10, Points: points{"text": 8}}, 2, "text"}, // no floor softens a named cost
		{"?both-ends", rubric.Marking{}, 10, ""},
		{"?both-ends ?lost", rubric.Marking{}, noScore, ""},
	} {
		report := reportWith(a, test.verdicts).Weighed(rubric.For(a, test.marking))
		if report.Error != "" {
			report.Score = noScore
		}
		if report.Score != test.score || report.MendFirst != test.mendFirst {
			t.Errorf("%+v: got %v, and %q first", test, report.Score, report.MendFirst)
		}
	}
}
