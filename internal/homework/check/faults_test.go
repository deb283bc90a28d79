package check_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process/processtest"
)

// inOneLine are the checks whose placeholders may all be in one line, which a fault can keep from being printed.
const inOneLine = "name numbers promise totals "

const needAWin = "result both-ends equal-ends zero negative tries close play-again exit name numbers promise totals bad-answer"

// Each fault must fail some checks, may cost those that depend on it, and must cost nothing else.
var faults = []struct {
	name          string
	needs         game.Line
	fails, mayAdd string
}{
	{"", game.AskGuess, "", ""},
	{"typo", game.AskGuess, "text", ""},
	{"prints its secret", game.AskGuess, "text", ""},
	{"extra question", game.AskGuess, "prompts text", ""},
	{"no name", game.AskName, "prompts text", "name promise numbers"},
	{"bad status", game.AskGuess, "exit", ""},
	{"never the maximum", game.AskGuess, "both-ends", ""},
	{"swapped", game.AskGuess, "replies", "close"},
	{"a try too many", game.SayLost, "tries", ""},
	{"silent loss", game.SayLost, "lost", inOneLine},
	{"crashes on losing", game.SayLost, "runs lost", inOneLine + "play-again close"},
	{"crashes on winning", game.AskGuess, "runs", inOneLine + "result tries exit play-again close"},
	{"crashes on a word", game.BadAnswer, "bad-answer", inOneLine},
	{"no range check", game.OutOfRange, "outside-range", inOneLine},
	{"cannot be won", game.AskGuess, "replies", needAWin},
}

func checkPlanted(a *game.Assignment, fault string) (*check.Report, []*transcript) {
	var runs []*transcript
	machine := &processtest.Machine{Faketime: true, Main: func(terminal *processtest.Terminal) {
		run := &transcript{console: terminal}
		runs = append(runs, run)
		p := &planted{console: run, a: a, fault: fault, draw: run.draw(terminal.Random)}
		p.main()
		terminal.Exit = p.exit
	}}
	return check.Run(check.Config{Assignment: a, Machine: machine, Timeout: time.Second}), runs
}

func TestAFaultCostsItsOwnPointsAndItsFeedbackIsTrue(t *testing.T) {
	for _, fault := range faults {
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			for seed, tried := uint64(0), uint64(0); tried < processtest.Seeds(6); seed++ {
				a := processtest.RandomAssignment(rand.New(rand.NewPCG(seed, 3)), processtest.Plain, assignment.Placeholders)
				if !a.Has(fault.needs) {
					continue
				}
				tried++
				report, runs := checkPlanted(a, fault.name)
				problem := wrongVerdict(report, strings.Fields(fault.fails), strings.Fields(fault.mayAdd))
				if problem == "" {
					problem = untrueLine(a, report, runs)
				}
				if problem == "" && report.PrintsSecret != (fault.name == "prints its secret") && a.Tries == 0 {
					problem = fmt.Sprint("PrintsSecret is ", report.PrintsSecret)
				}
				if problem != "" {
					t.Fatalf("seed %d: %s\n%s\n%s", seed, problem, assignment.Write(a), report.Text())
				}
			}
		})
	}
}

// With this seed, the only "close" that looks wrong comes in a game with guesses outside the range.
func TestWhatMisleadingRepliesShowIsNotBlamedOnASpecialGame(t *testing.T) {
	a := processtest.RandomAssignment(rand.New(rand.NewPCG(616, 3)), processtest.Plain, assignment.Placeholders)
	report, _ := checkPlanted(a, "cannot be won")
	if problem := wrongVerdict(report, []string{"replies"}, strings.Fields(needAWin)); problem != "" {
		t.Errorf("%s\n%s", problem, report.Text())
	}
}

func wrongVerdict(report *check.Report, fails, mayAdd []string) string {
	for _, c := range report.Checks {
		mustFail := slices.Contains(fails, string(c.Name))
		if mustFail && c.Status != check.Failed || c.Score == 0 && !mustFail && !slices.Contains(mayAdd, string(c.Name)) {
			return fmt.Sprintf("%s is %s", c.Name, c.Status)
		}
	}
	if (report.MendFirst == "") != report.Passed {
		return "the advice is " + report.MendFirst
	}
	return ""
}

var expectedLine = regexp.MustCompile(`(?m)^  Expected:\n  (.*)`)

// untrueLine returns an expected line that a correct program prints in none of the runs.
func untrueLine(a *game.Assignment, report *check.Report, runs []*transcript) string {
	for _, c := range report.Checks {
		for _, found := range expectedLine.FindAllStringSubmatch(c.Detail, -1) {
			isTrueOf := func(run *transcript) bool { return strings.Contains(run.correctScreen(a), found[1]) }
			if !strings.Contains(c.Detail, "never asks") && !slices.ContainsFunc(runs, isTrueOf) {
				return "no correct program prints " + found[1]
			}
		}
	}
	return ""
}

func sixAssignment(t *testing.T) *game.Assignment {
	file, err := assignment.Parse("six.toml", []byte(six))
	if err != nil {
		t.Fatal(err)
	}
	return file.Assignment
}

func TestWhatEachPlantedFaultCostsInOneAssignment(t *testing.T) {
	for fault, want := range map[string]struct{ verdicts, advice string }{
		"crashes on losing": {"runs lost", "Your program crashes"},
		"extra question":    {"prompts text", "Your program does not ask"},
		"no name":           {"prompts text name", "Your program does not ask"},
		"cannot be won":     {"replies -result -both-ends -tries -play-again", "Your game cannot be won."},
	} {
		report, _ := checkPlanted(sixAssignment(t), fault)
		if verdicts(report) != want.verdicts || !strings.HasPrefix(report.MendFirst, want.advice) || report.OtherAssignment {
			t.Errorf("%s: got %s\n%s", fault, verdicts(report), report.Text())
		}
	}
}

func TestSayingNothingEarnsNoMoreThanReplying(t *testing.T) {
	a := sixAssignment(t)
	replying, _ := checkPlanted(a, "cannot be won")
	silent := *a
	silent.Text = game.Text{}
	for line, text := range a.Text {
		if line.Role() != game.Replies {
			silent.Text[line] = text
		}
	}
	report := mark(t, six, &processtest.Machine{Main: func(terminal *processtest.Terminal) {
		run := &transcript{console: terminal}
		(&planted{console: run, a: &silent, fault: "cannot be won", draw: run.draw(terminal.Random)}).main()
	}})
	if report.Score >= replying.Score || !strings.Contains(report.Text(), "FAIL  replies") {
		t.Errorf("beside %v:\n%s", replying.Score, report.Text())
	}
}

func TestAProgramThatPrintsNothingIsToldSo(t *testing.T) {
	text := mark(t, six, &processtest.Machine{Main: func(*processtest.Terminal) {}}).Text()
	if !strings.Contains(text, "Your program ends before it asks anything.") || strings.Contains(text, "draft") {
		t.Error(text)
	}
}

func TestRewordedRepliesGoToTheTeacher(t *testing.T) {
	machine := rewritten(game.Range, game.Text{game.SayTooLow: "Too high!\n", game.SayTooHigh: "Too low, {guess}!\n"})
	report := mark(t, assignment.BuiltIn(game.Range).Show()+"[marking.points]\ntext = 0\n", machine)
	if got := fmt.Sprint(report.Rewordings); !report.Passed || len(report.Rewordings) != 2 ||
		!strings.Contains(got, "{Too high! a low guess toohigh}") {
		t.Error(got, report.Text())
	}
}

func TestOtherPointsNeedNoNewGames(t *testing.T) {
	a := sixAssignment(t)
	report, _ := checkPlanted(a, "typo")
	weighed := report.Weighed(rubric.For(a, rubric.Marking{Points: map[rubric.Name]float64{"text": 0, "runs": 2.5}}))
	if weighed.Score != 15.5 || !weighed.Passed || weighed.MendFirst != "" || report.Passed {
		t.Error(weighed.Text())
	}
}
