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
		"crashes on losing": {"runs -text -lost", "Your program crashes"},
		"extra question":    {"prompts text", "Your program asks a question"},
		"no name":           {"prompts text -name", "Your program leaves out"},
		"cannot be won": {
			"-text replies -result -numbers -name -both-ends -outside-range -bad-answer -tries -lost -play-again",
			"Your game never calls a guess right.",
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
		run := &transcript{console: terminal}
		(&planted{console: run, a: &silent, faults: []string{"cannot be won"}, draw: run.draw(terminal.Random)}).main()
	}})
	if report.Score >= replying.Score || !strings.Contains(report.Text(), "FAIL  replies") {
		t.Errorf("beside %v:\n%s", replying.Score, report.Text())
	}
}

func TestAProgramThatPrintsNothingIsToldSo(t *testing.T) {
	text := mark(t, six, &processtest.Machine{Main: func(*processtest.Terminal) {}}).Text()
	if !strings.Contains(text, "Your program ends before it reads any answer.") || strings.Contains(text, "draft") {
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
	report := checkPlanted(a, "typo in too_low")
	weighed := report.Weighed(rubric.For(a, rubric.Marking{Points: map[rubric.Name]float64{"text": 0, "runs": 2.5}}))
	if weighed.Score != 15.5 || !weighed.Passed || weighed.MendFirst != "" || report.Passed {
		t.Error(weighed.Text())
	}
}
