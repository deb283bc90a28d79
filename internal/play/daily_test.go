package play

import (
	"strings"
	"testing"
	"time"

	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
)

func TestThePuzzleFollowsTheUTCDateAlone(t *testing.T) {
	midnight := time.Date(2026, 12, 30, 0, 0, 0, 0, time.UTC)
	maximums := map[int64]bool{}
	for day := range 365 {
		start := midnight.AddDate(0, 0, day)
		span, secret := puzzleOf(start)
		lateSpan, lateSecret := puzzleOf(start.Add(24*time.Hour - 1).In(time.FixedZone("east", 13*3600)))
		if span != lateSpan || secret != lateSecret || !span.Contains(secret) || span.Max > 1000 {
			t.Fatalf("%v: %d in %v, and then %d in %v", start, secret, span, lateSecret, lateSpan)
		}
		maximums[span.Max] = true
	}
	if len(maximums) < 250 {
		t.Errorf("only %d different maximums in a year", len(maximums))
	}
}

func TestTheDailyPuzzleEndsWithLinesToShare(t *testing.T) {
	var screen strings.Builder
	s := &cli.Session{
		Host:    cli.Host{Name: "guess.example.com", Port: 22},
		Console: console.New(t.Context(), console.Config{In: strings.NewReader("1 500 700 719"), Out: &screen}),
	}
	s.Console.Finish((&daily{now: time.Date(2026, 12, 30, 9, 0, 0, 0, time.UTC)}).Run(s))
	const want = "\nguessh daily 2026-12-30\n[--+#]\n4 guesses; the solver takes 8\nssh -t guess.example.com daily\n"
	if !strings.HasSuffix(screen.String(), want) {
		t.Error(screen.String())
	}
}
