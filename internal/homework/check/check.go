// Package check marks a program against an assignment by playing it.
//
// Package autoplay plays each game and records it. judge turns a record into
// findings, and only results turns findings into verdicts. checks.go lists the games of each check.
//
// # Chance
//
// both-ends tries a range of two numbers where one is asked, and otherwise the assignment's own. If an end does not
// turn up, it draws again, from five numbers if it can. This time a draw counts only if it was made at a scattered
// time, or differs from the one before. A secret that seems never to change is drawn again too, at scattered times
// and from a wide range. libfaketime breaks some programs, so a crash or a hang counts only if it also happens on the true clock.
//
// If those draws are uniform and independent, a false failure needs one of these, which is less than 1 in 15,000:
//   - The same secret in so many runs that chance would give it once in a million; tested twice: 0.000002.
//   - No win in so many guesses that 14 were to be expected: 0.000001.
//   - An end never picked in 50 draws from 5 numbers, or 1,106 from 100; tested twice with menus: 2 × 2 × 0.000015.
//
// The first sample goes on to four draws for each number, or 10 seconds, so a secret just outside the range is
// caught about 98 times in 100.
package check

import (
	"errors"
	"fmt"
	"maps"
	"slices"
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
	Progress   Progress      // optional
}

// Progress is called as each check's games begin.
type Progress func(step, steps int, name rubric.Name)

// A session is one check's games.
type session struct {
	a        *game.Assignment
	marking  rubric.Marking
	machine  process.Machine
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
	s := &session{
		a: config.Assignment, marking: config.Marking, machine: config.Machine, results: newResults(),
		player:  autoplay.New(config.Assignment, config.Machine, config.Timeout),
		timeout: config.Timeout, parallel: max(1, config.Parallel), budget: max(time.Minute, 24*config.Timeout),
	}
	err := refuseEndlessSearch(s.a)
	if err == nil {
		err = s.fitQuestions()
	}
	if err == nil {
		err = s.playTrials(config.Progress)
	}
	if err == nil && !s.results.unplayable {
		err = tryBadInput(s)
	}
	report := s.results.report(config, s.player.KnowsAnyLine(), err)
	report.seconds = config.Machine.Now().Sub(begun).Seconds()
	return report
}

func refuseEndlessSearch(a *game.Assignment) error {
	for _, at := range a.EachLevel() {
		usual := autoplay.Nearest(at, usualRange)
		if !a.GivesDirection() && usual.Range.Width() >= largestSampled && (usual.Tries == 0 || usual.Tries > largestSampled) {
			return errors.New("with no direction, a secret among more than 1,000 numbers cannot be found; give the assignment fewer, or a limit")
		}
	}
	return nil
}

func (s *session) playTrials(progress Progress) error {
	plan := trialsFor(s.a, s.marking)
	aboutQuestions := maps.Clone(s.results.verdicts)
	for i := 0; i < len(plan) && !s.results.unplayable; i++ {
		s.trial = plan[i]
		if s.results.cannotBeWon && slices.Contains(needWin, s.trial.name) {
			continue
		}
		if progress != nil {
			progress(i+1, len(plan), s.trial.name)
		}
		usual, levels := s.a, s.a.EachLevel()
		if s.trial.needsLoss {
			s.a = levels[max(0, slices.IndexFunc(levels, rubric.CanBeLost))]
		}
		if err := s.run(); err != nil {
			return err
		}
		s.a = usual
		drawsAfresh := s.player.Seeding() != autoplay.EachSecond
		if !s.results.cannotBeWon && s.results.wins.isDisproved(drawsAfresh) { // so those games were misread: begin again
			s.results = &results{verdicts: aboutQuestions, topics: map[string]bool{}, wins: s.results.wins}
			s.results.cannotBeWon = true
			s.results.add(s.results.wins.finding())
			s.player.ExpectNoWins()
			i = -1
		}
	}
	return nil
}

// run returns an error only if the program could not be run.
func (s *session) run() error {
	const attempts = 3
	for attempt := 1; ; attempt++ {
		err := s.trial.play(s)
		stop, stopped := errors.AsType[gameProblem](err)
		isFirst := s.trial.name == rubric.Runs
		switch {
		case errors.Is(err, errOutOfTime):
			s.results.runOutOfTime(s.trial.name)
			return nil
		case !stopped:
			return err
		case attempt == attempts || !stop.mayDependOnSecret() || !isFirst && s.results.status(s.trial.name) == Failed:
			s.results.wasCutShort = true
			s.results.unplayable = s.results.unplayable || isFirst && !s.results.wholeRound && !stop.isContradiction()
			return nil
		case attempt == attempts-1 && (isFirst || s.results.wholeRound): // else every secret spoils it
			s.player.AwaitNewSecret()
		}
	}
}

func (p gameProblem) isContradiction() bool { return p.problem.Kind == autoplay.Contradiction }

// mayDependOnSecret is true of a secret outside the range, one that the computer cannot find, and a crash in mid-round.
func (p gameProblem) mayDependOnSecret() bool {
	round := p.problem.Round
	crashed := p.problem.Kind == autoplay.Stopped && p.problem.Exchange.State == process.Exited
	return p.isContradiction() || round != nil && (round.ByComputer || crashed && p.problem.Line == "")
}

func (s *session) record(g *autoplay.Game) {
	s.results.record(judge(s.a, s.marking, s.timeout, g), g, s.trial)
}

// play plays one game, and records what it showed. A fault at the very end of a round is no reason to stop.
func (s *session) play(when autoplay.When, script autoplay.Script) (*autoplay.Game, error) {
	if s.player.Spent() > s.budget {
		return nil, errOutOfTime
	}
	g, err := s.player.Play(when, script)
	if err != nil {
		return nil, err
	}
	s.record(g)
	if g.Problem != nil && !g.Problem.EndsRound {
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

var usualRange = game.Span{Min: 1, Max: 100}

func (s *session) usualSetUp() game.Settings { return s.setUp(usualRange) }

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
