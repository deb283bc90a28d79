package check

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// This file is for assignments in which the program guesses, and we hold the secret.

func (s *session) playAgainst(judge autoplay.Judge) (*autoplay.Round, error) {
	return s.playRound(autoplay.AnyTime, s.usualSetUp(), func(r *autoplay.Round) error { return r.Answer(judge) })
}

// playFirstSecrets lets any program win once, whatever its search is like.
func playFirstSecrets(s *session) error {
	if _, err := s.playAgainst(autoplay.Always(game.Correct)); err != nil {
		return err
	}
	_, err := s.playRound(autoplay.AnyTime, s.usualSetUp(), autoplay.Halve)
	return err
}

// secretsToHold is every one of a small range, and else those at its ends and a seeded sample. The ends come first.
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

func playEverySecret(s *session) error {
	var games errgroup.Group
	games.SetLimit(s.parallel)
	var stopped atomic.Bool
	for _, secret := range secretsToHold(s.usualSetUp().Range) {
		games.Go(func() error {
			if stopped.Load() || s.results.status(s.trial.name) == Failed {
				return nil
			}
			_, err := s.playAgainst(autoplay.Holding(secret))
			stopped.CompareAndSwap(false, err != nil)
			return err
		})
	}
	return s.passIfPlayed(games.Wait())
}

// playOutOfTries resists to the end, and then admits the last guess of another such round.
func playOutOfTries(s *session) error {
	setUp := shortened(s.a, s.usualSetUp())
	lost, err := s.playRound(autoplay.AnyTime, setUp, loseOnPurpose)
	if err != nil || !lost.Lost() {
		return err
	}
	last := lost.Guesses[len(lost.Guesses)-1].Number
	_, err = s.playRound(autoplay.AnyTime, setUp, opening(last))
	return s.passIfPlayed(err)
}

func playContradictions(s *session) error {
	for _, reply := range []game.Reply{game.TooLow, game.TooHigh} {
		if _, err := s.playAgainst(autoplay.Always(reply)); err != nil {
			return err
		}
	}
	return nil
}

func playWordsForReplies(s *session) error {
	_, err := s.play(autoplay.AnyTime, func(g *autoplay.Game) error {
		s.fumble(g, game.BadAnswer)
		_, err := g.WholeRound(s.usualSetUp(), func(r *autoplay.Round) (err error) {
			for err == nil && !r.Over() && len(r.Guesses) < 2 {
				err = r.TryInvalidReply("zzz")
				if err == nil {
					err = r.AnswerOnce(autoplay.Holding(r.UsualSecret()))
				}
			}
			return err
		})
		return err
	})
	return s.passIfPlayed(err)
}

// playSeveralSecrets holds a low secret, a high one and a low one again, so that a range kept from a round before shows.
func playSeveralSecrets(s *session) error {
	g, err := s.play(autoplay.AnyTime, func(g *autoplay.Game) error {
		span := s.usualSetUp().Range
		quarter := int64(span.Width() / 4)
		for _, secret := range []int64{span.Min + quarter, span.Max - quarter, span.Min + quarter/2} {
			if _, err := g.WholeRound(s.usualSetUp(), opening(secret)); err != nil {
				return err
			}
		}
		return g.Leave()
	})
	if err != nil || len(g.Rounds) < 2 {
		return err
	}
	return s.pass()
}

// heldRound judges a round in which the program guessed.
func (j *judgement) heldRound(r *autoplay.Round) {
	last := r.Guesses[len(r.Guesses)-1]
	possible, most := r.Possible(), r.Range.Halvings()+1 // one spare, for those who keep a wrong guess as an end
	isTrue := possible.Min <= possible.Max
	if r.Over() {
		j.pass(rubric.Runs, rubric.Prompts, rubric.Text)
	}
	switch {
	case len(r.Guesses) > most && isTrue && (r.Over() || !j.has(rubric.ComputerGuesses, Failed)):
		const tooMany = "The program took %d guesses, where halving needs at most %d."
		j.fail(rubric.ComputerGuesses, fmt.Sprintf(tooMany, len(r.Guesses), most-1)+listGuesses(r))
	case r.Lost() && isTrue && possible.Width() > r.Range.Width()>>len(r.Guesses),
		r.Lost() && isTrue && r.Tries >= most-1:
		j.fail(rubric.ComputerGuesses, "The tries ran out, and halving would have come nearer."+listGuesses(r))
	case r.Outcome == autoplay.EndedSomehow:
		j.fail(rubric.Text, "The program names the last number that is left without asking about it."+describe(j.game, last.Exchange))
	case r.Outcome == autoplay.Contradicted && r.SaidLost:
		j.pass(rubric.Contradiction)
	case r.Outcome == autoplay.Contradicted:
		j.fail(rubric.Contradiction, "No number fits the answers, and the program did not say so."+
			describe(j.game, last.Exchange))
	case r.Lost() && r.SaidLost:
		j.pass(rubric.Lost)
	}
	j.offersAnotherRound(r, last)
}

func listGuesses(r *autoplay.Round) string {
	const most = 12
	words := map[autoplay.Side]string{autoplay.Below: "too low", autoplay.Above: "too high", autoplay.OnTarget: "right"}
	var listed []string
	for _, guess := range r.Guesses[:min(len(r.Guesses), most)] {
		listed = append(listed, fmt.Sprintf("%d (%s)", guess.Number, words[guess.Side]))
	}
	if len(r.Guesses) > most {
		listed = append(listed, "...")
	}
	var rows string
	label := "guessed"
	for row := range slices.Chunk(listed, 5) {
		rows += labelled(label, strings.Join(row, ", "))
		label = ""
	}
	return labelled("range", fmt.Sprintf("%d to %d", r.Range.Min, r.Range.Max)) + rows
}

// guessesOn is for a program that should have ended the round with p.Line.
func (j *judgement) guessesOn(p *autoplay.Problem, shown string) {
	switch p.Line {
	case game.SayLost:
		j.fail(rubric.Tries, fmt.Sprintf("The limit on tries is %d, but the program guessed again after that.", p.Round.Tries)+shown)
	case game.Contradiction:
		j.fail(rubric.Contradiction, "No number fits the answers, but the program guessed again."+shown)
	default:
		j.fail(rubric.Runs, "The program was told that its guess was right, but guessed again."+shown)
	}
}

func (j *judgement) neverFinds(p *autoplay.Problem) {
	r := p.Round
	if possible := r.Possible(); possible.Min > possible.Max {
		return // it was lied to
	}
	if r.Tries > 0 && len(r.Guesses) == r.Tries-1 && p.Exchange.ExitedCleanly() && rubric.Applies(j.a, rubric.Tries) {
		j.fail(rubric.Tries, fmt.Sprintf("The limit on tries is %d, but the round ended after %d.", r.Tries, len(r.Guesses))+
			listGuesses(r))
		return
	}
	j.fail(rubric.ComputerGuesses, "The program never finds the secret. Each answer should rule out the guess itself too."+listGuesses(r))
}
