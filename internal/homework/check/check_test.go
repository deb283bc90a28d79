package check_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/homework/process/processtest"
)

const six = `max = 20
tries = 6
[text]
ask_name = "Who? "
start = "{name}, find my number from {min} to {max}.\n"
ask_guess = "Guess {next} of {tries}: "
bad_answer = "Digits only.\n"
out_of_range = "Stay inside.\n"
too_low = "Go higher.\n"
too_high = "Go lower.\n"
correct = "{secret} it is, in {count}.\n"
lost = "Out of tries. It was {secret}.\n"
again = "Again? "
goodbye = "Bye.\n"
`

// A student is a solution to six, written by hand, with the faults that it names.
type student struct {
	*processtest.Terminal
	faults []string
	count  int
}

func (s *student) has(fault string) bool { return slices.Contains(s.faults, fault) }

// pick returns wrong if the student has the fault.
func pick[T any](s *student, fault string, wrong, right T) T {
	if s.has(fault) {
		return wrong
	}
	return right
}

func (s *student) main() {
	s.Print(pick(s, "banner", "*** GUESS ***\n", ""))
	name, _ := pick(s, "one-word-name", s.Ask, s.AskLine)("Who? ")
	s.DropLine()
	random := pick(s, "clock", rand.New(rand.NewPCG(uint64(s.Second), 1)),
		pick(s, "unseeded", rand.New(rand.NewPCG(2, 1)), s.Random))
	var secret int
	for again := "y"; again == "y" || s.has("ignores-no"); again, _ = s.Ask(pick(s, "french", "Encore ? ", "Again? ")) {
		if secret == 0 || !s.has("same-secret") {
			secret = pick(s, "from-zero", 0, 1) + random.IntN(pick(s, "never-max", 19, pick(s, "one-over", 21, 20)))
		}
		s.count = pick(s, "count-kept", s.count, 0)
		s.Print(name + pick(s, "spaces", " ,find my number\nfrom 1 to 20 .\n", ", find my number from 1 to 20.\n"))
		s.round(secret)
	}
	s.Print("Bye.\n")
}

func (s *student) round(secret int) {
	for limit := pick(s, "five", 5, pick(s, "seven", 7, 6)); s.count < limit; {
		prompt := fmt.Sprintf(pick(s, "french", "Essai %d sur 6 : ", "Guess %d of 6: "), s.count+
			pick(s, "counts-from-zero", 0, 1))
		word, err := s.Ask(pick(s, "late-prompt", "", prompt))
		s.Print(pick(s, "late-prompt", prompt, ""))
		guess, notNumber := strconv.Atoi(word)
		switch {
		case err != nil || notNumber != nil && s.has("word-crashes"):
			s.Become(process.Flooding)
		case notNumber != nil:
			s.Print("Digits only.\n")
			s.count += pick(s, "word-counts", 1, 0)
			continue
		case (guess < 1 || guess > pick(s, "refuses-max", 19, 20)) && !s.has("no-range-check"):
			s.Print("Stay inside.\n")
			continue
		}
		s.count++
		if guess == secret && (s.count < limit || !s.has("last-loses")) {
			s.Print(fmt.Sprintf(pick(s, "french", "Bravo ! Coups : %[2]d. Nombre : %[1]d\n",
				"%d it is, in %d.\n"), secret, s.count+pick(s, "count", 1, 0)))
			if s.count < limit || !s.has("wins-and-loses") {
				return
			}
		} else if (guess < secret) != s.has("swapped") {
			s.Print(pick(s, "french", "C'est plus.\n", pick(s, "typo", "Go hihger.\n", "Go higher.\n")))
		} else {
			s.Print(pick(s, "french", "C'est moins.\n", pick(s, "typo", "Go lowr.\n", "Go lower.\n")))
		}
	}
	if !s.has("silent-loss") {
		s.Print(fmt.Sprintf(pick(s, "french", "Perdu : %d !\n", "Out of tries. It was %d.\n"), secret+
			pick(s, "false-secret", 1, 0)))
	}
}

func machineFor(faults string) *processtest.Machine {
	return &processtest.Machine{Main: func(t *processtest.Terminal) {
		(&student{Terminal: t, faults: strings.Fields(faults)}).main()
	}}
}

func mark(t *testing.T, file string, machine process.Machine) *check.Report {
	t.Helper()
	parsed, err := assignment.Parse("a.toml", []byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return check.Run(check.Config{Assignment: parsed.Assignment, Marking: parsed.Marking, Machine: machine, Timeout: time.Second})
}

// verdicts names the checks that did not pass: failed ones bare, undecided ones with ? and skipped ones with -.
func verdicts(r *check.Report) string {
	var names []string
	if r.Error != "" {
		names = append(names, "no-score")
	}
	for _, c := range r.Checks {
		if sign, shown := map[check.Status]string{check.Failed: "", check.Undecided: "?", check.Skipped: "-"}[c.Status]; shown {
			names = append(names, sign+string(c.Name))
		}
	}
	return strings.Join(names, " ")
}

// oneLine undoes the wrapping of a paragraph.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestEachFaultCostsItsOwnCheckInAnyLanguage(t *testing.T) {
	for faults, want := range map[string]string{
		"": "", "clock": "", "banner": "text", "typo": "text", "spaces": "text", "swapped": "replies", "late-prompt": "no-score",
		"count": "result", "counts-from-zero": "numbers", "one-word-name": "name",
		"false-secret": "lost", "silent-loss": "lost",
		"unseeded": "secret-varies -both-ends", "never-max": "both-ends", "same-secret": "play-again", "count-kept": "play-again",
		"five": "tries", "seven": "tries", "last-loses": "tries", "wins-and-loses": "tries",
		"word-counts": "bad-answer", "word-crashes": "bad-answer", "no-range-check": "outside-range",
		"ignores-no": "exit", "french ignores-no": "text exit",
		"swapped count five": "replies result tries",
		"french":             "text", "french count": "text result",
		"french never-max": "text both-ends", "french false-secret": "text lost",
		"french five": "text tries", "french seven": "text tries",
		"french last-loses": "text tries", "french same-secret": "text play-again",
	} {
		t.Run(faults, func(t *testing.T) {
			t.Parallel()
			if report := mark(t, six, machineFor(faults)); verdicts(report) != want {
				t.Errorf("want %q:\n%s", want, report.Text())
			}
		})
	}
}

// With a line for guesses outside the range, a secret out there cannot even be found.
func TestASecretOrARefusalOffByOneIsCaught(t *testing.T) {
	for faults, want := range map[string]string{
		"from-zero": "both-ends", "one-over": "both-ends", "refuses-max": "outside-range",
	} {
		if report := mark(t, six, machineFor(faults)); verdicts(report) != want {
			t.Errorf("%s: want %q:\n%s", faults, want, report.Text())
		}
	}
}

// One of 20 numbers is missed in 206 changes of the secret less than 15 times in a million, and in 205 more often.
func TestAnEndIsCalledMissingOnlyOnceChanceCannotExplainIt(t *testing.T) {
	text := mark(t, six, machineFor("never-max")).Text()
	_, claim, _ := strings.Cut(oneLine(text), "(-1) In ")
	var rounds int
	if _, err := fmt.Sscanf(claim, "%d rounds, the secret was never the largest", &rounds); err != nil || rounds < 206 {
		t.Errorf("%d rounds, %v:\n%s", rounds, err, text)
	}
}

func TestEachDifferentLineIsShownOnce(t *testing.T) {
	detail := mark(t, six, machineFor("banner typo")).With(check.Failed)[0].Detail
	for _, line := range []string{"> *** GUESS ***", "> Go hihger.", "> Go lowr."} {
		if strings.Count(detail, line) != 1 {
			t.Errorf("%s:\n%s", line, detail)
		}
	}
}

func TestMarkingSetsLeniencyAndPoints(t *testing.T) {
	const marking = "[marking]\nspacing = 'any'\nextra_lines = true\n[marking.points]\nreplies = 4\nresult = 0.5\ntries = 0\n"
	for faults, want := range map[string]float64{
		"banner": 16.5, "spaces": 16.5, "five": 16.5, "count": 16, "swapped": 12.5, "typo": 15.5,
	} {
		report := mark(t, six+marking, machineFor(faults))
		if report.Score != want || report.MaxScore != 16.5 || report.Passed != (want == 16.5) {
			t.Errorf("%s: want %v:\n%s", faults, want, report.Text())
		}
		for format, score := range map[check.Format]string{
			"text": "Score: %v of 16.5", "json": "\n  \"score\": %v\n",
			"gradescope": "{\n  \"score\": %v,", "junit": `name="score" value="%v"`,
		} {
			if text, _ := report.In(format); !strings.Contains(text, fmt.Sprintf(score, want)) {
				t.Errorf("%s lacks the score:\n%s", format, text)
			}
		}
	}
}

// rewritten plays a built-in game with some of its lines replaced.
func rewritten(rules game.Rules, text game.Text) *processtest.Machine {
	a := *rules.Assignment()
	a.Text = maps.Clone(a.Text)
	maps.Copy(a.Text, text)
	return processtest.Playing(&a)
}

func TestWordsAndNumbersAreJudgedApart(t *testing.T) {
	for want, texts := range map[string][]game.Text{
		"text": {
			{game.SayTooLow: "Your guess is lower than my number\n", game.SayTooHigh: "Your guess is higher than my number\n"},
			{game.SayTooLow: "Your number is too smal. Try again!\n"},
			{game.SayCorrect: "Yes! {secret} it is. Attempts: {count}\n"},
			{game.AskGuess: "> ", game.AskMin: "> ", game.AskMax: "> ", game.SayTooLow: "<\n", game.SayTooHigh: ">>\n"},
		},
		"text result":  {{game.SayCorrect: "Correct! It took you {next} tries.\n"}, {game.SayCorrect: "Correct!\n"}},
		"text ?result": {{game.SayCorrect: "Correct! It took you {count} tries.\n"}},
		"result":       {{game.SayCorrect: "You've done it! You guessed the number {secret}.0 in {count} guesses!\n"}},
	} {
		for _, text := range texts {
			if report := mark(t, assignment.BuiltIn(game.Range).Show(), rewritten(game.Range, text)); verdicts(report) != want {
				t.Errorf("%v: want %q:\n%s", text, want, report.Text())
			}
		}
	}
}

func TestQuestionsInTheWrongOrderAreAnsweredAllTheSame(t *testing.T) {
	swapped := *game.Range.Assignment()
	swapped.Order = []game.Line{game.AskMax, game.AskMin}
	if report := mark(t, assignment.BuiltIn(game.Range).Show(), processtest.Playing(&swapped)); verdicts(report) != "prompts" {
		t.Error(report.Text())
	}
}

func TestAnotherGameGetsNoScore(t *testing.T) {
	textbook := &game.Assignment{Range: game.Span{Min: 1, Max: 100}, Text: game.Text{
		game.AskGuess: "Number? ", game.SayTooLow: "Up.\n",
		game.SayTooHigh: "Down.\n", game.SayCorrect: "Yes.\n",
	}}
	for _, rules := range game.BuiltIn() {
		report := mark(t, assignment.BuiltIn(rules).Show(), processtest.Playing(textbook))
		if !report.OtherAssignment || verdicts(report) != "no-score" {
			t.Errorf("%s:\n%s", rules, report.Text())
		}
	}
}

func TestAClockThatCannotBeShiftedCostsNothingAndLittleTime(t *testing.T) {
	fixed := &game.Assignment{
		Range: game.Span{Min: 1, Max: 100},
		Text:  game.Text{game.AskGuess: "? ", game.SayTooLow: "Up.\n", game.SayTooHigh: "Down.\n", game.SayCorrect: "Yes.\n"},
	}
	for canShift, want := range map[bool]string{true: "both-ends", false: "?both-ends"} {
		machine := &processtest.Machine{Faketime: canShift, Main: func(t *processtest.Terminal) {
			secret := 1 + rand.New(rand.NewPCG(uint64(t.Second), 1)).Int64N(99)
			_ = game.Game{Assignment: fixed, Console: t, Secrets: game.NewSecrets(t.Random, secret)}.Play()
		}}
		report := mark(t, assignment.Write(fixed), machine)
		if verdicts(report) != want || report.Passed == canShift ||
			machine.Slept() > 7*time.Second || canShift && machine.Slept() > 0 {
			t.Errorf("slept %v:\n%s", machine.Slept(), report.Text())
		}
	}
}

// Like cin >> choice, this menu takes anything but p and q for the computer's turn, so a repeated guess brings another win.
func TestARewordedMenuThatTakesAnyAnswerFailsOnlyText(t *testing.T) {
	machine := &processtest.Machine{Main: func(t *processtest.Terminal) {
		for choice, _ := t.Ask("Menu ?\n"); choice != "q"; choice, _ = t.Ask("Autre menu ?\n") {
			round := game.Classic.Assignment().NewRound(game.Span{Min: 1, Max: 100}, 1+t.Random.Int64N(100))
			for reply := game.TooLow; reply != game.Correct; {
				guess := round.Known.Next()
				if choice == "p" {
					word, err := t.Ask("Nombre ?\n")
					guess, _ = strconv.ParseInt(word, 10, 64)
					if err != nil {
						return
					}
				} else {
					t.Print(fmt.Sprintf("Je propose %d.\n", guess))
				}
				reply = round.Guess(guess).Reply
				t.Print(map[game.Reply]string{
					game.TooLow: "Plus.\n", game.TooHigh: "Moins.\n", game.Correct: fmt.Sprintf("Gagné, %d.\n", guess),
				}[reply])
			}
		}
	}}
	if report := mark(t, assignment.BuiltIn(game.Classic).Show(), machine); verdicts(report) != "text" {
		t.Error(report.Text())
	}
}

func TestAskingAgainForEqualEndsFailsThatCheckInAnyLanguage(t *testing.T) {
	const file = "[text]\nask_min = 'From? '\nask_max = 'Up to? '\nask_guess = 'Guess? '\ntoo_low = \"Higher.\\n\"\ntoo_high = \"Lower.\\n\"\ncorrect = \"Yes.\\n\"\n"
	for want, prompts := range map[string][3]string{
		"equal-ends":      {"From? ", "Up to? ", "Guess? "},
		"text equal-ends": {"Début ? ", "Dernier ? ", "Nombre ? "},
	} {
		machine := &processtest.Machine{Main: func(t *processtest.Terminal) {
			ask := func(prompt string) int64 {
				word, _ := t.Ask(prompt)
				number, err := strconv.ParseInt(word, 10, 64)
				if err != nil {
					t.Become(process.Flooding)
				}
				return number
			}
			var from, to int64
			for from >= to {
				from, to = ask(prompts[0]), ask(prompts[1])
			}
			secret := from + t.Random.Int64N(to-from+1)
			for guess := ask(prompts[2]); guess != secret; guess = ask(prompts[2]) {
				t.Print(map[bool]string{true: "Higher.\n", false: "Lower.\n"}[guess < secret])
			}
			t.Print("Yes.\n")
		}}
		if report := mark(t, file, machine); verdicts(report) != want {
			t.Errorf("want %q:\n%s", want, report.Text())
		}
	}
}

// classicComputer plays classic with a computer that may waste its first guess.
func classicComputer(wastes bool) *processtest.Machine {
	text := game.Classic.Assignment().Text
	return &processtest.Machine{Main: func(t *processtest.Terminal) {
		for choice, _ := t.Ask(text[game.FirstMenu]); choice == "p" || choice == "c"; choice, _ = t.Ask(text[game.AskAgain]) {
			round := game.Classic.Assignment().NewRound(game.Span{Min: 1, Max: 100}, 1+t.Random.Int64N(100))
			if choice == "p" {
				_ = game.Game{Rules: game.Classic, Console: t}.PlayRound(round) // it ends early only with its input
				continue
			}
			var turns []game.Turn
			if wastes && round.Secret > 1 {
				turns = append(turns, round.Guess(1))
			}
			for _, turn := range append(turns, round.Halve()...) {
				t.Print(fmt.Sprintf("The computer's guess is %d.\n%s", turn.Guess, turn.Text()))
			}
		}
		t.Print(text[game.Goodbye])
	}}
}

func TestTheComputerMayTakeSevenGuessesAndNotEight(t *testing.T) {
	for wastes, want := range map[bool]string{false: "", true: "computer-guesses"} {
		if report := mark(t, assignment.BuiltIn(game.Classic).Show(), classicComputer(wastes)); verdicts(report) != want {
			t.Errorf("want %q:\n%s", want, report.Text())
		}
	}
}
