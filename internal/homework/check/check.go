// Package check marks a program against an assignment by playing it.
//
// Package autoplay plays each game and records it. judge turns a record into
// findings, and only the ledger turns findings into verdicts. checks.go lists the games of each check.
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
	ledger   *ledger
	trial    trial
	timeout  time.Duration
	parallel int
	budget   time.Duration // of the program's own time, counted from its first run
}

// A halt ends a check's games early.
type halt struct{ problem *autoplay.Problem }

func (halt) Error() string { return "play could not go on" }

type outOfTime struct{}

func (outOfTime) Error() string {
	return "The program is too slow for this to be tried in time. Take out any pauses, or raise --timeout."
}

// Run plays the program. The report has every check, even if the machine is stopped early.
func Run(config Config) *Report {
	begun := config.Machine.Now()
	base := session{
		a: config.Assignment, marking: config.Marking, ledger: newLedger(), timeout: config.Timeout, parallel: max(1, config.Parallel),
		player: autoplay.New(config.Assignment, config.Machine, config.Timeout), budget: max(time.Minute, 24*config.Timeout),
	}
	plan := trialsFor(config)
	var err error
	for i := 0; i < len(plan) && err == nil && !base.ledger.isHopeless(); i++ {
		if config.Progress != nil {
			config.Progress(i+1, len(plan), plan[i].name)
		}
		s := base
		s.trial = plan[i]
		err = s.run()
		base.budget = s.budget
	}
	if err == nil && !base.ledger.isHopeless() {
		err = tryBadInput(&base)
	}
	report := base.ledger.report(config, base.player.KnowsAnyLine(), err)
	report.seconds = config.Machine.Now().Sub(begun).Seconds()
	return report
}

// run returns an error only if the program could not be run.
func (s *session) run() error {
	const attempts = 3 // a secret outside the range, or one that the computer cannot find, spoils a game now and then
	for attempt := 1; ; attempt++ {
		err := s.trial.play(s)
		stop, halted := errors.AsType[halt](err)
		switch {
		case errors.Is(err, outOfTime{}):
			s.ledger.runOutOfTime(s.trial.name)
			return nil
		case !halted:
			return err
		case stop.problem.Kind != autoplay.Contradiction && (stop.problem.Round == nil || !stop.problem.Round.ByComputer):
			if s.trial.name == rubric.Runs && !s.ledger.sawWholeRound() {
				s.ledger.giveUp()
			}
			return nil
		case attempt == attempts || s.ledger.status(s.trial.name) == Failed:
			return nil
		case attempt == attempts-1 && (s.trial.name == rubric.Runs || s.ledger.sawWholeRound()): // else every secret spoils it
			s.player.AwaitNewSecret()
		}
	}
}

// play plays one game, and records what it showed.
func (s *session) play(when autoplay.When, script autoplay.Script) (*autoplay.Game, error) {
	if s.player.Spent() > s.budget {
		return nil, outOfTime{}
	}
	g, err := s.player.Play(when, script)
	if err != nil {
		return nil, err
	}
	s.ledger.record(judge(s.a, s.marking, s.timeout, g), g, s.trial)
	if g.Problem != nil {
		return g, halt{g.Problem}
	}
	return g, nil
}

// playRound plays a whole game of one round.
func (s *session) playRound(when autoplay.When, setUp game.Settings, script func(*autoplay.Round) error) (round *autoplay.Round, err error) {
	_, err = s.play(when, func(g *autoplay.Game) (err error) {
		if round, err = g.WholeRound(setUp, script); err != nil {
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
	s.ledger.record([]finding{{check: s.trial.name, status: status, detail: fmt.Sprintf(format, args...)}}, nil, s.trial)
}

// passUnless passes the check if its games came to their end.
func (s *session) passUnless(err error) error {
	if err == nil {
		s.decide(Passed, "")
	}
	return err
}
