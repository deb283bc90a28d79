package draw

import (
	"flag"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"example.com/guessh/game"
	"example.com/guessh/internal/skill"
)

// Property tests are seeded; -rapid.seed=N tries other cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// play makes the guesses and lets the solver finish.
func play(round game.Round, style Style, guesses ...int64) (explained, reviewed string) {
	var line NumberLine
	var review skill.Review
	for won := false; !won; {
		guess := round.Known.Next()
		if round.Count < len(guesses) {
			guess = guesses[round.Count]
		}
		turn := round.Guess(guess)
		explained += line.Draw(turn, style)
		review.Add(turn)
		won = turn.Reply == game.Correct
	}
	return explained, Review(&review, false, style)
}

func TestASmallRoundAtFortyColumns(t *testing.T) {
	round := game.Hints.Assignment().NewRound(game.Span{Min: 1, Max: 20}, 7)
	explained, reviewed := play(*round, Style{Terminal: true, Columns: 40}, 15, 99, 5, 7)
	want := `  # is still possible, - was just ruled
  out, ^ is the guess.
  1 [############--------] 20
                   ^ 15
  12 numbers left: 1 to 12.
  1 [############........] 20
                         > 99
  99 was already ruled out. 12 numbers
  left: 1 to 12.
  1 [-----##-----........] 20
         ^ 5
  2 numbers left: 6 to 7.
  # Guess Before After Solver Skill
  1    15     20    12     10    89
  2    99     12    12      7     0
  3     5     12     2      7    97
  4     7      2 found      6   100
  Round skill 72. Neither lucky nor
  unlucky; the solver takes 3 guesses
  for this secret, and guess 2 is the
  one to change, from 99 to 7.
`
	if got := explained + reviewed; got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestEveryPictureFitsAndNeedsNoColour(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.Int64().Draw(t, "a"), rapid.Int64().Draw(t, "b")
		rules, span := game.Range, game.Span{Min: min(a, b), Max: max(a, b)}
		if rapid.Bool().Draw(t, "hints") {
			rules, span = game.Hints, game.Span{Min: 1, Max: max(1, a)}
		}
		inside := rapid.Int64Range(span.Min, span.Max)
		round := rules.Assignment().NewRound(span, inside.Draw(t, "secret"))
		guesses := rapid.SliceOf(rapid.OneOf(inside, rapid.Int64())).Draw(t, "guesses")
		style := Style{Terminal: true, Columns: rapid.IntRange(4, 220).Draw(t, "columns")}

		explained, reviewed := play(*round, style, guesses...)
		for line := range strings.Lines(explained + reviewed) {
			isBar := strings.Contains(line, "]")
			if !strings.HasPrefix(line, "  ") || len(line) > style.Columns ||
				strings.Contains(line, "\x1b") || isBar && !strings.Contains(line, "#") {
				t.Fatalf("bad line %q", line)
			}
		}
		style.Color = true
		if colourExplained, colourReviewed := play(*round, style, guesses...); ansi.Strip(colourExplained+
			colourReviewed) != explained+reviewed {
			t.Fatalf("colour changed the text:\n%s", colourExplained+colourReviewed)
		}
	})
}

func TestAllOfInt64StaysReadable(t *testing.T) {
	round := game.Range.Assignment().NewRound(game.Span{Min: math.MinInt64, Max: math.MaxInt64}, 12345)
	explained, reviewed := play(*round, Style{Terminal: true, Columns: 40}, math.MinInt64)
	for _, want := range []string{"18446744073709551615 numbers left", "Zooming in", "1.8e19", "more guesses", "found"} {
		if !strings.Contains(explained+reviewed, want) {
			t.Errorf("no %q in:\n%s", want, explained+reviewed)
		}
	}
	if bars, halved := strings.Count(explained, "]"), strings.Count(explained, "#-")+
		strings.Count(explained, "-#"); halved < bars-1 {
		t.Errorf("only %d of %d bars show a half going", halved, bars)
	}
	if lines := strings.Count(reviewed, "\n"); lines > 30 || strings.Count(reviewed, "100\n") < 19 {
		t.Errorf("the review is long or cut off:\n%s", reviewed)
	}
}
