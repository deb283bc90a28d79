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
	slow.conclude(s, "runs, a second apart,", "Pick it at random, and seed the generator when the program starts.")
	return nil
}

// The first round has another range and fewer tries, so that anything kept from it shows.
func playSeveralRounds(s *session) error {
	return s.playUntilNextSecretIsNew(func(g *autoplay.Game) error {
		_, err := g.WholeRound(shortened(s.a, s.setUp(game.Span{Min: 1, Max: 20})), loseOnPurpose)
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
	_, err := s.play(autoplay.Hurried, func(g *autoplay.Game) error {
		if err := firstRound(g); err != nil {
			return err
		}
		for k = (streak{}); k.isOpen(); {
			if k.length > 1 {
				g.AwaitNextSecond()
			}
			r, err := g.WholeRound(s.usualSetUp(), autoplay.Halve)
			if err != nil {
				return err
			}
			k.add(r)
			if k.length == 2 {
				k.chance = 1 // these two may have shared a second
			}
			k.changed = k.changed || s.results.status(rubric.SecretVaries) == Failed || r.Range.Width() == 0
		}
		return g.Leave()
	})
	if err == nil {
		k.conclude(s, "rounds", "Pick a new one for each round.")
	}
	return err
}
