package check_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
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
		Assignment: w.a, Machine: machine, Timeout: 5 * time.Second,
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

var keeperFamilies = []processtest.Family{
	processtest.Plain, processtest.Levels, processtest.Plain, processtest.Refusals, processtest.NoDirection,
}

// drawWork gives a program up to three faults of any kinds, and a third of them words of their own as well.
func drawWork(seed uint64) work {
	w, random := work{a: drawAssignment(seed, keeperFamilies...)}, rand.New(rand.NewPCG(seed, 4))
	if seed%3 == 0 {
		w.kinds = kinds[:1:1]
	}
	for wanted := len(w.kinds) + 1 + random.IntN(3); len(w.kinds) < wanted; {
		if k := kinds[1+random.IntN(len(kinds)-1)]; k.fits(w.a) && !slices.Contains(w.faults(), k.name) {
			w.kinds = append(w.kinds, k)
		}
	}
	return w
}

// markRightly marks the work, and holds the report to what the program truly did.
func (w work) markRightly(t *testing.T, seed uint64) *check.Report {
	t.Helper()
	report, runs := w.mark(seed)
	if problem := untruth(w, report, runs); problem != "" {
		w.complain(t, problem, report)
	}
	return report
}

func TestAMarkIsRightOrThereIsNone(t *testing.T) {
	var all, unscored atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d of %d programs have no score", unscored.Load(), all.Load())
		if 3*unscored.Load() > all.Load() {
			t.Error("that is more than a third")
		}
	})
	first, _ := strconv.ParseUint(os.Getenv("FIRST_SEED"), 10, 64)
	for seed := range processtest.Seeds(90) {
		t.Run(fmt.Sprint(first+seed), func(t *testing.T) {
			t.Parallel()
			all.Add(1)
			w := drawWork(first + seed)
			if reason := w.markRightly(t, first+seed).Error; reason != "" {
				unscored.Add(1)
				t.Logf("%q has no score, because %s", w.faults(), reason)
			}
		})
	}
}

func TestEachFaultAloneGetsTheSameRightMarkEveryTime(t *testing.T) {
	for i, k := range kinds {
		w := work{kinds: []kind{k}}
		for seed := uint64(1000 * i); w.a == nil || !k.fits(w.a); seed++ {
			w.a = drawAssignment(seed, keeperFamilies...)
		}
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			first, again := w.markRightly(t, 0), w.markRightly(t, 1)
			if again.Score != first.Score || again.MendFirst != first.MendFirst {
				w.complain(t, "the mark differs between runs", first, again)
			}
		})
	}
}
