package check

import (
	"fmt"
	"math"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/autoplay"
)

// This file has the trials that type answers which the program should refuse.

func playOutsideRange(s *series) error {
	setUp := s.setUp(game.Span{Min: 10, Max: 20})
	span := setUp.Range
	if span.Min < math.MinInt32 || span.Max > math.MaxInt32 {
		return nil // a program need not read numbers that large
	}
	var refused []invalidAnswer
	var answered []int64
	for _, outside := range []int64{span.Min - 1, span.Max + 1} {
		if line := s.a.RefusalOf(outside, span); line != "" {
			refused = append(refused, invalidAnswer{fmt.Sprint(outside), line})
		} else {
			answered = append(answered, outside)
		}
	}
	if len(refused) > 0 {
		if err := s.playRefusals(setUp, refused...); err != nil {
			return err
		}
	}
	if len(answered) == 2 { // a reply of the program's own that serves both sides shows only within one round
		answered = append(answered, 1, 1000)
	}
	answered = append(answered, span.Min, span.Max)
	for ; len(answered) > 0; answered = answered[1:] { // a round may end before its last guess
		if _, err := s.playRound(autoplay.AnyTime, setUp, autoplay.AimingAt(answered...)); err != nil {
			return err
		}
		if s.hasSeen(guessBelow, guessAbove, guessAtMin, guessAtMax) {
			break
		}
	}
	return nil
}

func playWords(s *series) error {
	if !s.a.Has(game.BadAnswer) { // only an unknown level is refused
		return s.playWithBadAnswers(game.BadAnswer, s.usualSetUp(), nil)
	}
	return s.playRefusals(s.usualSetUp(), invalidAnswer{"abc", game.BadAnswer}, invalidAnswer{"seven", game.BadAnswer})
}

// playBadSettings also gives the smallest settings that make sense, which must not be refused.
func playBadSettings(s *series) error {
	if err := s.playWithBadAnswers(game.BadSetting, s.usualSetUp(), nil); err != nil {
		return err
	}
	smallest := s.setUp(game.Span{Min: 1, Max: 1})
	if s.a.HasFreeRange() { // equal ends have a check of their own
		smallest = s.usualSetUp()
	}
	smallest.Tries = 1
	_, err := s.playRound(autoplay.AnyTime, s.level.Allowed(smallest), nil)
	return err
}

// playWithBadAnswers plays a round whose set-up questions first get the answers that line should refuse.
func (s *series) playWithBadAnswers(line game.Line, setUp game.Settings, script func(*autoplay.Round) error) error {
	_, err := s.play(autoplay.AnyTime, func(g *autoplay.Game) error {
		g.Refusal = line
		_, err := g.WholeRound(setUp, script)
		return err
	})
	return err
}

// An invalidAnswer is one that a line should refuse.
type invalidAnswer struct {
	typed string
	line  game.Line
}

// playRefusals types the bad answers before the first guess, and again before the second. It plays to a win and, if there is a
// limit, to a loss, since either count shows whether they were taken for guesses.
func (s *series) playRefusals(setUp game.Settings, answers ...invalidAnswer) error {
	try := func(when autoplay.When, rest func(*autoplay.Round) error) (round *autoplay.Round, err error) {
		_, err = s.play(when, func(g *autoplay.Game) (err error) {
			g.Refusal = answers[0].line
			round, err = g.WholeRound(setUp, func(r *autoplay.Round) error { return typeInvalid(r, answers, rest) })
			return err
		})
		return round, err
	}
	err := s.keepTrying(roundsToBeSure(setUp), func(when autoplay.When) (bool, error) {
		r, err := try(when, (*autoplay.Round).Finish)
		return err != nil || r.Won() && len(r.Guesses) >= min(2, int(min(r.Range.Width(), 2))) || r.Tries > 0 && r.Lost(), err
	})
	if err != nil || setUp.Tries == 0 {
		return err
	}
	return s.keepTrying(20, func(when autoplay.When) (bool, error) {
		r, err := try(when, loseOnPurpose)
		return err != nil || !r.Won() || r.Left() < 0, err
	})
}

func typeInvalid(r *autoplay.Round, answers []invalidAnswer, rest func(*autoplay.Round) error) error {
	for !r.Over() && len(r.Guesses) < 2 {
		for _, answer := range answers {
			if err := r.TryInvalid(answer.typed, answer.line); err != nil {
				return err
			}
		}
		if err := r.Miss(); err != nil {
			return err
		}
	}
	return rest(r)
}

// seeRefusal notes an answer that was refused, in a game that then went on to its end.
func (j *judgement) seeRefusal(e *autoplay.Exchange) {
	if j.game.Problem != nil && !j.game.Problem.EndsRound || len(e.Expected) == 0 || e.Expected[0].Line.Role() != game.Refuses {
		return
	}
	refusal, question := e.Expected[0], e.Expected[len(e.Expected)-1].Line
	level := refusal.Values.Level
	switch {
	case question == game.AskLevel:
		j.seen.see("", levelRefused)
	case refusal.Line == game.BadSetting:
		j.seen.see("", badSetting)
	case refusal.Line == game.BadAnswer:
		j.seen.see("", wordRefused)
	case refusal.Values.Guess < refusal.Values.Range.Min:
		j.seen.see(level, guessBelow)
	default:
		j.seen.see(level, guessAbove)
	}
}
