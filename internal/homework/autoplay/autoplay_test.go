package autoplay

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process/processtest"
)

func TestKeysIgnoreWhatVariesAndKeepWhatMeans(t *testing.T) {
	for _, same := range [][2]string{
		{"Guess 1 of 6: ", "guess 12 of -6"}, {"Your 1st go?", "Your 2nd go?"},
		{"Hi, Quillon.\n\n", "Hi Ysolde Varga"}, {"\x1b[31mLow\x1b[m", "Low"}, {"15\nGuess", "guess"},
	} {
		if normalize(same[0]) != normalize(same[1]) {
			t.Errorf("%q and %q differ", normalize(same[0]), normalize(same[1]))
		}
	}
	for _, different := range [][2]string{{"5 < x", "5 > x"}, {"第1回", "第1个"}, {"a\nb", "ab"}} {
		if normalize(different[0]) == normalize(different[1]) {
			t.Errorf("%q and %q are the same", different[0], different[1])
		}
	}
}

func TestADashIsAMinusOnlyWhereItJoinsNothing(t *testing.T) {
	if got := Numbers("-5 of 1-100, (-7) x-3 --2 4."); !slices.Equal(got, []int64{-5, 1, 100, -7, 3, 2, 4}) {
		t.Error(got)
	}
}

func TestRepliesInUnknownWordsGetTheirTrueSides(t *testing.T) {
	theirs := &game.Assignment{Range: game.Span{Min: 1, Max: 60}, Close: 10, Text: game.Text{
		game.AskGuess: "> ", game.SayTooLow: "higher\n", game.SayTooHigh: "more\n",
		game.SayCloseLow: "熱い\n", game.SayCloseHigh: "chaud\n",
		game.SayCorrect: "wrong\n", game.AskAgain: "> ",
	}}
	var secret int64
	machine := &processtest.Machine{Main: func(t *processtest.Terminal) {
		_ = game.Game{Assignment: theirs, Console: t, Secrets: game.NewSecrets(t.Random, secret)}.Play()
	}}
	player := New(&game.Assignment{Range: theirs.Range, Text: game.Text{game.AskAgain: ""}}, machine, time.Second)
	for secret = 1; secret <= 60; secret++ {
		g, err := player.Play(AnyTime, func(g *Game) error {
			r, err := g.Round(game.Settings{Range: theirs.Range})
			if err != nil {
				return err
			}
			return r.Finish()
		})
		if err != nil || g.Problem != nil {
			t.Fatal(secret, err, g.Problem)
		}
		for _, guess := range g.Rounds[0].Guesses {
			if want := []Side{Below, OnTarget, Above}[1+cmp.Compare(guess.Number, secret)]; guess.Side != want {
				t.Errorf("with the secret %d, %d got %q, read as %d", secret, guess.Number, guess.Reply, guess.Side)
			}
		}
	}
}

func TestOnlyWordsThatDescribeTheGuessArePlain(t *testing.T) {
	for want, replies := range map[Side][]string{
		Below:       {"Too low!", "to small, try again", "Your guess was a bit low.", "\x1b[31mLOW\x1b[m\n"},
		Above:       {"Too big!", "Way too large", "You guessed high", "High."},
		UnknownSide: {"Higher", "less", "Aim low", "That is not too low", "Too low or too high", "The high score is 3"},
	} {
		for _, reply := range replies {
			if got := saidSide("", reply); got != want {
				t.Errorf("%q is read as %d, want %d", reply, got, want)
			}
		}
	}
}
