// Package check marks a program against an assignment by playing it.
//
// It works in five steps, and each uses only what the one before gives it:
//
//  1. Trials (trials.go) have package autoplay play games, and keep a record of each.
//  2. A table of the program's own words must explain every response (table.go). If it cannot, there is no score.
//  3. Each record is judged (judge.go), and then all of them together (across.go). That gives sights, which are
//     things that a correct program does, and failures, which are places where this one went wrong.
//  4. Each check lists the sights that it needs (checks.go). Its verdict follows from those and the failures (verdict.go).
//  5. A failure is drawn as the student would see it (draw.go), and its cost is taken off the worth (score.go).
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
	"example.com/guessh/internal/usertext"
)

// Config says what to check.
type Config struct {
	Assignment *game.Assignment
	Marking    rubric.Marking
	Machine    process.Machine
	Program    string        // for the report
	Compiler   string        // its name and version, for the report; optional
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

// endsTrial reports whether the game belongs to a trial, and ended in a way that the trial's other games would too.
func (r *record) endsTrial(name rubric.Name) bool {
	return r.trial.name == name && (r.isStop || r.Problem == nil || r.Problem.EndsRound)
}

// A history is all that the verdicts rest on.
type history struct {
	// set is the teacher's assignment. a is the same, without any question that the program does not ask.
	set, a  *game.Assignment
	records []*record
	seen    evidence // in all the records
	// overall has one failure if the program is unfinished, which says how far it gets. Otherwise it is empty.
	overall []failure
	doubt   *doubt // set if the program was not followed

	hasOneHint     bool // the survey got the same reply to low and high guesses
	secretMoves    bool // within a round
	isNeverWon     bool
	keepsItsSecret bool // it is the same in every run
	// lacksFaketime is set if a secret from the clock was seen, or may have been, and the clock cannot be shifted.
	lacksFaketime   bool
	mayChangeSlowly bool // its secret was always the same, but that may be its generator's fault
}

// A session plays one program.
type session struct {
	Config
	player *autoplay.Player
	habits autoplay.Habits
	// takesFullName is set once a name of two words has done no harm.
	// Later games then use it, since a rare line may be the only one with the name.
	takesFullName bool
	budget        time.Duration // of the program's own time, counted from its first run

	mu sync.Mutex
	history
}

// Run plays the program. The report has every check, even if the machine is stopped early.
func Run(config Config) *Report {
	begun := config.Machine.Now()
	s := &session{Config: config, budget: max(time.Minute, 24*config.Timeout)}
	s.history = history{set: config.Assignment, a: config.Assignment, seen: evidence{}}
	s.player = autoplay.New(s.a, s.Machine, s.Timeout)
	warnings, err := s.playAll()
	if err != nil {
		return Unchecked(config, OfWork, usertext.Escape(err.Error()))
	}
	report := s.report(config)
	report.Warnings = append(report.Warnings, warnings...)
	report.seconds = config.Machine.Now().Sub(begun).Seconds()
	return report
}

func (s *session) playAll() (warnings []string, err error) {
	for _, step := range []func() error{s.refuseEndlessSearch, s.findHabits, s.findMovingSecret, s.playTrials} {
		if err := step(); err != nil || s.isOver() {
			return nil, err
		}
	}
	return s.tryBadInput()
}

// isOver reports whether more games could teach us nothing.
func (s *session) isOver() bool { return len(s.overall) > 0 || s.doubt != nil }

// doubtIf withholds the score if there is a response that could not be placed.
func (s *session) doubtIf(at *place, reason string) {
	if at != nil && s.doubt == nil {
		s.doubt = &doubt{reason, at}
	}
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
	if r.Problem != nil && r.Problem.Kind == autoplay.Unreadable {
		s.doubtIf(new(replyIn(r.Game, r.Problem.Exchange)), unknownResponse)
	}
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
