// Package autoplay plays somebody else's guessing game, and records what each piece of its text meant.
//
// It knows the assignment's own lines. What any other line means it finds by
// experiment, so it needs no language. It gives no verdicts, and its readings count only once package check has confirmed them.
//
// It does not run inside the game's flow, because it must go on after a misplaced question, and learns what a reply
// meant only later. So it keeps a round's loop of its own.
//
// A response that the assignment could print is taken for just that. Other words it learns: a Survey finds where the guessing
// begins and how the hints read, and in play the same words must lie on the same side of the secret each time. Where it cannot
// tell whether a round is over, it repeats the guess. That experiment spoils the game, which is then played again.
package autoplay

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// A Player plays one program, and remembers what it has learned of it. Games may run side by side.
type Player struct {
	assignment *game.Assignment
	machine    process.Machine
	patience   time.Duration
	wording    *wording
	seat       seat
	pauses     *pauses
	habits     Habits
	lastSecret atomic.Pointer[int64] // of the latest round that was won
	counted    atomic.Uint64         // numbers tried by nextInTurn
	lingers    atomic.Bool           // the program once failed to exit, so later games do not wait for it to

	mu            sync.Mutex
	spent         time.Duration
	seeding       Seeding
	shifts        *rand.Rand
	shift         time.Duration // of the latest game's clock
	lastEnd       time.Time
	clockBreaksIt bool
	// trueBreakdowns have been seen on the true clock, so they are not the fault of a shifted one.
	trueBreakdowns map[breakdown]bool
}

// New returns a player. An empty line in a.Text stands for a line whose words are not known yet.
func New(a *game.Assignment, machine process.Machine, patience time.Duration) *Player {
	return &Player{
		assignment: a, machine: machine, patience: patience, wording: newWording(a), seat: seatFor(a),
		pauses: &pauses{}, shifts: rand.New(rand.NewPCG(1, 2)), trueBreakdowns: map[breakdown]bool{},
	}
}

// Spent is how long the program has computed or paused, in all its runs.
func (p *Player) Spent() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.spent
}

// errExperiment ends a game in which something was typed only to learn from the response. Play starts the game again.
var errExperiment = errors.New("the game was used for an experiment")

// A Script plays a game, and returns the first error that it meets.
type Script func(*Game) error

// Play runs the program once, or again after each experiment. If play could not
// go on, the game has a Problem. An error means that the program could not be run.
func (p *Player) Play(when When, script Script) (*Game, error) {
	const mostExperiments, mostKills = 60, 2
	kills := 0
	for attempt := 0; ; attempt++ {
		clock, slept := p.clockFor(when)
		clock.SkipsPauses = p.pauses.areSkipped() && p.machine.CanShiftClock()
		g, err := p.playWithoutClockFaults(clock, func(g *Game) error {
			g.When, g.inNewSecond = when, when == NextSecond || when == Scattered
			return script(g)
		})
		if err == nil && g.last().Exit.IsKill() && kills < mostKills { // as by a lack of memory, which is no fault of its own
			kills++
			continue
		}
		if errors.Is(err, errExperiment) && attempt < mostExperiments {
			continue
		} else if errors.Is(err, errExperiment) {
			g.Problem, err = &Problem{Kind: Unreadable, Exchange: g.last()}, nil
		}
		if g != nil {
			g.Slept = slept
		}
		return g, err
	}
}

func (p *Player) playAt(clock process.Clock, script Script) (*Game, error) {
	run, err := p.machine.Start(clock)
	if err != nil {
		return nil, err
	}
	g := &Game{Name: usualName, player: p, a: p.assignment, run: run, Scattered: clock.Shift != 0}
	err = script(g)
	cost := run.Stop()
	if problem, ok := errors.AsType[*Problem](err); ok {
		g.Problem, err = problem, nil
	}
	if len(g.Rounds) > 0 && err == nil {
		g.Rounds[len(g.Rounds)-1].settle()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.spent, p.lastEnd = p.spent+cost, p.machine.Now()
	return g, err
}

// A Problem is why a game could not go on.
type Problem struct {
	Kind     ProblemKind
	Exchange *Exchange
	Due      Expected // its Line is empty if none is known
	Round    *Round
	// EndsRound is set if the round had come to its end all the same, so that it can be learned from.
	EndsRound bool
}

// A ProblemKind is a sort of Problem.
type ProblemKind int

const (
	Stopped         ProblemKind = iota // the exchange's State says how
	WrongQuestion                      // it asks another of the assignment's questions
	EarlyWin                           // before any guess
	SecretRefused                      // it refuses the only number that its hints have left
	TookInvalid                        // it answers a word, or a number outside the range, as a guess
	Contradiction                      // no number at all fits the round's replies
	StraySecret                        // only numbers outside the range fit them
	NoWin                              // counting has gone through the range several times
	NoComputerGuess                    // asked to play, it names no guess
	GuessesOn                          // it guesses again when the round should be over
	NeverFinds                         // it repeats itself, gives up or goes on and on
	Unreadable                         // its text never settles down
)

func (p *Problem) Error() string { return fmt.Sprint("problem ", int(p.Kind), " in play") }
