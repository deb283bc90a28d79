package check_test

import (
	"strings"
	"testing"

	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/homework/process/processtest"
)

func TestTheClassicSlipsAreNamed(t *testing.T) {
	for advice, changes := range map[string][]string{
		"braces":              {`"Spot on, in %d." % count`, `"Spot on, in {count}."`},
		`"None"`:              {`input("Play again? ")`, `input("Play again? \nNone")`},
		"space at each comma": {`"It was %d."`, `"It was %d ."`},
		"does not wait":       {`again = input("Play again? ")`, `print("Play again? "); again = ""`},
		"says no":             {`again == "yes"`, `again == "yes" or "y"`},
		"same hint":           {"Go lower.", "Go higher.", `"hard": 10000`, `"hard": 60`},
		"prints its secret":   {"    count = 0 # again", "    print(secret)\n    count = 0"},
	} {
		t.Run(advice, func(t *testing.T) {
			t.Parallel()
			rules := strings.Replace(hunt, "max = 10000", "max = 60", 1)
			report := checkSource(t, rules, strings.Replace(huntWith(changes...), "10000", "60", 1))
			if !strings.Contains(report.MendFirst, advice) {
				t.Error(report.Text())
			}
		})
	}
}

func TestAdviceTellsACrashFromAHangAndFromAnEarlyEnd(t *testing.T) {
	const python = "Traceback (most recent call last):\n  File \"/a/guess.py\", line 3, in <module>\n  File \"/a/guess.py\", line 12, in main\n" +
		"  File \"/usr/lib/python3/random.py\", line 345, in randint\nTypeError: no\n"
	const java = "Exception in thread \"main\" java.util.InputMismatchException\n\tat java.base/java.util.Scanner.next(Scanner.java:1594)\n\tat Guess.main(Guess.java:9)\n"
	for want, stop := range map[string]func(*processtest.Terminal){
		"Your program crashes: TypeError, line 12.": func(t *processtest.Terminal) {
			t.Exit.Status, t.LastWords = 1, python
		},
		"Your program crashes: InputMismatchException, line 9.": func(t *processtest.Terminal) {
			t.Exit.Status, t.LastWords = 1, java
		},
		"Your program crashes: segmentation fault.": func(t *processtest.Terminal) {
			t.Exit.Signal = "segmentation fault"
		},
		"Your program ends with an error before the game is over.": func(t *processtest.Terminal) {
			t.Exit.Status, t.LastWords = 1, "MyOwnError: private"
		},
		"Your program ends before the game is over.": func(*processtest.Terminal) {},
		"Your program hangs: it stops printing, and reads nothing.": func(t *processtest.Terminal) {
			t.Become(process.Silent)
		},
	} {
		report := mark(t, six, &processtest.Machine{Main: func(t *processtest.Terminal) {
			_, _ = t.AskLine("Who? ")
			stop(t)
		}})
		if report.MendFirst != want {
			t.Errorf("want %q:\n%s", want, report.Text())
		}
	}
}

func TestTheLineOfABadIndentIsNamed(t *testing.T) {
	const message = "Sorry: IndentationError: expected an indented block after 'else' statement on line 7 (g.py, line 9)\n"
	report := check.Unbuilt(check.Config{Assignment: sixAssignment(t)}, message)
	if !strings.Contains(report.MendFirst, "IndentationError, line 9.") {
		t.Error(report.MendFirst)
	}
}

func TestAHangAfterAnExtraQuestionIsNotTakenForAWin(t *testing.T) {
	report := mark(t, six, &processtest.Machine{Main: func(t *processtest.Terminal) {
		for _, prompt := range []string{"Who? ", "Your age: ", "Pick a number: "} {
			_, _ = t.AskLine(prompt)
		}
		t.Become(process.Silent)
	}})
	if verdicts(report) != "no-score runs" || !strings.Contains(report.Text(), "The program hangs") {
		t.Error(report.Text())
	}
}

func TestARunThatIsKilledFromOutsideIsPlayedAgain(t *testing.T) {
	for killed := 1; killed < 12; killed++ {
		runs, correct := 0, machineFor("").Main
		report := mark(t, six, &processtest.Machine{Main: func(t *processtest.Terminal) {
			runs++
			if runs == killed {
				t.Exit.Signal = "killed"
				return
			}
			correct(t)
		}})
		if !report.Passed {
			t.Fatalf("with run %d killed:\n%s", killed, report.Text())
		}
	}
}

func TestWorkThatCouldNotBeCheckedHasNoLineOfScore(t *testing.T) {
	config := check.Config{Assignment: sixAssignment(t)}
	report := check.Unchecked(config, check.OfWork, "it needs something that is not here: helpers")
	for _, format := range []check.Format{"text", "gradescope"} {
		text, _ := report.In(format)
		if strings.Contains(text, "Score:") || !strings.Contains(text, "There is no score") || strings.Contains(text, `"score"`) {
			t.Error(text)
		}
	}
}
