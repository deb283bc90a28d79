package check_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process/processtest"
)

// seeds adds to the usual ones some that make a rare kind of assignment.
func seeds(usual uint64, rare ...uint64) []uint64 {
	for seed := range processtest.Seeds(usual) {
		rare = append(rare, seed)
	}
	return rare
}

func TestOurOwnGamePassesForAnyAssignment(t *testing.T) {
	for _, seed := range seeds(36) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			a := drawAssignment(seed, processtest.Plain, processtest.Menus, processtest.Levels, processtest.NoDirection,
				processtest.ComputerGuesses, processtest.Refusals)
			report := check.Run(check.Config{
				Assignment: a, Marking: rubric.Marking{Spacing: rubric.ExactSpacing},
				Machine: processtest.Playing(a), Timeout: 5 * time.Second,
			})
			if !report.Passed || len(report.With(check.Undecided)) > 0 {
				t.Errorf("%s\n%s", assignment.Write(a), report.Text())
			}
		})
	}
}

// Every syllable is replaced, and the placeholders stay.
func TestRewordingAnyAssignmentFailsOnlyText(t *testing.T) {
	for _, seed := range seeds(24, 50, 181) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			a := processtest.RandomAssignment(rand.New(rand.NewPCG(seed, 2)),
				processtest.Family(seed)%processtest.Families, assignment.Placeholders)
			syllables := strings.NewReplacer(
				"{tries}", "{tries}", "{total}", "{total}", "{mean}", "{mean}", "{distance}", "{distance}", "{low}", "{low}",
				"ka", "pe", "Lo", "Du", "mé", "sö", "ну", "да", "数", "字", "ri", "fy",
				"to", "hu", "ß", "ç", "an", "ow", "vi", "zi", "Machine", "Robot")
			reworded := *a
			reworded.Text = game.Text{}
			for line, text := range a.Text {
				reworded.Text[line] = syllables.Replace(text)
			}
			report := check.Run(check.Config{Assignment: a, Machine: processtest.Playing(&reworded), Timeout: time.Second})
			mayLackScore := a.ComputerGuesses || a.Has(game.FirstMenu) // its guess may stand among other numbers
			if got := verdicts(report); got != "text" && (got != "no-score" || !mayLackScore) {
				t.Errorf("%s\n%s", assignment.Write(&reworded), report.Text())
			}
		})
	}
}
