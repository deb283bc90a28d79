package check

import (
	"errors"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

var (
	errOutOfTime = errors.New("out of time")
	usualRange   = game.Span{Min: 1, Max: 100}
)

// tooManyForChance is how often something must have been due, if it is to count as never happening.
// Chance explains that less than once in a million.
const tooManyForChance = 14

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
func (s *series) setUp(span game.Span) game.Settings {
	if s.player.Counts() {
		return autoplay.NearestToCount(s.level, span)
	}
	return autoplay.Nearest(s.level, span)
}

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
	return s.keepGame(g, s.trial, isSample), nil
}

// A stop is the game that a trial could not get past.
type stop struct{ *record }

func (s stop) Error() string { return s.Problem.Error() }

// play plays a game, and plays it again while a bad secret may be what stopped it. It returns a stop if no game gets through. A
// game that breaks down only as a round ends has got through.
func (s *series) play(when autoplay.When, script autoplay.Script) (*record, error) {
	const gamesPerSecret = 3 // of a program that is seeded from the clock
	for spoilt, atOnce := 1, 0; s.player.Spent() <= s.budget; spoilt++ {
		r, err := s.playAndJudge(when, false, script)
		if err != nil || r.Problem == nil || r.Problem.EndsRound {
			return r, err
		}
		atOnce++
		if len(r.Rounds) > 1 && r.Problem.Kind == autoplay.StraySecret {
			atOnce = 0 // some rounds do get through, so it is worth waiting for a game of them
		}
		if atOnce >= s.attemptsAfter(r) || spoilt == 300 {
			return r, stop{r}
		}
		if atOnce == gamesPerSecret || atOnce > 0 && atOnce%gamesPerSecret == 0 && isOfSecret(r.Problem) {
			s.player.AwaitNewSecret()
		}
	}
	return nil, errOutOfTime
}

// isOfSecret reports whether the problem is a secret that cannot be guessed, so that another secret may not have it.
func isOfSecret(p *autoplay.Problem) bool {
	return p.Kind == autoplay.StraySecret || p.Kind == autoplay.SecretRefused
}

// attemptsAfter is how many games in a row must end in a problem to show that no other secret would help.
func (s *series) attemptsAfter(r *record) int {
	p := r.Problem
	isInRound := p.Round != nil && p.Due.Line == ""
	exits := p.Kind == autoplay.Stopped && p.Exchange.State == process.Exited && (isInRound || len(r.Exchanges) == 1)
	switch {
	case s.a.ComputerGuesses, s.keepsItsSecret:
		return 1
	case isOfSecret(p) && p.Round.Range.Width() > 1:
		return 40
	case isOfSecret(p), exits, p.Kind == autoplay.NoWin, p.Kind == autoplay.Contradiction, p.Round != nil && p.Round.ByComputer:
		return 20
	default:
		return 1
	}
}

// playRound plays a whole game of one round. script may be nil.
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

// keepTrying calls try until that is done, or the attempts are used up. After four attempts each gets a fresh secret. If that
// means waiting for the clock, it stops after twelve seconds.
func (s *series) keepTrying(attempts int, try func(autoplay.When) (isDone bool, err error)) error {
	const atOnce, mostSeconds = 4, 12
	seconds := 0
	for attempt := range attempts {
		when := autoplay.AnyTime
		if attempt >= atOnce && !s.keepsItsSecret && !s.player.Counts() {
			when = autoplay.Afresh
			seconds++
		}
		if seconds > mostSeconds && s.player.Seeding() == autoplay.EachSecond {
			break
		}
		if isDone, err := try(when); isDone || err != nil {
			return err
		}
	}
	return nil
}

// roundsToBeSure is how many it takes for one guess in each to be right at least once.
func roundsToBeSure(setUp game.Settings) int {
	return tooManyForChance * (1 + int(min(setUp.Range.Width(), largestCounted)))
}

// largestCounted is the most numbers in a range in which a lucky guess is waited for.
const largestCounted = 100

// hasSeen reports whether all of the sights have been seen at this level.
func (s *series) hasSeen(sights ...sight) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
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
