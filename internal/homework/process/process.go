// Package process runs somebody else's program on a terminal, and tells when it is waiting for an answer.
// It knows nothing of games.
package process

import (
	"fmt"
	"time"
)

// A Machine runs one program, as often as asked. Tests use one with no processes and no clock.
type Machine interface {
	Start(Clock) (Run, error)
	// CanShiftClock reports whether Start does anything with a Clock.
	CanShiftClock() bool
	Now() time.Time
	// Sleep ends early if the machine is being stopped.
	Sleep(time.Duration)
}

// A Clock is the time that a run is shown. The zero value is the true one.
type Clock struct {
	Shift time.Duration
	Fast  bool // so that each round falls in a second of its own
	// SkipsPauses has every clock run so fast that a pause takes next to no time. It overrides Fast.
	SkipsPauses bool
}

// A Run is the program, started once.
type Run interface {
	// Type sends keys, which may be none, and collects output until the program waits, ends or misbehaves.
	// The error is for a machine that is being stopped.
	Type(keys string, wait Wait) (Output, error)
	// LeftChildren reports whether a program that has exited left others running.
	LeftChildren() bool
	// Stop ends the program and all that it started. It returns the time that the run
	// spent computing or pausing, which does not grow when the machine is busy.
	Stop() time.Duration
}

// Wait says how to wait for output.
type Wait struct {
	// Patience is how long the program may compute or pause without printing.
	Patience time.Duration
	// IsPrompt recognises output after which the program is known to wait.
	// It saves time, above all where the system does not show what a program is doing.
	IsPrompt func(Output) bool
}

// Output is what a program printed after some keys.
type Output struct {
	Text   string // with "\n" for the terminal's line ends
	Stderr string
	State  State
	// Assumed is set if Waiting was inferred from the text or from silence.
	Assumed bool
	Exit    Exit
	// Paused is how long the program slept meanwhile, as far as the system shows that.
	Paused time.Duration
}

func (o Output) ExitedCleanly() bool { return o.State == Exited && o.Exit.Clean() }

// A State is what a program is doing once its output has been collected.
type State int

const (
	Waiting State = iota
	Exited
	Silent
	Flooding
	ClosedInput
	Multiplying // it has started more than MaxProcesses
)

// Past these limits a program is Flooding or Multiplying. The first two are for one answer.
const (
	MaxOutput    = 64 << 10
	MaxStderr    = 1 << 20
	MaxProcesses = 128
)

type Exit struct {
	Status int
	Signal string // if one ended it
}

// Clean reports whether the program exited with status 0.
func (e Exit) Clean() bool { return e == Exit{} }

// IsKill reports whether something else ended the program, with the signal that cannot be caught.
func (e Exit) IsKill() bool { return e.Signal == "killed" }

func (e Exit) String() string {
	if e.Signal != "" {
		return "crashed (" + e.Signal + ")"
	}
	return fmt.Sprint("exited with status ", e.Status)
}

type Command struct {
	Args    []string
	Dir     string
	Env     []string // nil for our own
	Confine Confiner // optional
}

// A Confiner is given the path of a program's terminal, and the function that runs the program.
type Confiner func(terminal string, run func() error) error
