package play

import (
	"regexp"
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

func TestTheMenusCommandGivesTheSameGame(t *testing.T) {
	answers := map[string]string{"1": "0\nq\n", "beat": "50\nq\n", "think": "h\nc\n", "Classic": "p\n0\nq\n", "6": "0\nq\n"}
	for choice, typed := range answers {
		_, rest, _ := strings.Cut(screenOf(t, "menu", choice+"\n"+typed), "To come straight here:\nguessh ")
		command, played, _ := strings.Cut(rest, "\n\n")
		if direct := screenOf(t, command, typed); command == "" || !strings.Contains(played, direct) {
			t.Errorf("%s gives\n%s\nbut the menu's %s gives\n%s", command, direct, choice, played)
		}
	}
}

func TestTheAdversaryVariesUnlessSeeded(t *testing.T) {
	for options, wantsVariety := range map[string]bool{"": true, "--seed 3": false} {
		games := map[string]bool{}
		for range 40 {
			games[screenOf(t, "watch --max 1000 --adversary "+options, "")] = true
		}
		if wantsVariety && len(games) < 10 || !wantsVariety && len(games) > 1 {
			t.Errorf("%d different games with %q", len(games), options)
		}
	}
}

func TestAComplaintFitsOneLine(t *testing.T) {
	answers := []string{"x", strings.Repeat("w", 99), strings.Repeat("数", 99), "1,000,000,000,000", strings.Repeat("9", 30)}
	for _, typed := range answers {
		for _, command := range []string{"range", "classic"} {
			screen := screenOf(t, command, typed+"\nq")
			complaint := regexp.MustCompile(`(?m)^".* or help\.$`).FindString(screen)
			if complaint == "" || len(complaint) > 79 {
				t.Errorf("%s, with %s:\n%s", command, typed, screen)
			}
		}
	}
}

func TestWhatAVisitorReads(t *testing.T) {
	for _, test := range []struct{ command, typed, want string }{
		{"menu", "2\nquit\nq\n", "Can you find it in 7 guesses?"},
		{"menu", "3\nh\nc\nq\n", "Your number is 25.\nNext (Enter for the menu, q to leave): "},
		{"menu", "5\n\nq\n", "q to leave): \n\nGuess the number\n"},
		{"menu", "watch --max 1000\nq\n", "The computer's guess is 500."},
		{"menu", "nothing\nq\n", "Type a number from 1 to 9, or a name"},
		{"range", "help", "Type q at any time to leave.\nType menu for all there is to play"},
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
