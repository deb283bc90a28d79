package game

import (
	"flag"
	"math"
	"math/bits"
	"os"
	"testing"

	"pgregory.net/rapid"
)

// Property tests are seeded; -rapid.seed=N tries other cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func anyRound(t *rapid.T) *Round {
	a, b := rapid.Int64().Draw(t, "a"), rapid.Int64().Draw(t, "b")
	rules, span := Range, Span{min(a, b), max(a, b)}
	if rapid.Bool().Draw(t, "hints") {
		rules, span = Hints, Span{1, rapid.Int64Min(1).Draw(t, "maximum")}
	}
	return rules.Assignment().NewRound(span, rapid.Int64Range(span.Min, span.Max).Draw(t, "secret"))
}

// solve gives up after 100 guesses, so that a broken solver fails a test.
func solve(round *Round) []Turn {
	var turns []Turn
	for len(turns) < 100 {
		turns = append(turns, round.Guess(round.Known.Next()))
		if turns[len(turns)-1].Reply == Correct {
			break
		}
	}
	return turns
}

func halvingBound(span Span) int {
	if span.Width() == math.MaxUint64 {
		return 65
	}
	return bits.Len64(span.Width() + 1)
}

func TestSolverFindsEverySecretWithinItsBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		round := anyRound(t)
		if got := len(solve(round)); got > halvingBound(round.Range) {
			t.Fatalf("%d guesses, want at most %d", got, halvingBound(round.Range))
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		if span := anyRound(t).Range; Range.Assignment().WorstCase(span) != halvingBound(span) {
			t.Fatalf("WorstCase is %d, want %d", Range.Assignment().WorstCase(span), halvingBound(span))
		}
	})
	for _, secret := range []int64{math.MinInt64, -1, 0, math.MaxInt64} {
		if got := len(solve(Range.Assignment().NewRound(Span{math.MinInt64, math.MaxInt64}, secret))); got > 65 {
			t.Errorf("%d guesses for %d", got, secret)
		}
	}
}

func TestSolverOverOneToAHundred(t *testing.T) {
	total, worst := 0, 0
	for secret := range int64(100) {
		count := len(solve(Classic.Assignment().NewRound(Classic.Assignment().Range, secret+1)))
		total, worst = total+count, max(worst, count)
	}
	if total != 580 || worst != 7 {
		t.Errorf("%d guesses in all and %d at worst, want 580 and 7", total, worst)
	}
}

func TestSolverKeepsThePromiseExceptAt2And4And8(t *testing.T) {
	for maximum := int64(1); maximum <= 260; maximum++ {
		worst := 0
		for secret := range maximum {
			worst = max(worst, len(solve(Hints.Assignment().NewRound(Span{1, maximum}, secret+1))))
		}
		if got := Hints.Assignment().WorstCase(Span{1, maximum}); got != worst {
			t.Errorf("maximum %d: WorstCase is %d, but the worst case is %d", maximum, got, worst)
		}
		impossible := maximum == 2 || maximum == 4 || maximum == 8
		if broken := worst > (Span{1, maximum}).promise(); broken != impossible {
			t.Errorf("maximum %d: %d guesses at worst, %d promised", maximum, worst, (Span{1, maximum}).promise())
		}
	}
}

func TestPromise(t *testing.T) {
	for maximum, want := range map[int64]int{1: 1, 2: 1, 10: 4, 50: 6, 64: 6, 65: 7, 100: 7, math.MaxInt64: 63} {
		if got := (Span{1, maximum}).promise(); got != want {
			t.Errorf("the promise for %d = %d, want %d", maximum, got, want)
		}
	}
}

func TestPossibleIsExactlyWhatFitsTheReplies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		round := anyRound(t)
		near := rapid.Int64Range(round.Range.Min, round.Range.Max)
		var turns []Turn
		for _, guess := range rapid.SliceOf(rapid.OneOf(near, rapid.Int64())).Draw(t, "guesses") {
			turns = append(turns, round.Guess(guess))
		}
		possible := round.Known.Possible
		for _, secret := range []int64{round.Secret, down(possible.Min, 1), possible.Min, possible.Max, up(possible.Max, 1)} {
			fits := round.Range.Contains(secret)
			for _, turn := range turns {
				fits = fits && round.Assignment.NewRound(round.Range, secret).judge(turn.Guess) == turn.Reply
			}
			if fits != possible.Contains(secret) {
				t.Fatalf("%d fits the replies: %t, but the possible numbers are %v", secret, fits, possible)
			}
		}
	})
}
