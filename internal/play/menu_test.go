package play

import (
	"slices"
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
		{false, []int64{50, 25}, "You took 2 guesses. Always guessing the middle of what is left takes 2 here.\nSkill: 100%."},
		{false, []int64{50, 99, 25}, "You took 3 guesses. Always guessing the middle of what is left takes 2 here.\nSkill: 67%."},
		{true, []int64{1, 2, 3, 4, 5, 6, 25}, "takes 7 here. You beat the adversary."},
		{true, []int64{1, 2, 3, 4, 5, 6, 7, 25}, "takes 7 here. The adversary wins this one."},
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

func TestWhatAVisitorReads(t *testing.T) {
	for _, test := range []struct{ command, typed, want string }{
		{"menu", "2\nquit\nq\n", "You win if you find the number in 7 guesses."},
		{"menu", "3\nh\nc\nq\n", "Your number is 25.\n\nThe computer took 2 guesses,"},
		{"menu", "4\nq\n", "\nThe computer took "},
		{"menu", "5\n\nq\n", "Choose (Enter for the menu, q to leave): Guess the number\n"},
		{"menu", "5\n3\nc\nq\n", "The computer took 1 guess,"},
		{"range", "help", "Leave first, and then run one of these:\nguessh menu\n"},
		{"range --adversary --review", "1 3 2 1 3", "The solver takes 2 guesses against the adversary, and "},
		{"example", "", `the nearest is "assignment example"`},
		{"assignment example", "", "six        A name, and a limit on tries.\n"},
		{"assignment example Six.toml", "", "title = \"Six tries\"\n"},
		{"assignment example level", "", `unknown example "level"; the nearest is "levels"`},
	} {
		if screen := screenOf(t, test.command, test.typed); !strings.Contains(screen, test.want) {
			t.Errorf("%s, with %q:\n%s", test.command, test.typed, screen)
		}
	}
}

func TestTheMenusChartFitsOneScreen(t *testing.T) {
	_, chart, _ := strings.Cut(screenOf(t, "menu", "5\nq\n"), "Halving guesses")
	if lines := len(slices.Collect(strings.Lines(chart))); lines > 24 || !strings.Contains(chart, "on average") {
		t.Errorf("%d lines:\n%s", lines, chart)
	}
}
