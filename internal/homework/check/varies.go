package check

import (
	"fmt"
	"slices"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// stuckByChance is how often a correct program may be taken to keep one secret.
const stuckByChance = 1e-6

// A streak follows secrets until one differs from the one before, or chance no longer explains that none does.
// It and tally both learn of a change from Round.Differs, as autoplay's FindSeeding does.
type streak struct {
	game    *autoplay.Game
	last    *autoplay.Round
	common  game.Span // the secrets that fit every round
	length  int
	blank   int // rounds that were passed over
	chance  float64
	changed bool
}

// add takes in a round. One with no hints and no win is only counted, since it says nothing of its secret.
func (k *streak) add(g *autoplay.Game, r *autoplay.Round) {
	possible := r.Possible()
	fitsNone := possible.Min <= possible.Max && (possible.Max < k.common.Min || k.common.Max < possible.Min)
	switch {
	case k.last != nil && (r.Differs(k.last) || fitsNone && r.TellsOfSecret()):
		k.changed = true
	case !r.TellsOfSecret():
		k.blank++
		return
	case k.last == nil:
		k.chance, k.common = 1, r.Range
	case r.InNewSecond:
		k.chance *= r.ChanceOfAgreeing(k.last)
	}
	k.game, k.last, k.length = g, r, k.length+1
	k.common = commonPart(k.common, possible)
}

func (k *streak) isStuck() bool { return k.last != nil && !k.changed && k.chance < stuckByChance }

// isOpen reports whether more rounds are needed. There is a limit, for a program whose replies say little.
func (k *streak) isOpen() bool { return !k.changed && !k.isStuck() && k.length < 30 && k.blank < 400 }

func (k *streak) failure(f fault) failure {
	found := failure{fault: f, place: placeOfGuess(k.game, lastGuess(k.last)), what: inWords(k.common)}
	found.values.Rounds = k.length
	return found
}

func inWords(span game.Span) string {
	if span.Width() == 0 {
		return fmt.Sprint(span.Min)
	}
	return fmt.Sprintf("from %d to %d", span.Min, span.Max)
}

// streakOfRuns follows the games of secret-varies that were played at some kinds of time.
func streakOfRuns(records []*record, when ...autoplay.When) (k streak) {
	for _, r := range records {
		isWhole := len(r.Rounds) > 0 && (r.Rounds[0].Over() || r.Problem == nil)
		if r.trial.name == rubric.SecretVaries && slices.Contains(when, r.When) && isWhole {
			k.add(r.Game, r.Rounds[0])
		}
	}
	return k
}

func changesAtOnce(records []*record) bool {
	return streakOfRuns(records, autoplay.AnyTime, autoplay.NextSecond).changed
}

// judgeRuns looks for a secret that changes from run to run, however slowly.
func (f *findings) judgeRuns(records []*record, mayChangeSlowly bool) {
	switch eachSecond := streakOfRuns(records, autoplay.NextSecond); {
	case changesAtOnce(records) || streakOfRuns(records, autoplay.Scattered).changed:
		f.seen.see("", newSecret)
	case eachSecond.isStuck() && !mayChangeSlowly:
		found := eachSecond.failure(sameEachRun)
		found.voids = []rubric.Name{rubric.BothEnds, rubric.Levels}
		f.fail(found)
	}
}

// playToCompare plays a round that can be told from another. With no hints, only a win can.
// An unfinished program gets one guess in each run, and those halve the range as the guesses of a round would.
func (s *series) playToCompare(when autoplay.When) (r *autoplay.Round, err error) {
	setUp := s.usualSetUp()
	if len(s.overall) > 0 {
		_, err = s.play(when, func(g *autoplay.Game) (err error) {
			r, err = g.Round(setUp)
			if err != nil {
				return err
			}
			for _, earlier := range roundsOf(s.records[s.first:]) {
				r.Likely = commonPart(earlier.Possible(), r.Likely)
			}
			return r.Guess(r.Next())
		})
		return r, err
	}
	r, err = s.playRound(when, setUp, nil)
	for i := 0; err == nil && !r.TellsOfSecret() && s.hasSeen(win) && i < roundsToBeSure(setUp); i++ {
		r, err = s.playRound(autoplay.AnyTime, setUp, nil)
	}
	return r, err
}

func playUntilSecretChanges(s *series) error {
	err := s.player.FindSeeding(func() (*autoplay.Round, error) { return s.playToCompare(autoplay.AnyTime) })
	var k streak
	for ; err == nil && k.isOpen() && !changesAtOnce(s.records); k = streakOfRuns(s.records, autoplay.NextSecond) {
		_, err = s.playToCompare(autoplay.NextSecond)
	}
	needsSeconds := s.player.Seeding() == autoplay.EachSecond
	s.keepsItsSecret = needsSeconds && !changesAtOnce(s.records)
	s.lacksFaketime = needsSeconds && !s.Machine.CanShiftClock()
	switch {
	case err != nil || !s.keepsItsSecret || !k.isStuck() || len(s.overall) > 0:
		return err
	case s.a.HasFixedRange() || s.player.Counts():
		s.mayChangeSlowly = s.lacksFaketime && isSlowGenerators(k.common, k.last.Range, s.Machine.Now())
		return nil
	default:
		return playScattered(s)
	}
}

// isSlowGenerators reports whether GCC's default_random_engine, seeded with the time, would now pick about these secrets.
// It moves by a hundredth of the range in 20 minutes, so only a shifted clock can tell it from a fixed secret.
func isSlowGenerators(secrets, span game.Span, now time.Time) bool {
	const multiplier, modulus, margin = 16807, 1<<31 - 1, 0.02
	drawn := float64(now.Unix()%modulus*multiplier%modulus) / modulus
	numbers := float64(span.Width()) + 1
	return float64(secrets.Min-span.Min)/numbers-margin < drawn && drawn < float64(secrets.Max-span.Min+1)/numbers+margin
}

// playScattered draws again from a range in which a small step of the generator shows.
// Those games are not judged, since no assignment promises a range so wide.
func playScattered(s *series) error {
	for k := (streak{}); k.isOpen(); k = streakOfRuns(s.records, autoplay.Scattered) {
		g, err := s.player.Play(autoplay.Scattered, func(g *autoplay.Game) error {
			_, err := g.WholeRound(s.setUp(game.Span{Min: 1, Max: 1_000_000}), nil)
			return err
		})
		if err != nil || g.Problem != nil {
			return err
		}
		s.keep(&record{Game: g, trial: s.trial})
	}
	return nil
}

// playSeveralRounds plays a round in a smaller range and a lost round first, so that a range or a count that is kept shows.
func playSeveralRounds(s *series) error {
	small, loses := s.setUp(game.Span{Min: 1, Max: 20}), rubric.CanBeLost(s.level) && !s.crashesOnLoss()
	return s.playUntilNextSecretIsNew(func(g *autoplay.Game) error {
		_, err := g.WholeRound(small, nil)
		for lost := !loses; err == nil && !lost && len(g.Rounds) < 20; {
			var r *autoplay.Round
			r, err = g.WholeRound(shortened(s.level, small), loseOnPurpose)
			lost = err != nil || !r.Won() || r.Left() < 0
		}
		return err
	})
}

func playMenus(s *series) error {
	return s.playUntilNextSecretIsNew(func(g *autoplay.Game) error {
		_, err := g.Watch(s.usualSetUp())
		return err
	})
}

func (s *session) crashesOnLoss() bool {
	return slices.ContainsFunc(s.records, func(r *record) bool {
		return r.Problem != nil && r.Problem.EndsRound && r.Problem.Kind == autoplay.Stopped && r.Problem.Round.Lost()
	})
}

// playUntilNextSecretIsNew allows for a program that seeds from the clock in every round.
func (s *series) playUntilNextSecretIsNew(firstRounds autoplay.Script) error {
	setUp := s.usualSetUp()
	if s.crashesOnLoss() { // so every round should be one that halving wins
		setUp = s.setUp(game.Span{Min: 1, Max: 1<<min(setUp.Tries, 6) - 1})
	}
	script := func(g *autoplay.Game) error {
		if err := firstRounds(g); err != nil {
			return err
		}
		for k := (streak{}); k.isOpen() && (k.length < 2 || setUp.Range.Width() > 0); {
			if k.length > 1 && g.Rounds[len(g.Rounds)-1] == k.last {
				g.AwaitNextSecond()
			}
			r, err := g.WholeRound(setUp, nil)
			if err != nil {
				return err
			}
			k.add(g, r)
		}
		for s.needsRoundForTotals(g) {
			if _, err := g.WholeRound(setUp, nil); err != nil {
				return err
			}
		}
		return g.Leave()
	}
	const attempts = 200 // a program that crashes as some rounds are lost may get through others
	for range attempts {
		if r, err := s.play(autoplay.Hurried, script); err != nil || r.Problem == nil || r.Problem.Round.Won() {
			return err
		}
	}
	return nil
}

// needsRoundForTotals is true until the best round differs from the worst, and the mean has to be rounded.
func (s *series) needsRoundForTotals(g *autoplay.Game) bool {
	const mostRounds = 24
	if !rubric.Applies(s.a, rubric.Totals) || len(g.Rounds) >= mostRounds || s.crashesOnLoss() {
		return false
	}
	total, countsOfWins := 0, map[int]bool{}
	for _, r := range g.Rounds {
		total += len(r.Guesses)
		if r.Won() {
			countsOfWins[len(r.Guesses)] = true
		}
	}
	return len(countsOfWins) < 2 || 10*total%len(g.Rounds) == 0
}
