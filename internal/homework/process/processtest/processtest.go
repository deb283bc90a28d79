// Package processtest is a process.Machine with no processes and no clock. The product does not import it.
package processtest

import (
	"cmp"
	"io"
	"iter"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// A Machine runs a Go function as its program.
type Machine struct {
	Main     func(*Terminal)
	Faketime bool
	Seed     uint64        // of the programs' random numbers
	EachRun  time.Duration // what a run costs, if not a millisecond

	mu    sync.Mutex
	now   time.Duration
	slept time.Duration
	runs  uint64
}

// A Terminal is what a scripted program has. It is a game.Console.
type Terminal struct {
	// Random differs from run to run, and the rest is the time as the program sees it.
	Random              *rand.Rand
	Second, Millisecond int64
	Exit                process.Exit
	LastWords           string // on standard error

	printed strings.Builder
	input   string
	words   []string
	wait    func(process.State) bool
}

// stopped unwinds a program that is stopped while it waits.
type stopped struct{}

func (t *Terminal) Print(text string) { t.printed.WriteString(text) }

// DropLine forgets the rest of the line.
func (t *Terminal) DropLine() { t.words = nil }

// WaitForKey does not wait.
func (t *Terminal) WaitForKey() {}

// Become reports a state other than waiting, for good.
func (t *Terminal) Become(state process.State) {
	for t.wait(state) {
		continue
	}
	panic(stopped{})
}

// Ask reads a word.
func (t *Terminal) Ask(prompt string) (string, error) {
	t.Print(prompt)
	for len(t.words) == 0 {
		if err := t.readLine(); err != nil {
			return "", err
		}
	}
	word := t.words[0]
	t.words = t.words[1:]
	return word, nil
}

// AskLine reads a line, which may be empty.
func (t *Terminal) AskLine(prompt string) (string, error) {
	t.Print(prompt)
	if len(t.words) == 0 {
		if err := t.readLine(); err != nil {
			return "", err
		}
	}
	defer t.DropLine()
	return strings.Join(t.words, " "), nil
}

func (t *Terminal) readLine() error {
	if !t.wait(process.Waiting) {
		panic(stopped{})
	}
	if t.input == "\x04" {
		return io.EOF
	}
	t.words = strings.Fields(t.input)
	return nil
}

// Playing returns a machine on which guessh's own game plays a.
func Playing(a *game.Assignment) *Machine {
	return &Machine{Main: func(t *Terminal) {
		_ = game.Game{Assignment: a, Console: t, Secrets: game.NewSecrets(t.Random)}.Play() // it ends early only with its input
	}}
}

// Start begins a run, which takes a millisecond.
func (m *Machine) Start(clock process.Clock) (process.Run, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.runs, m.now = m.runs+1, m.now+time.Millisecond
	terminal := &Terminal{Random: rand.New(rand.NewPCG(m.runs, 7+m.Seed)), Second: int64((m.now + clock.Shift).Seconds())}
	r := &run{cost: cmp.Or(m.EachRun, time.Millisecond), terminal: terminal}
	r.terminal.Millisecond = (m.now + clock.Shift).Milliseconds()
	r.next, r.stop = iter.Pull(func(yield func(process.State) bool) {
		defer func() {
			if cause := recover(); cause != nil && cause != (stopped{}) {
				panic(cause)
			}
		}()
		r.terminal.wait = yield
		m.Main(r.terminal)
	})
	return r, nil
}

// CanShiftClock is as the test says.
func (m *Machine) CanShiftClock() bool { return m.Faketime }

// Now moves only with runs and sleeps.
func (m *Machine) Now() time.Time {
	m.mu.Lock()
	defer m.mu.Unlock()
	return time.Unix(0, 0).Add(m.now)
}

// Sleep takes no time.
func (m *Machine) Sleep(duration time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.now, m.slept = m.now+duration, m.slept+duration
}

// Slept is how long a real machine would have.
func (m *Machine) Slept() time.Duration { return m.slept }

type run struct {
	cost     time.Duration
	terminal *Terminal
	next     func() (process.State, bool)
	stop     func()
}

func (r *run) Type(keys string, _ process.Wait) (process.Output, error) {
	r.terminal.input = keys
	r.terminal.printed.Reset()
	state, running := r.next()
	if !running {
		t := r.terminal
		return process.Output{Text: t.printed.String(), Stderr: t.LastWords, State: process.Exited, Exit: t.Exit}, nil
	}
	return process.Output{Text: r.terminal.printed.String(), State: state}, nil
}

func (r *run) LeftChildren() bool { return false }

func (r *run) Stop() time.Duration {
	r.stop()
	return r.cost
}
