// Package check marks a program against an assignment by playing it.
//
// It works in four steps, and each uses only what the one before gives it:
//
//  1. Trials (trials.go) have package autoplay play games, and keep a record of each.
//  2. Each record is judged (judge.go), and then all of them together (across.go). That gives sights, which are
//     things that a correct program does, and failures, which are places where this one went wrong.
//  3. Each check lists the sights that it needs (checks.go). Its verdict follows from those and the failures (verdict.go).
//  4. A failure is drawn as the student would see it on their own screen (draw.go).
//
// # Chance
//
// Some faults show only as something that never happens. If secrets are uniform and independent, a correct program
// fails in one of these ways less than once in 15,000 checks:
//   - The same secret in so many rounds that chance would give it once in a million; tested twice: 0.000002.
//   - No win, or none on the last try, in so many guesses that 14 were to be expected: 2 × 0.000001.
//   - An end never picked in 50 draws from 5 numbers, or 1,106 from 100; tested twice with menus: 2 × 2 × 0.000015.
//
// Each level after the first adds its own two ends to that.
package check

import (
	"errors"
	"sync"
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
	Folder     string        // that the program runs in, if its student should not see that path
	Timeout    time.Duration // for the program to say something
	Parallel   int           // games at once, where many are needed
	Progress   Progress      // optional
}

// Progress is called as each check's games begin.
type Progress func(step, steps int, name rubric.Name)

// A record is one game, and what it shows by itself.
type record struct {
	*autoplay.Game
	findings
	trial    trial // that it was played for; empty for a game of the survey
	isSample bool  // its secret is a fair draw, and can be tallied
	isStop   bool  // its trial gave up after this game
}

// specialTrial names the game's trial, if that is a special one.
func (r *record) specialTrial() rubric.Name {
	if r.trial.isSpecial {
		return r.trial.name
	}
	return ""
}

// endsTrial reports whether the game belongs to a trial, and ended in a way that the trial's other games would too.
func (r *record) endsTrial(name rubric.Name) bool {
	return r.trial.name == name && (r.isStop || r.Problem == nil || r.Problem.EndsRound)
}

// A history is all that the verdicts rest on.
type history struct {
	// set is the teacher's assignment. a is the same, without any question that the program does not ask.
	set, a  *game.Assignment
	records []*record
	// overall has one failure if the program is unfinished, which says how far it gets. Otherwise it is empty.
	overall           []failure
	isOtherAssignment bool
	hasOneHint        bool // the survey got the same reply to low and high guesses
	ranOutOfTime      bool
}

// A session plays one program.
type session struct {
	Config
	player *autoplay.Player
	habits autoplay.Habits
	survey *autoplay.Survey
	// takesFullName is set once a name of two words has done no harm.
	// Later games then use it, since a rare line may be the only one with the name.
	takesFullName bool
	// keepsItsSecret is set once the secret is known to be the same in every run.
	keepsItsSecret bool
	isOpeningSure  bool // the guessing was seen to begin where it is expected
	hasSoughtRange bool // a secret far outside the range has been followed up
	isNeverWon     bool
	hasFalseWins   bool          // the guesses on one side of the secret end the round, so no secret can be found
	budget         time.Duration // of the program's own time, counted from its first run

	mu sync.Mutex
	history
	seen evidence // in all the records
}

// Run plays the program. The report has every check, even if the machine is stopped early.
func Run(config Config) *Report {
	begun := config.Machine.Now()
	s := &session{
		Config: config, history: history{set: config.Assignment, a: config.Assignment}, seen: evidence{},
		budget: max(time.Minute, 24*config.Timeout),
	}
	s.player = autoplay.New(s.a, s.Machine, s.Timeout)
	warnings, err := s.playAll()
	report := s.report(config, err)
	report.Warnings = append(report.Warnings, warnings...)
	report.seconds = config.Machine.Now().Sub(begun).Seconds()
	return report
}

func (s *session) playAll() (warnings []string, err error) {
	for _, step := range []func() error{s.refuseEndlessSearch, s.findHabits, s.playTrials} {
		if err := step(); err != nil || len(s.overall) > 0 {
			return nil, err
		}
	}
	return s.tryBadInput()
}

func (s *session) refuseEndlessSearch() error {
	for _, at := range s.a.EachLevel() {
		usual := autoplay.Nearest(at, usualRange)
		if !s.a.GivesDirection() && usual.Range.Width() >= largestSampled && (usual.Tries == 0 || usual.Tries > largestSampled) {
			return errors.New("with no direction, a secret among more than 1,000 numbers cannot be found; give the assignment fewer, or a limit")
		}
	}
	return nil
}

func (s *session) keepGame(g *autoplay.Game, t trial, isSample bool) *record {
	r := &record{Game: g, findings: judge(g, s.Marking, s.Timeout), trial: t, isSample: isSample}
	s.keep(r)
	return r
}

func (s *session) lastRecord() *record { return s.records[len(s.records)-1] }

func (s *session) keep(r *record) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.records = append(s.records, r)
	s.seen.add(r.seen)
}

// tryBadInput types Ctrl-D and a word. It only warns, since the assignment does not ask a program to survive them.
func (s *session) tryBadInput() (warnings []string, err error) {
	attempts := []struct {
		keys, warning string
		coped         process.State
	}{
		{"\x04", "When its input ends (Ctrl-D), the program does not stop.", process.Exited},
		{"abc\n", "When a word is typed for a guess, the program does not simply ask again.", process.Waiting},
	}
	if s.a.Has(game.BadAnswer) || s.a.ComputerGuesses {
		attempts = attempts[:1]
	}
	for _, attempt := range attempts {
		if err != nil || s.player.Spent() > s.budget {
			break
		}
		coped := true
		_, err = s.player.Play(autoplay.AnyTime, func(g *autoplay.Game) error {
			if _, err := g.Round(autoplay.Nearest(s.a, usualRange)); err != nil {
				return err
			}
			e, err := g.Press(attempt.keys, min(s.Timeout, time.Second))
			coped = e.State == attempt.coped
			return err
		})
		if !coped {
			warnings = append(warnings, attempt.warning)
		}
	}
	return warnings, err
}
