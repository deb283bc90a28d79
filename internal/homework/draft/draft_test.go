package draft

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/homework/process/processtest"
)

func draftOf(t *testing.T, a *game.Assignment, machine process.Machine) Draft {
	t.Helper()
	config := Config{
		Machine: machine, Timeout: time.Second, Questions: a.Questions(),
		Range: a.Range, Yes: a.Yes, No: a.No, Progress: func(string) {},
	}
	if a.Has(game.AskName) {
		config.Questions = append([]game.Line{game.AskName}, config.Questions...)
	}
	made, err := Make(config)
	if err != nil {
		t.Fatalf("%v\n%s", err, assignment.Write(a))
	}
	return made
}

// A fumbler is a player who answers at random, with words, numbers and yes. The same seed gives the same answers.
type fumbler struct {
	random  *rand.Rand
	answers []string
	screen  strings.Builder
	left    int
}

func (f *fumbler) Print(text string) { f.screen.WriteString(text) }
func (f *fumbler) DropLine()         {}
func (f *fumbler) WaitForKey()       {}

func (f *fumbler) Ask(prompt string) (string, error) {
	f.left--
	if f.left < 0 {
		return "", io.EOF
	}
	answer := f.answers[f.random.IntN(len(f.answers))]
	f.Print(prompt + "«" + answer + "»")
	return answer, nil
}

func fumble(a *game.Assignment, seed uint64) string {
	yes, no := a.Answers()
	f := &fumbler{random: rand.New(rand.NewPCG(seed, 0)), answers: []string{yes, yes, yes, no, "word"}, left: 300}
	for n := a.Range.Min - 1; n <= a.Range.Max+1; n++ {
		f.answers = append(f.answers, fmt.Sprint(n))
	}
	err := game.Game{Assignment: a, Console: f, Secrets: game.NewSecrets(rand.NewPCG(seed, 1))}.Play()
	return fmt.Sprint(f.screen.String(), err)
}

// checksOfRules leaves out the checks of placeholders, since no play can tell one whose value is fixed from plain text.
func checksOfRules(a *game.Assignment) (names []rubric.Name) {
	for _, item := range rubric.For(a, rubric.Marking{}).Items {
		if !slices.Contains([]rubric.Name{rubric.Promise, rubric.Numbers, rubric.Result, rubric.Totals}, item.Name) {
			names = append(names, item.Name)
		}
	}
	return names
}

func TestTheDraftOfOurOwnGamePlaysLikeTheOriginal(t *testing.T) {
	for seed := range processtest.Seeds(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 0))
			a := processtest.RandomAssignment(random, processtest.Plain, learnable)
			for _, line := range []game.Line{game.BelowRange, game.AboveRange} {
				if random.IntN(4) == 0 && !a.Has(game.OutOfRange) {
					a.Text[line] = "No, " + string(line) + ".\n"
				}
			}
			if random.IntN(3) == 0 && len(a.Questions()) > 0 {
				a.Text[game.BadSetting] = "Not that.\n"
			}
			made := draftOf(t, a, processtest.Playing(a))
			file, err := assignment.Parse("draft.toml", []byte(made.File))
			if err != nil || !made.Report.Passed {
				t.Fatalf("%v\n%s\nbecame\n%s", err, assignment.Write(a), made.File)
			}
			if got, want := checksOfRules(file.Assignment), checksOfRules(a); !slices.Equal(got, want) {
				t.Errorf("%s\nbecame\n%s\nwhich has the checks %v, not %v", assignment.Write(a), made.File, got, want)
			}
			for game := range uint64(60) {
				if got, want := fumble(file.Assignment, game), fumble(a, game); got != want {
					t.Fatalf("%s\nbecame\n%s\nwhich plays\n%.300s\nnot\n%.300s", assignment.Write(a), made.File, got, want)
				}
			}
		})
	}
}

func TestWhatCannotBeExplainedIsAComment(t *testing.T) {
	a := &game.Assignment{
		Range: game.Span{Min: 1, Max: 20},
		Text: game.Text{
			game.AskGuess: "Guess: ", game.SayTooLow: "Up.\n", game.SayTooHigh: "Down.\n", game.SayCorrect: "Yes.\n",
		},
	}
	made := draftOf(t, a, &processtest.Machine{Main: func(terminal *processtest.Terminal) {
		processtest.Playing(a).Main(terminal)
		terminal.Print(fmt.Sprintf("Score: %d\n", 1000+terminal.Random.IntN(1000)))
	}})
	if made.Report.Passed || !strings.HasPrefix(made.File, "# ") ||
		!strings.Contains(made.File, "# correct does not say all that the program prints") {
		t.Error(made.File)
	}
}

// An adapter is a terminal whose Ask a test replaces.
type adapter struct {
	*processtest.Terminal
	ask func(prompt string) (string, error)
}

func (a adapter) Ask(prompt string) (string, error) { return a.ask(prompt) }

func playingWith(a *game.Assignment, ask func(*processtest.Terminal, string) (string, error)) *processtest.Machine {
	return &processtest.Machine{Main: func(t *processtest.Terminal) {
		console := adapter{t, func(prompt string) (string, error) { return ask(t, prompt) }}
		_ = game.Game{
			Assignment: a, Console: console, Secrets: game.NewSecrets(t.Random),
		}.Play() // it ends early only with its input
	}}
}

func TestAQuestionStaysWholeIfTheProgramTakesAWordForAnAnswer(t *testing.T) {
	a := &game.Assignment{Range: game.Span{
		Min: 1, Max: 100,
	}, Order: []game.Line{game.AskMin, game.AskMax}, Yes: "y", No: "n", Text: game.Text{
		game.Welcome: "Hello.\n", game.AskMin: "First number: ", game.AskMax: "Last number: ", game.AskGuess: "Guess: ",
		game.SayTooLow: "Up.\n", game.SayTooHigh: "Down.\n", game.SayCorrect: "Yes.\n", game.AskAgain: "Another: ",
	}}
	made := draftOf(t, a, playingWith(a, func(t *processtest.Terminal, prompt string) (string, error) {
		word, err := t.Ask(prompt)
		if _, notNumber := strconv.Atoi(word); notNumber != nil && prompt == a.Text[game.AskMin] {
			return "0", err // as atoi does
		} else if word != "n" && prompt == a.Text[game.AskAgain] {
			return "y", err
		}
		return word, err
	}))
	file, err := assignment.Parse("draft.toml", []byte(made.File))
	if err != nil || !maps.Equal(file.Text, a.Text) {
		t.Error(err, made.File)
	}
}

func TestSpacingThatCheckForgivesIsOnlyAComment(t *testing.T) {
	a := &game.Assignment{Range: game.Span{Min: 1, Max: 20}, Yes: "y", No: "n", Text: game.Text{
		game.Start: "Find it.\n", game.AskGuess: "Guess: ", game.SayTooLow: "Up.\n",
		game.SayTooHigh: "Down.\n", game.SayCorrect: "Yes.\n", game.AskAgain: "Again? ",
	}}
	made := draftOf(t, a, playingWith(a, func(t *processtest.Terminal, prompt string) (string, error) {
		word, err := t.Ask(prompt)
		if word == "y" {
			t.Print("\n") // no line of a file comes only between rounds
		}
		return word, err
	}))
	if !made.Report.Passed || !strings.Contains(made.File, "# The program's spacing differs") {
		t.Error(made.File)
	}
}

func TestALuckyFirstGuessIsNotTheLimit(t *testing.T) {
	a := &game.Assignment{Range: game.Span{Min: 1, Max: 20}, Tries: 6, Text: game.Text{
		game.AskGuess: "Guess: ", game.SayTooLow: "Up.\n", game.SayTooHigh: "Down.\n", game.SayCorrect: "Yes.\n",
	}}
	runs := 0
	made := draftOf(t, a, &processtest.Machine{Main: func(terminal *processtest.Terminal) {
		var fixed []int64
		runs++
		if runs <= 3 { // long enough for the first search for a limit, which guesses 1
			fixed = []int64{1}
		}
		_ = game.Game{Assignment: a, Console: terminal, Secrets: game.NewSecrets(terminal.Random, fixed...)}.Play()
	}})
	if !strings.Contains(made.File, "tries = 6\n") {
		t.Error(made.File)
	}
}

func TestAFixedRangeAndLimitGetTheirPlaceholders(t *testing.T) {
	a := &game.Assignment{Range: game.Span{Min: 1, Max: 20}, Tries: 6, Close: 20, Text: game.Text{
		game.Start: "From {min} to {max}, in {tries}.\n", game.AskGuess: "Guess: ", game.SayCorrect: "Yes.\n",
		game.BadAnswer: "Eh?\n", game.SayTooLow: "Up.\n", game.SayTooHigh: "Down.\n",
		game.SayCloseLow: "Up a bit.\n", game.SayCloseHigh: "Down a bit.\n",
	}}
	if made := draftOf(t, a, processtest.Playing(a)); made.File != assignment.Write(a)+"\n[marking]\nworth = 10\n" {
		t.Error(made.File)
	}
}

func TestARefusalThatCostsATryIsLeftOut(t *testing.T) {
	made := draftOf(t, &game.Assignment{
		Range: game.Span{Min: 1, Max: 20},
	}, &processtest.Machine{Main: func(t *processtest.Terminal) {
		secret := 1 + t.Random.IntN(20)
		for count := 1; ; count++ {
			word, _ := t.Ask("Guess: ")
			guess, notNumber := strconv.Atoi(word)
			switch {
			case word == "" || guess == secret:
				t.Print(fmt.Sprintf("Yes, in %d.\n", count))
				return
			case notNumber != nil:
				t.Print("Eh?\n")
			default:
				t.Print(map[bool]string{true: "Up.\n", false: "Down.\n"}[guess < secret])
			}
		}
	}})
	if !made.Report.Passed || !strings.HasPrefix(made.File, `# bad_answer = "Eh?\n" is left out`) {
		t.Error(made.File)
	}
}

func TestAGameThatCannotBeLearnedIsShownAsItWasSeen(t *testing.T) {
	for name, want := range map[string]string{
		"finder": "Is it 50?", "levels": "Gentle or steep?", "once": "One guess, from 1 to 10:", "six": "add --ask name",
	} {
		source, _ := os.ReadFile("../../assignment/examples/" + name + ".toml")
		file, err := assignment.Parse(name, source)
		if err != nil {
			t.Fatal(err)
		}
		_, err = Make(Config{
			Machine: processtest.Playing(file.Assignment), Timeout: time.Second, Range: file.Range, Progress: func(string) {},
		})
		if cannot, _ := errors.AsType[CannotPlay](err); !strings.Contains(cannot.Advice, want) {
			t.Errorf("%s: %v\n%s", name, err, cannot.Advice)
		}
	}
}

func TestAPluralBecomesCorrectFirstAndTotalsAreFound(t *testing.T) {
	a := &game.Assignment{Range: game.Span{Min: 1, Max: 20}, Text: game.Text{
		game.AskGuess: "Guess: ", game.SayTooLow: "Up.\n", game.SayTooHigh: "Down.\n", game.AskAgain: "Again? ",
		game.SayCorrect: "In {count} {count:try|tries}.\n", game.Goodbye: "You won {wins} of {rounds} games.\n",
	}}
	file := draftOf(t, a, processtest.Playing(a)).File
	if !strings.Contains(file, `correct_first = "In 1 try.\n"`) || !strings.Contains(file, "You won {rounds} of {rounds} games") {
		t.Error(file)
	}
}

func TestTwoTriesAreTooFewToLearnFrom(t *testing.T) {
	a := &game.Assignment{Range: game.Span{Min: 1, Max: 20}, Tries: 2, Text: game.Text{
		game.AskGuess: "Guess: ", game.SayTooLow: "Up.\n", game.SayTooHigh: "Down.\n", game.SayCorrect: "Yes.\n",
	}}
	_, err := Make(Config{Machine: processtest.Playing(a), Timeout: time.Second, Range: a.Range, Progress: func(string) {}})
	if fmt.Sprint(err) != tooFewGuesses {
		t.Error(err)
	}
}

// offering plays from 1 to 20, with a limit if tries is not 0. After a round, any answer but yes ends it.
func offering(yes string, tries int, secret func(*processtest.Terminal) int) *processtest.Machine {
	return &processtest.Machine{Main: func(t *processtest.Terminal) {
		for answer := yes; answer == yes; answer, _ = t.Ask("Play again? ") {
			secret, guess := secret(t), 0
			for count := 0; guess != secret && (tries == 0 || count < tries); count++ {
				word, _ := t.Ask("Guess: ")
				n, err := strconv.Atoi(word)
				if err != nil {
					return
				}
				guess = n
				t.Print([]string{"Up.\n", "Got it.\n", "Down.\n"}[1+cmp.Compare(guess, secret)])
			}
		}
	}}
}

func TestTheUsualAnswersAreTriedAtAnOfferToPlayAgain(t *testing.T) {
	anySecret := func(t *processtest.Terminal) int { return 1 + t.Random.IntN(20) }
	for _, yes := range []string{"yes", "Y", "1"} {
		made := draftOf(t, &game.Assignment{Range: game.Span{Min: 1, Max: 20}}, offering(yes, 0, anySecret))
		file, err := assignment.Parse("draft.toml", []byte(made.File))
		if err != nil || !made.Report.Passed || file.Yes != yes || file.Text[game.AskAgain] != "Play again? " {
			t.Errorf("%v\n%s", err, made.File)
		}
	}
}

func TestNoOneLuckyRunChangesTheLimit(t *testing.T) {
	for _, tries := range []int{0, 7} {
		for luckyRun := 1; luckyRun <= 5; luckyRun++ {
			rounds := 0
			machine := offering("y", tries, func(t *processtest.Terminal) int {
				rounds++
				if rounds == luckyRun {
					return 1
				}
				return 1 + t.Random.IntN(20)
			})
			made := draftOf(t, &game.Assignment{Range: game.Span{Min: 1, Max: 20}}, machine)
			if file, err := assignment.Parse("draft.toml", []byte(made.File)); err != nil || file.Tries != tries {
				t.Errorf("with run %d lucky: %v\n%s", luckyRun, err, made.File)
			}
		}
	}
}

func TestTheAnswersComeFromThePromptAndAWrongRangeIsRefused(t *testing.T) {
	a := &game.Assignment{Range: game.Span{Min: 1, Max: 20}, Yes: "ja", No: "nein", Text: game.Text{
		game.AskGuess: "Guess: ", game.SayTooLow: "Up.\n", game.SayTooHigh: "Down.\n", game.SayCorrect: "Yes.\n",
		game.AskAgain: "Again? (ja/nein) ",
	}}
	if file := draftOf(t, &game.Assignment{Range: a.Range}, processtest.Playing(a)).File; !strings.Contains(file, `yes = "ja"`) {
		t.Error(file)
	}
	config := Config{Machine: processtest.Playing(a), Timeout: time.Second, Range: game.Span{Min: 1, Max: 100}}
	config.Progress = func(step string) {
		if step == "winning at once" {
			t.Error("it went on to the slow steps")
		}
	}
	if _, err := Make(config); !strings.HasSuffix(fmt.Sprint(err), "give it with --min and --max") {
		t.Error(err)
	}
}

func TestAGreetingBeforeTheFirstRoundIsALineOfItsOwn(t *testing.T) {
	a := &game.Assignment{Range: game.Span{Min: 1, Max: 20}, Yes: "y", No: "n", Text: game.Text{
		game.AskName: "Name? ", game.Greeting: "Hello, {name}.\n", game.Start: "Find it, {name}.\n", game.AskGuess: "Guess: ",
		game.SayTooLow: "Up.\n", game.SayTooHigh: "Down.\n", game.SayCorrect: "Yes.\n", game.AskAgain: "Again? ",
	}}
	made := draftOf(t, a, processtest.Playing(a))
	file, err := assignment.Parse("draft.toml", []byte(made.File))
	if err != nil || !made.Report.Passed || !maps.Equal(file.Text, a.Text) {
		t.Error(err, made.File)
	}
}

func TestAnExtraLineForOneSecretSuggestsExtraLines(t *testing.T) {
	a := &game.Assignment{Range: game.Span{Min: 1, Max: 10}, Text: game.Text{
		game.AskGuess: "Guess: ", game.SayTooLow: "Up.\n", game.SayTooHigh: "Down.\n", game.SayCorrect: "Yes.\n",
	}}
	made := draftOf(t, a, &processtest.Machine{Main: func(terminal *processtest.Terminal) {
		secret := 1 + terminal.Random.Int64N(10)
		_ = game.Game{Assignment: a, Console: terminal, Secrets: game.NewSecrets(terminal.Random, secret)}.Play()
		if secret == 7 {
			terminal.Print("Lucky seven!\n")
		}
	}})
	if !strings.Contains(made.File, "add extra_lines = true") {
		t.Error(made.File)
	}
}

func TestAReplyToARepeatedGuessIsAComment(t *testing.T) {
	a := &game.Assignment{Range: game.Span{Min: 1, Max: 20}, Text: game.Text{
		game.AskGuess: "Guess: ", game.SayTooLow: "Up.\n", game.SayTooHigh: "Down.\n", game.SayCorrect: "Yes.\n",
	}}
	made := draftOf(t, a, &processtest.Machine{Main: func(terminal *processtest.Terminal) {
		last := "none"
		playingWith(a, func(t *processtest.Terminal, prompt string) (word string, err error) {
			for word, err = t.Ask(prompt); word == last && err == nil; word, err = t.Ask(prompt) {
				t.Print("You have tried that.\n")
			}
			last = word
			return word, err
		}).Main(terminal)
	}})
	if !strings.HasPrefix(made.File, "# "+repeatedGuessNote) {
		t.Error(made.File)
	}
}
