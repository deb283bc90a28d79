package game

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEveryAdversarysRoundFitsOneSecretAndIsNeverShort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		rules := []Rules{Range, Hints}[random.IntN(2)]
		span := Span{Min: 1, Max: 1 + random.Int64N(300)}
		newRound := func(secret int64, adversary bool) *Round {
			round := rules.Assignment().NewRound(span, secret)
			round.Adversary = adversary
			return round
		}
		round := newRound(1+random.Int64N(span.Max), true)
		var turns []Turn
		for len(turns) == 0 || !turns[len(turns)-1].EndsRound() {
			guesses := []int64{round.Known.Next(), round.Secret, random.Int64N(span.Max+10) - 5}
			turns = append(turns, round.Guess(guesses[random.IntN(3)]))
		}
		if rules == Range && len(turns) < span.Halvings() {
			t.Fatalf("%v took only %d", span, len(turns))
		}
		honest, replayed := newRound(round.Secret, false), newRound(round.Secret, true)
		for _, turn := range turns {
			if honest.Guess(turn.Guess).Reply != turn.Reply || replayed.Guess(turn.Guess).Reply != turn.Reply {
				t.Fatalf("%+v does not fit %d", turn, round.Secret)
			}
		}
	}
}

func TestHalvingTakesItsWorstCaseAgainstTheAdversary(t *testing.T) {
	for span, want := range map[Span]int{{1, 1}: 1, {1, 100}: 7, {1, 127}: 7, {1, 128}: 8, {math.MinInt64, math.MaxInt64}: 65} {
		for _, secret := range slices.Compact([]int64{span.Min, span.Min/2 + span.Max/2 | 1, span.Max}) {
			round := Range.Assignment().NewRound(span, secret)
			round.Adversary = true
			if got := len(round.Halve()); got != want {
				t.Errorf("%v from %d took %d", span, secret, got)
			}
		}
	}
}

// A saved round is replayed from its secret, so the choice between equal parts must never change.
func TestBetweenEqualPartsTheAdversaryKeepsItsSecretOrElseGoesHigher(t *testing.T) {
	for secret, want := range map[int64]Reply{2: TooHigh, 8: TooLow, 5: TooLow} {
		round := Range.Assignment().NewRound(Span{Min: 1, Max: 9}, secret)
		round.Adversary = true
		if got := round.Guess(5).Reply; got != want {
			t.Errorf("with the secret %d, the reply to 5 is %v", secret, got)
		}
	}
}
