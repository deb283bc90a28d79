package check_test

import (
	"fmt"
	"math/rand/v2"
	"os"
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

// drawAssignment gives every other seed everyday words.
func drawAssignment(seed uint64, families ...processtest.Family) *game.Assignment {
	for random := rand.New(rand.NewPCG(seed, 3)); ; {
		a := processtest.RandomAssignment(random, families[seed/2%uint64(len(families))], assignment.Placeholders)
		if seed%2 == 0 {
			processtest.InEverydayWords(a, random, assignment.Placeholders)
		}
		if file, err := assignment.Parse("drawn.toml", []byte(assignment.Write(a))); err == nil {
			return file.Assignment
		}
	}
}

// A work is a planted program for an assignment.
type work struct {
	a     *game.Assignment
	kinds []kind
}

func (w work) faults() (names []string) {
	for _, k := range w.kinds {
		names = append(names, k.name)
	}
	return names
}

// mark gives a report out of 10, and the runs that it rests on.
func (w work) mark(seed uint64) (report *check.Report, runs []*transcript) {
	machine := plantedMachine(w.a, w.faults(), seed, &runs)
	report = check.Run(check.Config{
		Assignment: w.a, Marking: rubric.Marking{Worth: 10}, Machine: machine, Timeout: 5 * time.Second,
	})
	return report, runs
}

func (w work) complain(t *testing.T, problem string, reports ...*check.Report) {
	t.Helper()
	text := ""
	for _, report := range reports {
		text += "\n" + verdicts(report) + "\n" + report.Text()
	}
	t.Fatalf("%q: %s\n%s%s", w.faults(), problem, assignment.Write(w.a), text)
}

// markSteadily marks the work several times, and holds it to what is true of any mark.
func (w work) markSteadily(t *testing.T) *check.Report {
	t.Helper()
	first, runs := w.mark(0)
	if problem := untruth(w, first, runs); problem != "" {
		w.complain(t, problem, first)
	}
	for seed := uint64(1); seed < 3 && !w.hasRareFault() && !testing.Short(); seed++ {
		if again, _ := w.mark(seed); again.Score != first.Score || again.MendFirst != first.MendFirst {
			w.complain(t, "the mark differs between runs", first, again)
		}
	}
	farthest := playable
	for _, k := range w.kinds {
		farthest = max(farthest, k.reach)
	}
	if farthest == playable && first.Score < 10.0/3 || farthest == unfinished && first.Score > 5 && !w.hidesFaultInWin() {
		w.complain(t, "the score does not fit how far it gets", first)
	}
	return first
}

var keeperFamilies = []processtest.Family{
	processtest.Plain, processtest.Levels, processtest.Plain, processtest.Refusals, processtest.NoDirection,
}

// cases is how many to try: a few, or many with SLIPS=all, or as many as SEEDS says.
func cases(few, many uint64) uint64 {
	if os.Getenv("SLIPS") == "all" {
		few = many
	}
	return processtest.Seeds(few)
}

func TestASlipFailsItsOwnCheck(t *testing.T) {
	for i, k := range kinds {
		for seed, tried := uint64(1000*i), uint64(0); tried < max(1, cases(40, 800)/40); seed++ {
			w := work{drawAssignment(seed, keeperFamilies...), []kind{k}}
			if !k.fits(w.a) {
				continue
			}
			tried++
			t.Run(fmt.Sprint(k.name, " ", seed), func(t *testing.T) {
				t.Parallel()
				report := w.markSteadily(t)
				if problem := wrongVerdict(report, k); problem != "" && (!w.hasRareFault() || !report.Passed) {
					w.complain(t, problem, report)
				}
			})
		}
	}
}

func wrongVerdict(report *check.Report, k kind) string {
	for _, c := range report.Checks {
		mayCost := slices.Contains(strings.Fields(k.mayCost), string(c.Name))
		if c.Name == k.fails && c.Status != check.Failed || c.Name != k.fails && c.Score == 0 && !mayCost {
			return fmt.Sprintf("%s is %s", c.Name, c.Status)
		}
	}
	return ""
}

// A third of the programs have their two slips in the student's own words.
func TestMendingASlipNeverLowersTheScore(t *testing.T) {
	for seed := range cases(20, 600) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			w := drawWork(seed)
			report := w.markSteadily(t)
			for i := range w.kinds {
				mended := work{w.a, slices.Delete(slices.Clone(w.kinds), i, i+1)}
				if better, _ := mended.mark(0); better.Score < report.Score && !w.hasRareFault() && !w.mayReveal(w.kinds[i]) {
					w.complain(t, fmt.Sprintf("mending %q lowers the score", w.kinds[i].name), report, better)
				}
			}
		})
	}
}

func drawWork(seed uint64) work {
	w, random := work{a: drawAssignment(seed, keeperFamilies...)}, rand.New(rand.NewPCG(seed, 4))
	wanted := 2
	if seed%3 == 0 {
		w.kinds, wanted = kinds[:1:1], 3
	}
	for len(w.kinds) < wanted {
		k := kinds[1+random.IntN(len(kinds)-1)]
		clashes := func(other kind) bool { return other.name == k.name || k.mayCancel(other) }
		more := work{w.a, append(slices.Clone(w.kinds), k)}
		if k.fits(w.a) && !slices.ContainsFunc(w.kinds, clashes) && !more.cannotBeRead() {
			w = more
		}
	}
	return w
}
