package skill

import (
	"flag"
	"math"
	"os"
	"testing"

	"pgregory.net/rapid"

	"example.com/guessh/game"
)

// Property tests are seeded; -rapid.seed=N tries other cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func anyRound(t *rapid.T) *game.Round {
	a, b := rapid.Int64().Draw(t, "a"), rapid.Int64().Draw(t, "b")
	rules, span := game.Range, game.Span{Min: min(a, b), Max: max(a, b)}
	if rapid.Bool().Draw(t, "hints") {
		rules, span = game.Hints, game.Span{Min: 1, Max: rapid.Int64Min(1).Draw(t, "maximum")}
	}
	return rules.Assignment().NewRound(span, rapid.Int64Range(span.Min, span.Max).Draw(t, "secret"))
}

// midRound plays a few guesses of any quality.
func midRound(t *rapid.T) *game.Round {
	round := anyRound(t)
	for _, guess := range rapid.SliceOfN(rapid.Int64Range(round.Range.Min, round.Range.Max), 0, 5).Draw(t, "guesses") {
		if guess != round.Secret {
			round.Guess(guess)
		}
	}
	return round
}

func reviewOf(turns []game.Turn) *Review {
	review := &Review{}
	for _, turn := range turns {
		review.Add(turn)
	}
	return review
}

func TestTheSolverScores100FromAnywhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, turn := range midRound(t).Halve() {
			if Of(turn) != 100 {
				t.Fatalf("skill %v for %+v", Of(turn), turn)
			}
		}
	})
}

func TestSkillIsZeroWhenRuledOutAndNeverDependsOnTheSecret(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		round := midRound(t)
		possible, twin := round.Known.Possible, *round
		twin.Secret = rapid.Int64Range(possible.Min, possible.Max).Draw(t, "another secret")
		guess := rapid.Int64Range(max(possible.Min, math.MinInt64+3)-3, min(possible.Max, math.MaxInt64-3)+3).Draw(t, "guess")
		skill, twinSkill := Of(round.Guess(guess)), Of(twin.Guess(guess))
		if skill != twinSkill || skill < 0 || skill > 100 || (skill == 0) == possible.Contains(guess) {
			t.Fatalf("guess %d among %v scored %v and %v", guess, possible, skill, twinSkill)
		}
	})
}

func TestCountingUpScoresLowEvenWhenItWinsAtOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, span := game.Rules(rapid.IntRange(0, 1).Draw(t, "rules")), game.Span{Min: 1,
			Max: rapid.Int64Min(100).Draw(t, "maximum")}
		round, review := rules.Assignment().NewRound(span, rapid.Int64Range(1, 30).Draw(t, "secret")), Review{}
		for guess := range round.Secret {
			review.Add(round.Guess(guess + 1))
		}
		// Under hints even a poor guess learns whether it is close, until the secret is near.
		if limit := map[game.Rules]int{game.Range: 10, game.Hints: 70}[rules]; review.Skill() > limit {
			t.Fatalf("skill %d", review.Skill())
		}
	})
}

// The expected values were worked out from the counts in each comment.
func TestSkillAgainstWorkedExamples(t *testing.T) {
	for _, test := range []struct {
		rules game.Rules
		guess int64
		want  float64
	}{
		{game.Range, 1, 7.546},   // (1, 99) against the solver's (49, 1, 50)
		{game.Range, 25, 81.427}, // (24, 1, 75)
		{game.Range, 51, 100},    // the other middle
		{game.Hints, 1, 30.639},  // (1, 10, 89) against (39, 10, 1, 10, 40)
	} {
		if got := Of(test.rules.Assignment().NewRound(game.Span{Min: 1, Max: 100},
			1).Guess(test.guess)); math.Abs(got-test.want) > 0.001 {
			t.Errorf("%s, guess %d: skill %.3f, want %.3f", test.rules, test.guess, got, test.want)
		}
	}
}

func TestTheSolversLuckIsItsDistanceFromItsMean(t *testing.T) {
	for secret := int64(1); secret <= 100; secret++ {
		review := reviewOf(game.Range.Assignment().NewRound(game.Span{Min: 1, Max: 100}, secret).Halve())
		if want := 5.8 - float64(SolverCount(game.Range.Assignment(), game.Span{Min: 1, Max: 100},
			secret)); math.Abs(review.Luck-want) > 1e-9 {
			t.Errorf("secret %d: luck %v, want %v", secret, review.Luck, want)
		}
	}
}

func TestALongRoundKeepsItsEndsAndItsWorstGuess(t *testing.T) {
	round, review := game.Range.Assignment().NewRound(game.Span{Min: 1, Max: 10_000}, 10_000), Review{}
	for guess := int64(1); guess <= 10_000; guess++ {
		if guess == 5000 {
			review.Add(round.Guess(-7))
		}
		review.Add(round.Guess(guess))
	}
	if cap(review.Turns) > 40 || review.Turns[0].Guess != 1 || review.Turns[19].Reply != game.Correct ||
		review.Worst.Guess != -7 || review.Count != 10_001 {
		t.Errorf("%+v", review)
	}
}

func BenchmarkSkill(b *testing.B) {
	for name, maximum := range map[string]int64{"100": 100, "int64": math.MaxInt64} {
		turn := game.Hints.Assignment().NewRound(game.Span{Min: 1, Max: maximum}, 1).Guess(maximum / 3)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Of(turn)
			}
		})
	}
}
