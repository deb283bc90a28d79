package check_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process/processtest"
)

// allowedSlips show, and are no fault. After most, the computer guesses other numbers, and still finds every secret
// within the guesses that the assignment allows. The last leaves out the one line that is optional.
var allowedSlips = map[string][]string{
	"finder": {"low = 0"},
	"classic": {
		"low = 0", "low = 2", "high = 101", "low = guess + 2", "high = guess - 0", `pass # print("Press any key to continue")`,
	},
}

// notForStudents finds a key or a placeholder of the assignment's file, an option, a command, or a line too long for a terminal.
var notForStudents = regexp.MustCompile(`[a-z]_[a-z]+|[{}]|--[a-z]|guessh [a-z]+ -|/tmp|(?m)^.{80,}`)

// A mutationCount sums up the verdicts on slips.
type mutationCount struct {
	sync.Mutex
	hidden, allowed, caught, unscored int
	byFailures                        [4]int // caught by one check, two, three, or more
}

// TestEverySlipThatShowsIsCaughtAndNoOther tries a seeded sample of the slips, or with SLIPS=all every one.
func TestEverySlipThatShowsIsCaughtAndNoOther(t *testing.T) {
	var count mutationCount
	t.Cleanup(func() {
		t.Logf("%d slips do not show, %d are allowed, and %d were caught", count.hidden, count.allowed, count.caught)
		t.Logf("%d that show got no score", count.unscored)
		if count.unscored*4 > count.caught {
			t.Error("too many slips got no score")
		}
		t.Logf("caught by one check, two, three, and more: %v", count.byFailures)
	})
	models, _ := filepath.Glob("testdata/models/*.py")
	if len(models) == 0 {
		t.Fatal("no models")
	}
	for _, path := range models {
		name := strings.TrimSuffix(filepath.Base(path), ".py")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tryModel(t, name, &count)
		})
	}
}

func assignmentNamed(t *testing.T, name string) *assignment.File {
	file, err := assignment.Catalog{}.Find(name)
	if file == nil {
		file, err = assignment.Load("../../assignment/examples/" + name + ".toml")
	}
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func checkPython(file *assignment.File, program pythonProgram) *check.Report {
	config := check.Config{Assignment: file.Assignment, Marking: file.Marking, Machine: program.machine(), Timeout: time.Second}
	return check.Run(config)
}

func tryModel(t *testing.T, name string, count *mutationCount) {
	sampled := min(5, processtest.Seeds(5))
	file, source := assignmentNamed(t, name), readTestFile(t, "testdata/models/"+name+".py")
	model := compilePython(t, source)
	if report := checkPython(file, model); verdicts(report) != "" {
		t.Fatal("the model:\n", report.Text())
	}
	sittings, slips := sittingsAt(file.Assignment, model), slipsIn(source)
	if os.Getenv("SLIPS") != "all" {
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(slips), func(i, j int) { slips[i], slips[j] = slips[j], slips[i] })
		slips = slips[:sampled]
	}
	for _, s := range slips {
		program := compilePython(t, s.source)
		shows, isAllowed := showsIn(sittings, program), slices.Contains(allowedSlips[name], s.text)
		report := checkPython(file, program)
		label := fmt.Sprintf("%s.py:%d: %s", name, s.line, s.text)
		isCaught := len(report.With(check.Failed)) > 0 || report.Error != ""
		if isFault := shows && !isAllowed; isFault != isCaught || isFault == report.Passed {
			t.Errorf("%s shows=%v, but the verdicts are %q", label, shows, verdicts(report))
		}
		if word := notForStudents.FindString(report.Text()); word != "" {
			t.Errorf("%s: the report has %q:\n%s", label, word, report.Text())
		}
		count.add(shows, report)
		if folder := os.Getenv("REPORTS"); folder != "" && !report.Passed { // for a person to read
			text := label + "\n" + verdicts(report) + "\n\n" + report.Text()
			path := filepath.Join(folder, fmt.Sprintf("%s-%03d.txt", name, slices.Index(slips, s)))
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func (c *mutationCount) add(shows bool, report *check.Report) {
	c.Lock()
	defer c.Unlock()
	switch failures := len(report.With(check.Failed)); {
	case report.Error != "":
		c.unscored++
	case failures > 0:
		c.caught++
		c.byFailures[min(failures, len(c.byFailures))-1]++
	case shows:
		c.allowed++
	default:
		c.hidden++
	}
}
