// Package check marks a program against an assignment by playing it.
//
// Package autoplay plays each game and records it. judge turns a record into
// findings, and only results turns findings into verdicts. checks.go lists the games of each check.
package check

import (
	"errors"
	"fmt"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// Config says what to check.
type Config struct {
	Assignment *game.Assignment
	Marking    rubric.Marking
	Machine    process.Machine
	Program    string        // for the report
	Timeout    time.Duration // for the program to say something
	Parallel   int           // games at once, where many are needed
	// Progress, if set, is called as each check's games begin.
	Progress func(step, steps int, name rubric.Name)
}

// A session is one check's games.
type session struct {
	a        *game.Assignment
	marking  rubric.Marking
	player   *autoplay.Player
	results  *results
	trial    trial
	timeout  time.Duration
	parallel int
	budget   time.Duration // of the program's own time, counted from its first run
}

// A gameProblem ends a check's games early.
type gameProblem struct{ problem *autoplay.Problem }

func (gameProblem) Error() string { return "play could not go on" }

var errOutOfTime = errors.New("out of time")

const tooSlow = "The program is too slow for this to be tried in time. Take out any pauses, or raise --timeout."

// Run plays the program. The report has every check, even if the machine is stopped early.
func Run(config Config) *Report {
	begun := config.Machine.Now()
	base := session{
		a: config.Assignment, marking: config.Marking, results: newResults(),
		timeout: config.Timeout, parallel: max(1, config.Parallel),
		player: autoplay.New(config.Assignment, config.Machine, config.Timeout), budget: max(time.Minute, 24*config.Timeout),
	}
	plan := trialsFor(config)
	var err error
	for i := 0; i < len(plan) && err == nil && !base.results.isUnplayable(); i++ {
		if config.Progress != nil {
			config.Progress(i+1, len(plan), plan[i].name)
		}
		s := base
		s.trial = plan[i]
		err = s.run()
		base.budget = s.budget
	}
	if err == nil && !base.results.isUnplayable() {
		err = tryBadInput(&base)
	}
	report := base.results.report(config, base.player.KnowsAnyLine(), err)
	report.seconds = config.Machine.Now().Sub(begun).Seconds()
	return report
}

// run returns an error only if the program could not be run.
func (s *session) run() error {
	const attempts = 3 // a secret outside the range, or one that the computer cannot find, spoils a game now and then
	for attempt := 1; ; attempt++ {
		err := s.trial.play(s)
		stop, halted := errors.AsType[gameProblem](err)
		switch {
		case errors.Is(err, errOutOfTime):
			s.results.runOutOfTime(s.trial.name)
			return nil
		case !halted:
			return err
		case stop.problem.Kind != autoplay.Contradiction && (stop.problem.Round == nil || !stop.problem.Round.ByComputer):
			if s.trial.name == rubric.Runs && !s.results.sawWholeRound() {
				s.results.giveUp()
			}
			return nil
		case attempt == attempts || s.results.status(s.trial.name) == Failed:
			return nil
		case attempt == attempts-1 && (s.trial.name == rubric.Runs || s.results.sawWholeRound()): // else every secret spoils it
			s.player.AwaitNewSecret()
		}
	}
}

// play plays one game, and records what it showed.
func (s *session) play(when autoplay.When, script autoplay.Script) (*autoplay.Game, error) {
	if s.player.Spent() > s.budget {
		return nil, errOutOfTime
	}
	g, err := s.player.Play(when, script)
	if err != nil {
		return nil, err
	}
	s.results.record(judge(s.a, s.marking, s.timeout, g), g, s.trial)
	if g.Problem != nil {
		return g, gameProblem{g.Problem}
	}
	return g, nil
}

// playRound plays a whole game of one round.
func (s *session) playRound(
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

// opening is a script that begins with the given guesses.
func opening(guesses ...int64) func(*autoplay.Round) error {
	return func(r *autoplay.Round) error { return r.Finish(guesses...) }
}

// setUp asks for a range like span, as far as the assignment lets it be chosen, and for plenty of tries.
func (s *session) setUp(span game.Span) game.Settings { return autoplay.Nearest(s.a, span) }

func (s *session) usualSetUp() game.Settings { return s.setUp(game.Span{Min: 1, Max: 100}) }

// decide gives the verdict of the check whose games these are.
func (s *session) decide(status Status, format string, args ...any) {
	s.results.record([]finding{{check: s.trial.name, status: status, detail: fmt.Sprintf(format, args...)}}, nil, s.trial)
}

// passIfPlayed passes the check if its games came to their end.
func (s *session) passIfPlayed(err error) error {
	if err != nil {
		return err
	}
	return s.pass()
}

func (s *session) pass() error {
	s.decide(Passed, "")
	return nil
}
