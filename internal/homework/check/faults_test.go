package check_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process/processtest"
)

func checkPlanted(a *game.Assignment, faults ...string) *check.Report {
	return check.Run(check.Config{Assignment: a, Machine: plantedMachine(a, faults, 0, new([]*transcript)), Timeout: time.Second})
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
		"crashes on losing": {"runs -lost", "Your program crashes"},
		"extra question":    {"prompts text", "Your program asks a question"},
		"no name":           {"prompts text -name", "Your program leaves out"},
		"cannot be won": {
			"-runs -text replies -result -numbers -name -secret-varies -both-ends -outside-range -bad-answer -tries -lost -play-again -exit",
			"Your game's hints do not always lead to its secret.",
		},
	} {
		report := checkPlanted(sixAssignment(t), fault)
		if verdicts(report) != want.verdicts || !strings.HasPrefix(report.MendFirst, want.advice) || report.OtherAssignment {
			t.Errorf("%s: got %s\n%s", fault, verdicts(report), report.Text())
		}
	}
}

func TestSayingNothingEarnsNoMoreThanReplying(t *testing.T) {
	a := sixAssignment(t)
	replying := checkPlanted(a, "cannot be won")
	silent := *a
	silent.Text = game.Text{}
	for line, text := range a.Text {
		if line.Role() != game.Replies {
			silent.Text[line] = text
		}
	}
	report := mark(t, six, &processtest.Machine{Main: func(terminal *processtest.Terminal) {
		run := &transcript{terminal: terminal}
		(&planted{console: run, a: &silent, faults: []string{"cannot be won"}, draw: run.draw}).main()
	}})
	if report.Error == "" && report.Score > replying.Score || report.Passed {
		t.Errorf("beside %v:\n%s", replying.Score, report.Text())
	}
}

func TestAProgramThatPrintsNothingIsToldSo(t *testing.T) {
	text := mark(t, six, &processtest.Machine{Main: func(*processtest.Terminal) {}}).Text()
	if !strings.Contains(text, "Your program ends before it reads any answer.") || strings.Contains(text, "draft") {
		t.Error(text)
	}
}

func TestOnlyRepliesInWordsThatAreNotPlainGoToTheTeacher(t *testing.T) {
	rules := assignment.BuiltIn(game.Range).Show() + "[marking.points]\ntext = 0\n"
	for _, test := range []struct{ low, high, verdicts, listed string }{
		{"Higher!", "Less than {guess}!", "", "Higher! a low guess"},
		{"Too low!", "Way too big!", "", ""},
		{"Too high!", "Too low!", "replies", ""},
	} {
		hints := game.Text{game.SayTooLow: test.low + "\n", game.SayTooHigh: test.high + "\n"}
		report := mark(t, rules, rewritten(game.Range, hints))
		isListed := len(report.Rewordings) > 0
		if verdicts(report) != test.verdicts || isListed != (test.listed != "") ||
			!strings.Contains(fmt.Sprint(report.Rewordings), test.listed) {
			t.Error(test, report.Rewordings, report.Text())
		}
	}
}

func TestOtherPointsNeedNoNewGames(t *testing.T) {
	a := sixAssignment(t)
	report := checkPlanted(a, "typo in too_low")
	weighed := report.Weighed(rubric.For(a, rubric.Marking{Points: map[rubric.Name]float64{"text": 0, "runs": 2.5}}))
	if weighed.Score != 15.5 || !weighed.Passed || weighed.MendFirst != "" || report.Passed {
		t.Error(weighed.Text())
	}
}
