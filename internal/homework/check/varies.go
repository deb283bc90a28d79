package check

import (
	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// A correct program is called stuck at most this often. docs/marking.md has the arithmetic.
const stuckByChance = 1e-6

// A streak follows secrets until one differs from the one before, or chance no longer explains that none does.
type streak struct {
	last    *autoplay.Round
	length  int
	chance  float64
	changed bool
}

func (k *streak) add(r *autoplay.Round) {
	k.length++
	if k.last == nil {
		k.chance = 1
	} else {
		k.changed, k.chance = k.changed || r.Differs(k.last), k.chance*r.ChanceOfAgreeing(k.last)
	}
	k.last = r
}

func (k *streak) isStuck() bool { return k.length > 1 && !k.changed && k.chance < stuckByChance }

// isOpen also bounds the wait for a program whose replies say little.
func (k *streak) isOpen() bool { return !k.changed && !k.isStuck() && k.length < 30 }

func (k *streak) conclude(s *session, during, advice string) {
	switch possible := k.last.Possible(); {
	case k.changed:
		s.decide(Passed, "")
	case !k.isStuck():
		s.decide(Undecided, "The replies told too little of the secrets to see whether they differ.")
	case possible.Width() == 0:
		s.decide(Failed, "In %d %s the secret was always %d. %s", k.length, during, possible.Min, advice)
	default:
		s.decide(Failed, "In %d %s the secret was always from %d to %d. %s", k.length, during, possible.Min, possible.Max, advice)
	}
}

func playUntilSecretChanges(s *session) error {
	var quick, slow streak
	err := s.player.FindSeeding(func() (*autoplay.Round, error) {
		r, err := s.playRound(autoplay.AnyTime, s.usualSetUp(), autoplay.Halve)
		if err == nil {
			quick.add(r)
		}
		return r, err
	})
	if err != nil {
		return err
	}
	if quick.changed && s.player.Seeding() != autoplay.ShiftedClock {
		return s.pass()
	}
	for slow.isOpen() {
		r, err := s.playRound(autoplay.NextSecond, s.usualSetUp(), autoplay.Halve)
		if err != nil {
			return err
		}
		slow.add(r)
	}
	if slow.isStuck() {
		changes, err := s.changesAtAll()
		if changes {
			s.decide(Undecided, "The secret stayed the same for %d seconds in a row, but does change. A generator such as "+
				"default_random_engine hardly moves when it is seeded with the time; try mt19937, or random_device.", slow.length)
		}
		if changes || err != nil {
			return err
		}
	}
	slow.conclude(s, "runs, a second apart,", "Pick it at random, and seed the generator when the program starts.")
	return nil
}

// changesAtAll draws again at scattered times, and from a range in which a small step of the generator shows.
// Those games are not judged, since no assignment promises a range so wide.
func (s *session) changesAtAll() (bool, error) {
	if s.player.Seeding() == autoplay.EachSecond && s.a.HasFixedRange() {
		return false, nil // neither can be had
	}
	var k streak
	for k.isOpen() {
		g, err := s.player.Play(autoplay.Scattered, func(g *autoplay.Game) error {
			_, err := g.WholeRound(s.setUp(game.Span{Min: 1, Max: 1_000_000}), autoplay.Halve)
			return err
		})
		if err != nil || g.Problem != nil {
			return false, err
		}
		k.add(g.Rounds[0])
	}
	return k.changed, nil
}

// The first round has another range and fewer tries, so that anything kept from it shows.
func playSeveralRounds(s *session) error {
	return s.playUntilNextSecretIsNew(func(g *autoplay.Game) error {
		setUp, script := s.setUp(game.Span{Min: 1, Max: 20}), autoplay.Halve
		if !s.results.crashedOnLoss {
			setUp, script = shortened(s.a, setUp), loseOnPurpose
		}
		_, err := g.WholeRound(setUp, script)
		return err
	})
}

func playMenus(s *session) error {
	return s.playUntilNextSecretIsNew(func(g *autoplay.Game) error {
		_, err := g.Watch(s.usualSetUp())
		return err
	})
}

// playUntilNextSecretIsNew allows for a program that seeds from the clock in every round.
func (s *session) playUntilNextSecretIsNew(firstRound autoplay.Script) error {
	var k streak
	setUp := s.usualSetUp()
	if s.results.crashedOnLoss { // so every round should be one that halving wins
		setUp = s.setUp(game.Span{Min: 1, Max: 1<<min(setUp.Tries, 6) - 1})
	}
	script := func(g *autoplay.Game) error {
		k = streak{}
		if err := firstRound(g); err != nil {
			return err
		}
		for k.isOpen() {
			if k.length > 1 {
				g.AwaitNextSecond()
			}
			r, err := g.WholeRound(setUp, autoplay.Halve)
			if err != nil {
				return err
			}
			k.add(r)
			if k.length == 2 {
				k.chance = 1 // these two may have shared a second
			}
			k.changed = k.changed || s.results.status(rubric.SecretVaries) != Passed || r.Range.Width() == 0
		}
		return g.Leave()
	}
	const attempts = 200 // a program that crashes as some rounds end may get through others
	for range attempts {
		g, err := s.play(autoplay.Hurried, script)
		if err != nil {
			return err
		}
		if k.last != nil && !k.isOpen() {
			k.conclude(s, "rounds", "Pick a new one for each round.")
			break
		}
		if g.Problem.Round.Won() {
			break
		}
	}
	return nil
}
