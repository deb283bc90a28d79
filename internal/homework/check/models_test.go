package check_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process/processtest"
)

func TestOurOwnGamePassesEachBuiltInAndExampleStrictly(t *testing.T) {
	names, _ := filepath.Glob("../../assignment/examples/*.toml")
	if len(names) == 0 {
		t.Fatal("there are no examples")
	}
	for _, rules := range game.BuiltIn() {
		names = append(names, rules.Assignment().Name)
	}
	for _, name := range names {
		a := assignmentNamed(t, strings.TrimSuffix(filepath.Base(name), ".toml")).Assignment
		marking := rubric.Marking{Spacing: rubric.ExactSpacing}
		report := check.Run(check.Config{Assignment: a, Marking: marking, Machine: processtest.Playing(a), Timeout: time.Second})
		if verdicts(report) != "" {
			t.Errorf("%s:\n%s", name, report.Text())
		}
	}
}

func TestAFaultInAModelFailsTheCheckThatNamesIt(t *testing.T) {
	slow(t)
	const draw, halve = "secret = randint(1, 100)", "guess = (low + high) // 2"
	for name, test := range map[string]struct {
		changes        []string // pairs of old and new text
		verdicts, says string
	}{
		"range count":   {[]string{"(secret, count)", "(secret, count - 1)"}, "result", "the number of guesses should be"},
		"range swapped": {[]string{"too small", "too big", "too big", "too small"}, "replies", "the right way round"},
		"range fixed":   {[]string{"randint(low, high)", "low + (high - low) // 3"}, "secret-varies -both-ends", "always 34"},
		"range strict": {
			[]string{"    if guess < secret:", "    if guess < low or guess > high:\n        print('Out of bounds.')\n    elif guess < secret:"},
			"no-score", "> Out of bounds.",
		},

		"fifty high-wins": {[]string{"while guess != secret", "while guess < secret"}, "no-score", "no fault of yours"},
		"fifty low-wins":  {[]string{"while guess != secret", "while guess > secret"}, "no-score", "no fault of yours"},
		"fifty one-guess-each-round": {
			[]string{"    guess = int(", "    input('Again? ')\n    secret = randint(1, 50)\n    guess = int("},
			"no-score", "no fault of yours",
		},
		"fifty win-in-loop": {
			[]string{"print(\"That is it!", "    print(\"That is it!"},
			"runs text ?both-ends", "does not print this line here",
		},
		"fifty close-without-direction": {
			[]string{"    if guess < secret:", "    if abs(guess - secret) < 4:\n        print('Nearly!')\n    elif guess < secret:"},
			"no-score", "> Nearly!",
		},
		"once inverted":    {[]string{"guess == secret", "guess != secret"}, "lost", "it cannot have been the secret"},
		"totals worst":     {[]string{"count < best", "count > best"}, "totals", "the fewest guesses in a won round should be"},
		"totals no-tenths": {[]string{"rounds, 1)", "rounds, 0)"}, "totals", "the mean number of guesses should be"},

		"hints never-max":     {[]string{"randint(1, top)", "randint(1, top - 1)"}, "both-ends", "never the largest number"},
		"hints promise":       {[]string{"reach < top", "reach <= top"}, "promise", "the promise should be"},
		"hints close-short":   {[]string{"<= top // 10", "* 10 < top"}, "close", "close means"},
		"hints close-rounded": {[]string{"top // 10", "(top + 5) // 10"}, "close", "close means"},
		"hints count-kept": {
			[]string{"    count = 0\n", "", "again = \"y\"\n", "again = \"y\"\ncount = 0\n"},
			"play-again", "the number of guesses should be",
		},
		"hints once": {[]string{"(y/n): \")", "(y/n): \")\n    break"}, "play-again", "before the game was over"},

		"classic from-zero": {[]string{draw, "secret = randint(0, 99)"}, "both-ends", "1 to 100"},
		"classic never-max": {[]string{draw, "secret = randint(1, 99)"}, "both-ends", "that is 100"},
		"classic same-secret": {
			[]string{"    " + draw + "\n", "", "while choice", draw + "\nwhile choice"}, "menus", "a new one for each round",
		},
		"classic one-menu": {[]string{" or (q)uit", ""}, "menus", "wrong menu"},
		"classic lying": {
			[]string{`"Sorry, your guess is too low, try again."`, `"Sorry, your guess is too %s, try again." % {"p": "low", "c": "high"}[choice]`},
			"computer-replies", "No whole number is both",
		},
		"classic random-computer": {[]string{halve, "guess = randint(low, high)"}, "computer-guesses", "more than the 7"},
		"classic reworded-never-100": {
			[]string{
				"computer's guess is", "machine says", "Sorry, your guess is too", "Way too",
				"low = guess + 1", "low = guess if high == 100 else guess + 1",
			},
			"text computer-guesses", "more than the 7",
		},
		"classic never-100": {
			[]string{"low = guess + 1", "low = guess if high == 100 else guess + 1"}, "computer-guesses", "more than the 7",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			model := strings.Fields(name)[0]
			source := strings.NewReplacer(test.changes...).Replace(readTestFile(t, "testdata/models/"+model+".py"))
			report := checkPython(assignmentNamed(t, model), compilePython(t, source))
			if verdicts(report) != test.verdicts || !strings.Contains(oneLine(report.Text()), test.says) {
				t.Errorf("want %q, saying %q:\n%s", test.verdicts, test.says, report.Text())
			}
		})
	}
}
