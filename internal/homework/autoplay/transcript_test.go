package autoplay

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process/processtest"
)

// threeTries is the assignment that every transcript is read against.
func threeTries() *game.Assignment {
	return &game.Assignment{Range: game.Span{Min: 1, Max: 10}, Tries: 3, Text: game.Text{
		game.AskGuess: "Guess: ", game.SayTooLow: "Up.\n", game.SayTooHigh: "Down.\n",
		game.SayCorrect: "Yes.\n", game.SayLost: "It was {secret}.\n",
	}}
}

// replay runs a transcript as a program, and has the player type its guesses, which stand between « and ».
func replay(t *testing.T, a *game.Assignment, transcript string) *Game {
	parts := strings.FieldsFunc(transcript, func(r rune) bool { return r == '«' || r == '»' })
	machine := &processtest.Machine{Main: func(terminal *processtest.Terminal) {
		for i := 0; i < len(parts)-1; i += 2 {
			_, _ = terminal.Ask(parts[i]) // the test types what the transcript has
		}
		terminal.Print(parts[len(parts)-1])
		if strings.HasSuffix(transcript, "Guess: ") {
			_, _ = terminal.Ask("")
		}
	}}
	g, err := New(a, machine, time.Second).Play(AnyTime, func(g *Game) error {
		r, err := g.Round(a.Usual())
		for i := 1; i < len(parts) && err == nil; i += 2 {
			guess, _ := strconv.ParseInt(parts[i], 10, 64)
			err = r.Guess(guess)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestHowARoundIsRead(t *testing.T) {
	noHint := threeTries()
	noHint.NoHintOnLastTry = true
	for name, test := range map[string]struct {
		a          *game.Assignment
		transcript string
		outcome    Outcome
		possible   game.Span
	}{
		"a win":              {threeTries(), "Guess: «5»Up.\nGuess: «8»Yes.\n", Won, game.Span{Min: 8, Max: 8}},
		"a win in own words": {threeTries(), "Guess: «9»Up.\nGuess: «10»Hooray!\n", Won, game.Span{Min: 10, Max: 10}},
		"a loss": {
			threeTries(), "Guess: «5»Up.\nGuess: «8»Down.\nGuess: «6»Up.\nIt was 7.\n", Lost, game.Span{Min: 7, Max: 7},
		},
		"a loss with no hint": {
			noHint, "Guess: «5»Up.\nGuess: «8»Down.\nGuess: «6»It was 7.\n", Lost, game.Span{Min: 6, Max: 7},
		},
		"a win on the last try": {
			threeTries(), "Guess: «5»Up.\nGuess: «8»Down.\nGuess: «6»Yes.\n", Won, game.Span{Min: 6, Max: 6},
		},
		"a round cut short": {threeTries(), "Guess: «5»Up.\nIt was 7.\n", Lost, game.Span{Min: 6, Max: 10}},
	} {
		g := replay(t, test.a, test.transcript)
		if r := g.Rounds[0]; g.Problem != nil || r.Outcome != test.outcome || r.Possible() != test.possible {
			t.Errorf("%s: outcome %v, possible %v, problem %+v", name, r.Outcome, r.Possible(), g.Problem)
		}
	}
}

func TestWhatStopsAGame(t *testing.T) {
	for transcript, want := range map[string]ProblemKind{
		"Guess: «5»Up.\nGuess: «6»Down.\nGuess: ": Contradiction,
		"Guess: «10»Up.\nGuess: ":                 StraySecret,
	} {
		if g := replay(t, threeTries(), transcript); g.Problem == nil || g.Problem.Kind != want {
			t.Errorf("%q: got %+v, want kind %v", transcript, g.Problem, want)
		}
	}
}
