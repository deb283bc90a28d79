package check

import (
	"errors"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

var (
	errOutOfTime = errors.New("out of time")
	usualRange   = game.Span{Min: 1, Max: 100}
)

// A series is the games of one trial at one level.
type series struct {
	*session
	trial trial
	level *game.Assignment
	first int // the place of its first game among the session's records
}

func (s *session) newSeries(t trial, level *game.Assignment) *series {
	return &series{session: s, trial: t, level: level, first: len(s.records)}
}

// setUp asks for a range like span, as far as the assignment lets it be chosen, and for plenty of tries.
func (s *series) setUp(span game.Span) game.Settings { return autoplay.Nearest(s.level, span) }

func (s *series) usualSetUp() game.Settings { return s.setUp(usualRange) }

// playAndJudge plays one game, whatever time that takes. An error means that the program could not be run.
func (s *series) playAndJudge(when autoplay.When, isSample bool, script autoplay.Script) (*record, error) {
	g, err := s.player.Play(when, func(g *autoplay.Game) error {
		if s.takesFullName {
			g.Name = autoplay.FullName
		}
		return script(g)
	})
	if err != nil {
		return nil, err
	}
	r := &record{Game: g, trial: s.trial.name, isSpecial: s.trial.isSpecial, isSample: isSample}
	r.findings = judge(g, s.Marking, s.Timeout)
	s.keep(r)
	return r, nil
}

// play returns the game's Problem as an error, unless that came only as a round was ending.
func (s *series) play(when autoplay.When, script autoplay.Script) (*record, error) {
	if s.player.Spent() > s.budget {
		return nil, errOutOfTime
	}
	r, err := s.playAndJudge(when, false, script)
	if err == nil && r.Problem != nil && !r.Problem.EndsRound {
		return r, r.Problem
	}
	return r, err
}

// playRound plays a whole game of one round.
func (s *series) playRound(
	when autoplay.When, setUp game.Settings, script func(*autoplay.Round) error,
) (round *autoplay.Round, err error) {
	_, err = s.play(when, func(g *autoplay.Game) (err error) {
		round, err = g.WholeRound(setUp, script)
		if err != nil {
			return err
		}
		return g.Leave()
	})
	return round, err
}

// keepTrying calls try until it is done. A program that needs a new second for a new
// secret gets a few tries at once, which try may put to use, and then only so many seconds.
func (s *series) keepTrying(attempts int, try func(autoplay.When) (isDone bool, err error)) error {
	const atOnce, mostSeconds = 4, 12
	isSlowToChange := s.player.Seeding() == autoplay.EachSecond
	switch {
	case s.player.ExpectsNoWins(), isSlowToChange && s.statusOf(rubric.SecretVaries) != Passed:
		attempts = atOnce
	case isSlowToChange:
		attempts = min(attempts, atOnce+mostSeconds)
	}
	for attempt := range attempts {
		when := autoplay.Afresh
		if attempt < atOnce {
			when = autoplay.AnyTime
		}
		if isDone, err := try(when); isDone || err != nil {
			return err
		}
	}
	return nil
}

// hasSeen reports whether all of the sights have been seen at this level.
func (s *series) hasSeen(sights ...sight) bool {
	level := s.level.Usual().Level
	return !slices.ContainsFunc(sights, func(wanted sight) bool { return !s.seen.has(wanted.at(level)) })
}

// hasFailed reports whether a game of this series has failed a check.
func (s *series) hasFailed(name rubric.Name) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(s.records[s.first:], func(r *record) bool { return r.fails(name) })
}

func (s *session) statusOf(name rubric.Name) Status { return s.verdicts()[name].status }
