package check

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// This file is for assignments in which the program guesses, and we hold the secret.

func (s *series) playAgainst(judge autoplay.Judge) error {
	_, err := s.playRound(autoplay.AnyTime, s.usualSetUp(), func(r *autoplay.Round) error { return r.Answer(judge) })
	return err
}

// playFirstSecrets calls the first guess right, so that even a bad search wins once, and then plays an honest round.
func playFirstSecrets(s *series) error {
	if err := s.playAgainst(autoplay.Always(game.Correct)); err != nil {
		return err
	}
	_, err := s.playRound(autoplay.AnyTime, s.usualSetUp(), nil)
	return err
}

// secretsToHold lists every number of a small range. Of a large one it lists the ends, and then a seeded sample.
func secretsToHold(span game.Span) (secrets []int64) {
	const most = 128
	if span.Width() < most {
		for step := range int64(span.Width()) {
			secrets = append(secrets, span.Min+step)
		}
		return append([]int64{span.Max}, secrets...)
	}
	secrets = []int64{span.Max, span.Min, span.Max - 1, span.Min + 1}
	for random := game.NewSecrets(rand.NewPCG(1, 2)); len(secrets) < most; {
		secret, _ := random.Next(span) // only a fixed secret can fail
		secrets = append(secrets, secret)
	}
	return secrets
}

func playEverySecret(s *series) error {
	if err := playPowersOfTwo(s); err != nil {
		return err
	}
	var games errgroup.Group
	games.SetLimit(max(1, s.Parallel))
	var stopped atomic.Bool
	for _, secret := range secretsToHold(s.usualSetUp().Range) {
		games.Go(func() error {
			if stopped.Load() || s.hasFailed(rubric.ComputerGuesses) {
				return nil
			}
			err := s.playAgainst(autoplay.Holding(secret))
			stopped.CompareAndSwap(false, err != nil)
			return err
		})
	}
	return games.Wait()
}

// playPowersOfTwo makes each search as long as it can be, at the sizes where halving comes to need one guess more.
func playPowersOfTwo(s *series) error {
	if s.a.HasFixedRange() {
		return nil
	}
	for _, size := range []int64{2, 3, 4, 7, 8, 9, 63, 64, 65, 1024} {
		setUp := s.setUp(game.Span{Min: 1, Max: size})
		if _, err := s.playRound(autoplay.AnyTime, setUp, func(r *autoplay.Round) error { return r.Lose(0) }); err != nil {
			return err
		}
	}
	return nil
}

// seeEverySecret notes each level at which the program has searched for all of secretsToHold.
func (f *findings) seeEverySecret(a *game.Assignment, records []*record) {
	for _, at := range a.EachLevel() {
		setUp := autoplay.Nearest(at, usualRange)
		unseen := secretsToHold(setUp.Range)
		for _, r := range roundsOf(records) {
			if r.Settings == setUp && r.Over() {
				unseen = slices.DeleteFunc(unseen, r.Possible().Contains)
			}
		}
		f.seen.see(setUp.Level, only(len(unseen) == 0, everySecret)...)
	}
}

// playOutOfTries makes the program use all its tries twice: once to lose, and once to win with the last.
func playOutOfTries(s *series) error {
	if !rubric.CanBeLost(s.level) {
		return nil
	}
	setUp := s.usualSetUp()
	setUp.Tries = 2
	setUp = s.level.Allowed(setUp)
	lost, err := s.playRound(autoplay.AnyTime, setUp, loseOnPurpose)
	if err != nil || !lost.Lost() {
		return err
	}
	_, err = s.playRound(autoplay.AnyTime, setUp, autoplay.AimingAt(lastGuess(lost).Number))
	return err
}

// rangeToContradict is small, so that the numbers run out before the tries do.
var rangeToContradict = game.Span{Min: 1, Max: 7}

func playContradictions(s *series) error {
	for _, reply := range []game.Reply{game.TooLow, game.TooHigh} {
		lie := func(r *autoplay.Round) error { return r.Answer(autoplay.Always(reply)) }
		if _, err := s.playRound(autoplay.AnyTime, s.setUp(rangeToContradict), lie); err != nil {
			return err
		}
	}
	return nil
}

func playWordsForReplies(s *series) error {
	return s.playWithBadAnswers(game.BadAnswer, s.usualSetUp(), func(r *autoplay.Round) (err error) {
		for err == nil && !r.Over() && len(r.Guesses) < 2 && s.a.Has(game.BadAnswer) {
			err = r.TryInvalidReply("zzz")
			if err == nil {
				err = r.AnswerOnce(autoplay.Holding(r.UsualSecret()))
			}
		}
		return err
	})
}

// playSeveralSecrets holds a low secret, a high one and a low one again, so that a range kept from a round before shows.
func playSeveralSecrets(s *series) error {
	_, err := s.play(autoplay.AnyTime, func(g *autoplay.Game) error {
		span := s.usualSetUp().Range
		quarter := int64(span.Width() / 4)
		for _, secret := range []int64{span.Min + quarter, span.Max - quarter, span.Min + quarter/2} {
			if _, err := g.WholeRound(s.usualSetUp(), autoplay.AimingAt(secret)); err != nil {
				return err
			}
		}
		return g.Leave()
	})
	return err
}

// heldRound judges a round in which the program guessed.
func (j *judgement) heldRound(r *autoplay.Round) {
	end, needed := replyIn(j.game, lastGuess(r).Exchange), r.Range.Halvings()
	possible := r.Possible()
	wasToldTheTruth := possible.Min <= possible.Max
	switch {
	case j.fails(rubric.ComputerGuesses) && !r.Over():
	// One guess more is allowed, for a search that keeps a wrong guess as an end of its range.
	case wasToldTheTruth && len(r.Guesses) > needed+1:
		at := promptIn(j.game, r.Guesses[needed].Exchange)
		j.failOnce(failure{fault: slowSearch, place: at, values: game.Values{Count: needed}})
	case wasToldTheTruth && r.Lost() && (possible.Width() > r.Range.Width()>>len(r.Guesses) || r.Tries >= needed):
		j.failOnce(failure{fault: givesUp, place: end})
	case r.Outcome == autoplay.EndedSomehow:
		j.failOnce(failure{fault: unaskedNumber, place: end})
	case r.Outcome == autoplay.Contradicted && !r.SaidLost:
		j.failOnce(failure{fault: believesLies, place: endOf(j.game, end.at), due: end.at.InPlaceOfLast(game.Contradiction)})
	case r.Outcome == autoplay.Contradicted:
		j.seen.see(r.Level, liesNoticed)
	case r.Lost() && !r.SaidLost && j.a.Text[game.SayLost] != "":
		j.failSilentLoss(end.at)
	}
}

// unfinishedSearch is for a program that repeats itself, gives up, or goes on and on.
func (j *judgement) unfinishedSearch(p *autoplay.Problem) failure {
	r := p.Round
	found := failure{fault: neverFinds, place: promptIn(j.game, p.Exchange), values: valuesOf(r)}
	found.values.Secret = r.Possible().Min
	if r.Left() == 1 && p.Exchange.ExitedCleanly() && rubric.Applies(j.a, rubric.Tries) {
		found.fault = tooFewTries
	}
	return found
}
