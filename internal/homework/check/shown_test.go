package check_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process/processtest"
)

const hunt = `title = "Number Hunt"
yes = "yes"
no = "no"
[text]
welcome = "Hunt!\n"
ask_level = "Easy, medium or hard? "
bad_level = "I don't know that level.\n"
start = "From 1 to {max}, in {tries} tries.\n"
ask_guess = "Guess #{next}: "
too_low = "Go higher.\n"
too_high = "Go lower.\n"
correct = "Spot on, in {count}.\n"
lost = "It was {secret}.\n"
again = "Play again? "
goodbye = "See you.\n"
[[level]]
answer = "easy"
max = 10
tries = 5
[[level]]
answer = "medium"
max = 50
tries = 7
[[level]]
answer = "hard"
max = 10000
tries = 7
`

const huntModel = `print("Hunt!")
again = "yes"
count = 0
while again == "yes":
    level = input("Easy, medium or hard? ")
    while level not in tops:
        print("I don't know that level.")
        level = input("Easy, medium or hard? ")
    top = tops[level]
    tries = 5 if top == 10 else 7
    secret = randint(1, top)
    print("From 1 to %d, in %d tries." % (top, tries))
    count = 0 # again
    won = False
    while count < tries and not won:
        guess = int(input("Guess #%d: " % (count + 1)))
        count += 1
        if guess < secret:
            print("Go higher.")
        elif guess > secret:
            print("Go lower.")
        else:
            won = True
    if won:
        print("Spot on, in %d." % count)
    else:
        print("It was %d." % secret)
    again = input("Play again? ")
print("See you.")
`

func checkSource(t *testing.T, rules, source string) *check.Report {
	t.Helper()
	return mark(t, rules, compilePython(t, source).machine())
}

// huntWith makes changes to the model, given as pairs of old and new text.
func huntWith(changes ...string) string {
	return strings.NewReplacer(changes...).Replace(`tops = {"easy": 10, "medium": 50, "hard": 10000}` + "\n" + huntModel)
}

func TestAVerdictRestsOnWhatWasSeen(t *testing.T) {
	slow(t)
	const words = `"easy": 10, "medium": 50, "hard": 10000`
	for name, test := range map[string]struct{ source, verdicts, says string }{
		"the model":        {huntWith(), "", "Assignment: Number Hunt"},
		"ignores levels":   {huntWith("randint(1, top)", "randint(1, 10)"), "levels", "the secret was never above 10"},
		"ignores the last": {huntWith("randint(1, top)", "randint(1, min(top, 50))"), "levels", "never above 50"},
		"has no limit":     {huntWith("count < tries and ", ""), "tries -lost -levels", "the round went on after that"},
		"wants Easy": {
			huntWith(words, `"Easy": 10, "Medium": 50, "Hard": 10000`), "text",
			`should accept "easy", "medium" and "hard" here. It was played with "Easy", "Medium" and "Hard"`,
		},
		"wants numbers": {huntWith(words, `"1": 10, "2": 50, "3": 10000`), "text", `played with "1", "2" and "3"`},
		"wants y":       {huntWith(`"yes"`, `"y"`), "text", `should accept "yes" here. It was played with "y"`},
		"stops only at N": {
			huntWith(`again == "yes"`, `again != "N"`), "text", `should accept "no" here. It was played with "N"`,
		},
		"never asks again": {huntWith(`input("Play again? ")`, `"no"`), "play-again", "Expected: Play again?"},
		"takes any level": {
			huntWith("level not in tops", "False", "tops[level]", "tops.get(level, 10)"), "bad-answer",
			"Expected: I don't know that level.",
		},
		"redraws": {
			huntWith("        count += 1", "        count += 1\n        secret = randint(1, top)"), "", "No whole number is both",
		},
		"keeps the count": {huntWith("    count = 0 # again\n", ""), "play-again", "Expected: Guess #1:"},
		"skips the last reply": {
			huntWith("        if guess < secret:", "        if count == tries and guess != secret:\n            pass\n        elif guess < secret:"),
			"text", "> (a line is missing here)",
		},
		"is never called": {`print("Hunt!")`, "", "ended before it read any answer"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := checkSource(t, hunt, test.source)
			isRight := verdicts(report) == test.verdicts || test.verdicts == "" && len(report.With(check.Failed)) == 1
			if !isRight || report.Passed != (name == "the model") || !strings.Contains(oneLine(report.Text()), test.says) {
				t.Errorf("want %q, and %q:\n%s", test.verdicts, test.says, report.Text())
			}
		})
	}
}

func TestSmallGamesGetTheRightVerdicts(t *testing.T) {
	const replies = "too_low = \"low\\n\"\ntoo_high = \"high\\n\"\ncorrect = \"won\\n\"\n"
	const finder = `low = int(input("From: "))
high = int(input("To: "))
tries = 1
while 1 << tries < high - low + %s:
    tries += 1
while True:
    guess = (low + high) // 2
    answer = input("%%d? " %% guess)
    tries -= 1
    if answer == "%s":
        print("found")
        break
    low, high = (guess + 1, high) if answer == "%s" else (low, guess - 1)
    if tries == 0:
        print("gave up")
        break
`
	const finderRules = "guesser = 'computer'\ntries = 'halving'\n[text]\nask_min = 'From: '\nask_max = 'To: '\n" +
		"computer_guess = '{guess}'\nask_reply = '? '\ncorrect = \"found\\n\"\nlost = \"gave up\\n\"\n"
	for name, test := range map[string]struct{ rules, source, verdicts, says string }{
		"a finder": {finderRules, fmt.Sprintf(finder, "2", "c", "l"), "", ""},
		"a finder that is one short": {
			finderRules, fmt.Sprintf(finder, "1", "c", "l"), "tries -computer-guesses", "ended after 1",
		},
		"a finder that wants C and L": {finderRules, fmt.Sprintf(finder, "2", "C", "L"), "text", `played with "L", "H" and "C"`},
		"a finder that never tries 1": {
			assignmentNamed(t, "finder").Show(),
			strings.Replace(readTestFile(t, "testdata/models/finder.py"), "low = 1", "low = 2", 1),
			"computer-guesses", "never found 1",
		},
		"one guess": {
			"max = 10\ntries = 1\n[text]\nask_guess = '? '\nwrong = \"You said {guess}\\n\"\n" +
				"correct = \"You said {guess}\\nMine {secret}, off by 0\\n\"\nlost = \"Mine {secret}, off by {distance}\\n\"\n",
			"s = randint(1, 10)\ng = int(input('? '))\nprint('You said %d\\nMine %d, off by %d' % (g, s, abs(s - g)))", "", "",
		},
		"wins and loses": {
			"max = 6\ntries = 3\n[text]\nask_guess = '? '\n" + replies +
				"lost = \"The end.\\n\"\n[marking]\nextra_lines = true\n",
			"s = randint(1, 6)\nfor n in (1, 2, 3):\n g = int(input('? '))\n print('won' if g == s else 'low' if g < s else 'high')\n" +
				" if g == s: break\nif n == 3: print('Out of tries.')", "text tries", "the round was lost as well",
		},
		"is silent above the range": {
			"[text]\nask_max = 'Top: '\nask_guess = '? '\nbad_answer = ''\nbelow_range = ''\n" + replies,
			"top = int(input('Top: '))\ns = randint(1, top)\ng = 0\nwhile g != s:\n text = input('? ')\n if not text.isdigit(): continue\n" +
				" g = int(text)\n if 1 <= g and g <= top: print('won' if g == s else 'low' if g < s else 'high')",
			"outside-range", "without saying anything",
		},
		"too few tries, and no line for a loss": {
			"max = 10\ntries = 20\n[text]\nask_first_guess = '? '\nask_guess = 'no, again? '\nwrong = ''\ncorrect = \"won\\n\"\n",
			"s = randint(1, 10)\nfor n in range(5):\n if int(input('no, again? ' if n else '? ')) == s:\n  print('won')\n  break",
			"tries", "The limit is 20 tries, but the round ended after 5.",
		},
		"goes on after a win": {
			"max = 6\n[text]\nask_guess = 'Guess: '\n" + replies,
			"s = randint(1, 6)\nwhile True:\n g = int(input('Guess: '))\n print('won' if g == s else 'low' if g < s else 'high')",
			"exit", "Your game goes on when the round is over",
		},
		"starts again at any key": {
			"max = 6\n[text]\nask_guess = 'Guess: '\n" + replies + "[marking]\nextra_lines = true\n",
			"s = randint(1, 6)\nwhile True:\n g = int(input('Guess: '))\n print('won' if g == s else 'low' if g < s else 'high')\n" +
				" if g == s and input('Type exit: ') == 'exit': break",
			"exit", "The game was over, but the program did not exit.",
		},
		"asks between guesses": {
			"max = 6\n[text]\nask_guess = 'Guess: '\n" + replies,
			"s = randint(1, 6)\nwhile True:\n g = int(input('Guess: '))\n print('won' if g == s else 'low' if g < s else 'high')\n" +
				" if g == s or input('Go on? ') != 'y': break",
			"no-score", "no fault of yours",
		},
		"gives its first guess no hint": {
			"max = 6\n[text]\nask_guess = 'Guess: '\n" + replies,
			"s = randint(1, 6)\ng = int(input('Pick one: '))\nprint('Thinking')\nwhile g != s:\n g = int(input('Once more: '))\n" +
				" if g != s: print('Aim up' if g < s else 'Aim down')\nprint('Bravo')",
			"no-score", "> Pick one:",
		},
		"is a calculator's menu": {
			"max = 9\n[text]\nask_guess = 'Guess: '\n" + replies,
			"g = 0\nwhile g != 5:\n g = int(input('Option? '))\n" +
				" print({1: 'Sum', 2: 'Product', 3: 'Power', 4: 'Root', 5: 'Bye'}.get(g, 'No such option'))",
			"no-score", "no fault of yours",
		},
		"has a numbered menu": {
			"max = 6\n[text]\nask_guess = 'Guess: '\n" + replies,
			"s = randint(1, 6) if input('1: alone, 2: with a friend? ') == '1' else 0\ng = -1\nwhile g != s:\n g = int(input('Guess: '))\n" +
				" print('won' if g == s else 'low' if g < s else 'high')",
			"prompts text", "a question that the assignment does not have",
		},
		"words its prompt, and has no welcome": {
			"max = 6\n[text]\nwelcome = \"Guess my number\\n\"\nask_guess = 'Try: '\n" + replies,
			"s = randint(1, 6)\ng = 0\nwhile g != s:\n g = int(input('Guess the number: '))\n" +
				" print('won' if g == s else 'low' if g < s else 'high')",
			"text", "> Guess the number: Expected: Try:",
		},
		"leaves out the secret": {
			"max = 6\n[text]\nask_guess = '? '\n" + strings.Replace(replies, "won", "won, it was {secret}", 1),
			"s = randint(1, 6)\ng = 0\nwhile g != s:\n g = int(input('? '))\n print('won' if g == s else 'low' if g < s else 'high')",
			"text result", "This line should show the secret, but that is missing.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if report := checkSource(t, test.rules, test.source); verdicts(report) != test.verdicts ||
				!strings.Contains(oneLine(report.Text()), test.says) {
				t.Errorf("want %q, and %q:\n%s", test.verdicts, test.says, report.Text())
			}
		})
	}
}

// slowed returns a machine on which each run of the program costs some time.
func slowed(t *testing.T, source string, eachRun time.Duration) *processtest.Machine {
	machine := compilePython(t, source).machine()
	machine.EachRun = eachRun
	return machine
}

func TestAWrongLevelNeverPassesForLackOfTime(t *testing.T) {
	slow(t)
	for eachRun := time.Second; eachRun < 4*time.Second; eachRun += time.Second / 4 {
		report := mark(t, hunt, slowed(t, huntWith(`"hard": 10000`, `"hard": 9`), eachRun))
		if report.Error == "" && !slices.Contains(strings.Fields(verdicts(report)), "levels") {
			t.Errorf("at %v a run, a wrong level passes:\n%s", eachRun, report.Text())
		}
	}
}

func TestASlowStarterThatNeverPicksTheLargestFails(t *testing.T) {
	rules, model := assignmentNamed(t, "updown"), readTestFile(t, "testdata/models/updown.py")
	for source, want := range map[string]string{model: "", strings.Replace(model, "1, 100", "1, 99", 1): "both-ends"} {
		machine := slowed(t, source, time.Second/4)
		report := check.Run(check.Config{Assignment: rules.Assignment, Machine: machine, Timeout: 5 * time.Second})
		if verdicts(report) != want {
			t.Errorf("want %q:\n%s", want, report.Text())
		}
	}
}

func TestAReplyThatIsBothAHintAndAWinGetsNoScore(t *testing.T) {
	offersAgain := strings.Replace(readTestFile(t, "testdata/models/totals.py"), "guess < secret", "guess <= secret", 1)
	exits := strings.Replace(readTestFile(t, "testdata/models/fifty.py"), `print("That`, `print("Too small.\nThat`, 1)
	for name, source := range map[string]string{"totals": offersAgain, "fifty": exits} {
		report := checkPython(assignmentNamed(t, name), compilePython(t, source))
		if verdicts(report) != "no-score" || report.Unplaced == "" {
			t.Error(report.Text())
		}
	}
}

func TestAFailureIsDrawnAsTheStudentSeesIt(t *testing.T) {
	a := &game.Assignment{Title: "Ten", Range: game.Span{Min: 1, Max: 10}, Text: game.Text{
		game.AskGuess: "Guess: ", game.SayTooLow: "Go higher.\n", game.SayTooHigh: "Go lower.\n", game.SayCorrect: "Yes.\n",
	}}
	const source = "s = randint(1, 10)\ng = 0\nwhile g != s:\n g = int(input('Guess: '))\n print('Yes.' if g == s else %q if g < s else 'Go lower.')"
	for reply, want := range map[string]string{
		"Go hihger.": "> Go hihger.\n  Expected:\n  Go higher.\n       ^\n  This line differs from the assignment's.",
		"Go  higher.": "> Go··higher.⏎\n  Expected:\n  Go·higher.⏎\n     ^\n  This line differs from the assignment's. Here · is a space, → a tab, and\n" +
			"  ⏎ the end of a line.",
	} {
		report := checkSource(t, assignment.Write(a), fmt.Sprintf(source, reply))
		if detail := report.With(check.Failed)[0].Detail; !regexp.MustCompile(`^  Guess: \d\n`).MatchString(detail) ||
			!strings.HasSuffix(detail, want) || strings.Count(detail, "Guess") != 1 {
			t.Errorf("want the shortest game, and %q:\n%s", want, detail)
		}
		const end = "Assignment: Ten\nMend this first: "
		text := report.Text()
		if !strings.Contains(text, end) || !strings.HasSuffix(text, "\nScore: 9.5 of 10\n6 passed, 1 failed\n") {
			t.Error(report.Text())
		}
	}
}

func TestALongGameIsFolded(t *testing.T) {
	source := huntWith("tries = 5 if", "tries = 31 if", "(top, tries)", "(top, min(tries, 30))")
	report := checkSource(t, strings.Replace(hunt, "tries = 5", "tries = 30", 1), source)
	detail := report.With(check.Failed)[0].Detail
	if !strings.Contains(detail, "lines left out)\n") || strings.Count(detail, "\n") > 16 {
		t.Error(detail)
	}
}
