package game

import (
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func TestSecretsStayInRangeAndReachBothEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		smallest := rapid.Int64().Draw(t, "smallest")
		span := Span{smallest, up(smallest, rapid.Uint64Max(9).Draw(t, "width"))}
		secrets := NewSecrets(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		seen := emptySpan()
		for range 300 {
			secret, _ := secrets.Next(span)
			seen = Span{min(seen.Min, secret), max(seen.Max, secret)}
		}
		if seen != span {
			t.Fatalf("secrets covered %v, want %v", seen, span)
		}
	})
}

// Over three quarters of int64, a remainder would put half the secrets in the first third.
func TestSecretsAreUniformOverAHugeRange(t *testing.T) {
	secrets, inFirstThird := fixed(), 0
	for range 3000 {
		if secret, _ := secrets.Next(Span{math.MinInt64, math.MaxInt64 / 2}); secret < math.MinInt64/2 {
			inFirstThird++
		}
	}
	if inFirstThird < 900 || inFirstThird > 1100 {
		t.Errorf("%d of 3000 secrets fell in the first third", inFirstThird)
	}
}

func TestAGameNeedsNoSourceAndNoPause(t *testing.T) {
	secrets := map[int64]bool{}
	for range 20 {
		g := Game{Rules: Classic, Console: silentConsole{}, Secrets: NewSecrets(nil)}
		g.AfterReply = func(turn Turn) { secrets[turn.Guess] = secrets[turn.Guess] || turn.Reply == Correct }
		if err := g.Watch(Span{Min: 1, Max: 100}, nil); err != nil {
			t.Fatal(err)
		}
	}
	maps.DeleteFunc(secrets, func(_ int64, won bool) bool { return !won })
	if len(secrets) < 5 {
		t.Errorf("the secrets were %v", secrets)
	}
}

type silentConsole struct{ Console }

func (silentConsole) Print(string) {}
