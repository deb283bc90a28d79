package check_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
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
	for _, seed := range seeds(36, 129) {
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
	var unscored atomic.Int64
	all := seeds(24, 50, 181)
	t.Cleanup(func() {
		if int(unscored.Load()) > 1+len(all)/6 {
			t.Errorf("%d of %d have no score", unscored.Load(), len(all))
		}
	})
	for _, seed := range all {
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
			if report.Error != "" {
				unscored.Add(1)
			} else if failed := report.With(check.Failed); len(failed) != 1 || failed[0].Name != "text" || report.Score != 9.5 {
				t.Errorf("%s\n%s", assignment.Write(&reworded), report.Text())
			}
		})
	}
}
