//go:build linux || darwin

package process

import (
	"context"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// An activity is what a program is seen to be doing.
type activity int

const (
	computing activity = iota
	pausing
	reading
	mayBeReading // as ssh is, which waits for its input and the network at once
	unseen       // it sleeps, and the system does not show on what
	multiplying
)

func (a activity) mayTakeInput() bool { return a == reading || a == mayBeReading || a == unseen }

const (
	shortestLook, longestLook = 40 * time.Microsecond, 50 * time.Millisecond
	// strangeWait is the silence after unknown text that counts as waiting, if nothing better can be seen.
	strangeWait = time.Second
)

// A listener collects the output that follows some keys.
type listener struct {
	*process
	wait   Wait
	echo   string
	raw    []byte
	output Output

	// These count only the program's own time, so that a busy machine makes no program late.
	quiet, total time.Duration
}

func (p *process) Type(keys string, wait Wait) (Output, error) {
	l := &listener{process: p, wait: wait}
	modes, err := unix.IoctlGetTermios(p.theirTerminal, getTermios)
	if err == nil && modes.Lflag&(unix.ICANON|unix.ECHO) != unix.ICANON {
		l.echo = keys // a line editor or a remote terminal will print them
	}
	if keys != "" {
		_, _ = unix.Write(p.terminal, []byte(keys)) // a program that takes no input shows up as one that does not answer
	}
	begun, interval := time.Now(), time.Millisecond
	for p.ctx.Err() == nil {
		slept := time.Now()
		awaitInput(interval, p.terminal, p.stderr, p.exitSignal)
		// Looking comes before reading, so that all which was printed before the look is read.
		exited, doing := p.hasExited(), p.watcher.look()
		if l.collect() {
			l.quiet, interval = 0, shortestLook
		} else {
			l.charge(doing, min(time.Since(slept), 2*interval))
			interval = min(2*interval, longestLook)
		}
		if l.isDone(exited, doing, time.Since(begun)) {
			return l.output, nil
		}
	}
	return l.output, context.Cause(p.ctx)
}

func (l *listener) charge(doing activity, elapsed time.Duration) {
	switch {
	case elapsed < 2*time.Millisecond:
	case doing == computing || l.watcher.isBusy():
		elapsed = min(elapsed, l.watcher.newProcessorTime())
		l.hungUsing += elapsed
	case doing != reading:
		l.paused += elapsed
		if doing == pausing {
			l.output.Paused += elapsed
		}
	}
	l.quiet += elapsed
	l.total += elapsed
}

func (l *listener) isDone(exited bool, doing activity, onTheClock time.Duration) bool {
	patience := l.wait.Patience
	switch {
	case len(l.raw) > MaxOutput || len(l.output.Stderr) > MaxStderr:
		l.output.State = Flooding
	case exited:
		l.output.State, l.output.Exit = Exited, l.exit()
	case doing == multiplying:
		l.output.State = Multiplying
	case l.isWaiting(doing):
		l.output.State, l.output.Assumed = Waiting, doing != reading
	case l.quiet > patience || onTheClock > 60*patience:
		l.output.State = Silent
		if l.watcher.closedInput() {
			l.output.State = ClosedInput
		}
	case l.total > 6*patience:
		l.output.State = Flooding
	default:
		return false
	}
	return true
}

func (l *listener) isWaiting(doing activity) bool {
	printed, longEnough := l.output.Text+l.output.Stderr != "", l.quiet >= min(strangeWait, l.wait.Patience)
	switch {
	case !doing.mayTakeInput():
		return false
	case printed && l.wait.IsPrompt != nil && l.wait.IsPrompt(l.output):
		return true
	case doing == unseen: // it counts as waiting only after a silence that is too long for a pause
		return printed && l.quiet >= l.wait.Patience
	case doing == mayBeReading:
		return longEnough && (strings.TrimSpace(l.output.Text) != "" || !strings.HasSuffix("\n"+l.output.Stderr, "\n"))
	case l.watcher.usesNetwork(): // the reader may only be passing our keys on
		return printed && longEnough || l.quiet > l.wait.Patience
	default: // another thread or process may have more to print, so all must be seen idle before a look that finds nothing new
		return longEnough || (printed || l.quiet > 20*time.Millisecond) && !l.watcher.isBusy() && !l.collect()
	}
}

// collect takes standard error first, so that the text has everything that came before it.
func (l *listener) collect() (any bool) {
	remarks, ended := l.drain(l.stderr, nil)
	if ended {
		l.stderr = -1
	}
	size := len(l.raw)
	l.raw, _ = l.drain(l.terminal, l.raw)
	if len(l.raw) == size && len(remarks) == 0 {
		return false
	}
	l.output.Stderr += string(remarks)
	l.output.Text = withoutEcho(string(l.raw), l.echo)
	return true
}

func (p *process) drain(descriptor int, text []byte) (_ []byte, ended bool) {
	for descriptor >= 0 && len(text) <= MaxOutput {
		n, err := unix.Read(descriptor, p.buffer[:])
		if n <= 0 {
			return text, err == nil
		}
		text = append(text, p.buffer[:n]...)
	}
	return text, false
}

func withoutEcho(raw, echo string) string {
	text := strings.ReplaceAll(strings.ReplaceAll(strings.TrimRight(raw, "\r"), "\r\r\n", "\n"), "\r\n", "\n")
	if before, after, found := strings.Cut(text, echo); found && echo != "" && strings.TrimSpace(before) == "" {
		return before + after
	}
	return text
}
