package play

import (
	"strings"
	"testing"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
)

// screenOf runs a command with no terminal, and returns all that it printed.
func screenOf(t *testing.T, command, typed string) string {
	var screen strings.Builder
	session := &cli.Session{
		Default: assignment.BuiltIn(game.Range),
		Console: console.New(t.Context(), console.Config{In: strings.NewReader(typed), Out: &screen, Err: &screen}),
	}
	Commands().Run(session, strings.Fields(command))
	return screen.String()
}

func TestTheVerdictSetsARoundBesideHalving(t *testing.T) {
	for _, test := range []struct {
		isAdversary bool
		guesses     []int64
		want        string
	}{
		{false, []int64{50, 25}, "You took 2, halving 2. Skill: 100%."},
		{false, []int64{50, 99, 25}, "You took 3, halving 2. Skill: 67%."},
		{true, []int64{50, 99, 25}, "You took 3, halving 7."},
	} {
		p := &play{assignment: game.Range.Assignment(), Secrets: secretOptions{Adversary: test.isAdversary}}
		p.pictures = &pictures{}
		round := p.assignment.NewRound(game.Span{Min: 1, Max: 100}, 25)
		for _, guess := range test.guesses {
			p.pictures.review.Add(round.Guess(guess))
		}
		if got := p.verdict(); !strings.Contains(got, test.want) {
			t.Errorf("after %v: %s", test.guesses, got)
		}
	}
}

func TestTheMenuComesBackAfterAChoice(t *testing.T) {
	if screen := screenOf(t, "menu", "3\nc\nq\n"); strings.Count(screen, "Compare strategies") != 2 {
		t.Error(screen)
	}
}
