package check

import (
	"fmt"
	"math"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

func playOutsideRange(s *session) error {
	setUp := s.setUp(game.Span{Min: 10, Max: 20})
	span := setUp.Range
	if span.Min < math.MinInt32 || span.Max > math.MaxInt32 {
		s.decide(Undecided, "The range is too wide to guess outside it.")
		return nil
	}
	if s.a.RefusalOf(span.Min-1, span)+s.a.RefusalOf(span.Max+1, span) == "" {
		return s.passIfPlayed(s.playOpeners(opener{10, 20, []int64{9, 21, 1, 1000, 9}}))
	}
	var refused []invalidAnswer
	answered := []int64{span.Min, span.Max}
	for _, outside := range []int64{span.Min - 1, span.Max + 1} {
		if line := s.a.RefusalOf(outside, span); line != "" {
			refused = append(refused, invalidAnswer{fmt.Sprint(outside), line})
		} else {
			answered = append(answered, outside)
		}
	}
	if err := s.playRefusals(setUp, refused...); err != nil {
		return err
	}
	for _, guess := range answered {
		if _, err := s.playRound(autoplay.AnyTime, setUp, opening(guess)); err != nil {
			return err
		}
	}
	return s.pass()
}

func playWords(s *session) error {
	return s.passIfPlayed(s.playRefusals(s.usualSetUp(), invalidAnswer{
		"abc", game.BadAnswer,
	}, invalidAnswer{"seven", game.BadAnswer}))
}

func playBadSettings(s *session) error {
	_, err := s.play(autoplay.AnyTime, func(g *autoplay.Game) error {
		s.fumble(g, game.BadSetting)
		_, err := g.WholeRound(s.usualSetUp(), autoplay.Halve)
		return err
	})
	return s.passIfPlayed(err)
}

// fumble has g give the answers that line should refuse. That line may be the only one with the name.
func (s *session) fumble(g *autoplay.Game, line game.Line) {
	g.Fumbles = line
	if s.results.status(rubric.PlayerName) != Failed {
		g.Name = autoplay.FullName
	}
}

// An invalidAnswer is one that a line should refuse.
type invalidAnswer struct {
	typed string
	line  game.Line
}

// playRefusals types the answers before the first guess and again before the second.
// It plays to a win, and with a limit to a loss too, where having counted them shows.
func (s *session) playRefusals(setUp game.Settings, answers ...invalidAnswer) error {
	for _, loses := range []bool{false, setUp.Tries > 0} {
		_, err := s.play(autoplay.AnyTime, func(g *autoplay.Game) error {
			s.fumble(g, answers[0].line)
			r, err := g.Round(setUp)
			for err == nil && !r.Over() && len(r.Guesses) < 2 {
				for _, answer := range answers {
					if err := r.TryInvalid(answer.typed, answer.line); err != nil {
						return err
					}
				}
				err = r.Guess(r.Next())
			}
			if err == nil && loses {
				err = loseOnPurpose(r)
			}
			if err != nil {
				return err
			}
			return r.Finish()
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// tryBadInput only warns, since the assignment does not ask for this.
func tryBadInput(s *session) error {
	if s.player.Spent() > s.budget {
		return nil
	}
	for _, attempt := range []struct {
		keys, warning string
		coped         process.State
	}{
		{"\x04", "When its input ends (Ctrl-D), the program does not stop.", process.Exited},
		{"abc\n", "When a word is typed for a guess, the program does not simply ask again.", process.Waiting},
	} {
		coped := true
		_, err := s.player.Play(autoplay.AnyTime, func(g *autoplay.Game) error {
			if _, err := g.Round(s.usualSetUp()); err != nil {
				return err
			}
			e, err := g.Press(attempt.keys, min(s.timeout, time.Second))
			coped = e.State == attempt.coped
			return err
		})
		if err != nil {
			return err
		}
		if !coped && (attempt.coped == process.Exited || !s.a.Has(game.BadAnswer) && !s.a.ComputerGuesses) {
			s.results.warn(attempt.warning)
		}
	}
	return nil
}
