//go:build linux || darwin

package process

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A process has its input and output on a pseudo-terminal, so that C's and
// Python's buffering shows prompts as it would to a person. Standard error is kept apart.
type process struct {
	ctx     context.Context
	cmd     *exec.Cmd
	files   []*os.File
	watcher *watcher
	shifted bool

	terminal, theirTerminal int
	stderr                  int // -1 once all its writers have gone
	exitSignal              int // readable once the program has exited
	exited                  chan struct{}

	paused    time.Duration
	hungUsing time.Duration // processor time in silences, which a killed child takes with it
	buffer    [4096]byte
}

func (c *Local) Start(clock Clock) (_ Run, err error) {
	if err := context.Cause(c.ctx); err != nil {
		return nil, err
	}
	args := c.command.Args
	p := &process{ctx: c.ctx, cmd: exec.Command(args[0], args[1:]...), exited: make(chan struct{}), shifted: clock != Clock{}}
	defer func() {
		if err != nil {
			p.closeFiles()
		}
	}()
	ours, theirs, err := OpenTerminal()
	if err != nil {
		return nil, err
	}
	stderr, theirStderr, stderrErr := os.Pipe()
	exitSignal, exitSender, signalErr := os.Pipe()
	p.files = []*os.File{ours, theirs, stderr, theirStderr, exitSignal, exitSender}
	if err := errors.Join(stderrErr, signalErr, prepareTerminal(theirs)); err != nil {
		return nil, err
	}
	p.terminal, p.theirTerminal = nonblocking(ours), int(theirs.Fd())
	p.stderr, p.exitSignal = nonblocking(stderr), nonblocking(exitSignal)

	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = theirs, theirs, theirStderr
	p.cmd.Dir, p.cmd.Env = c.command.Dir, c.environment(clock)
	// A session is a group that we can end whole. With no controlling terminal, the
	// program's exit sends its children no hang-up that would hide them from us.
	p.cmd.SysProcAttr = newSession()
	p.watcher, err = c.children.watch(theirs, func() (pid int, err error) {
		started := make(chan error, 1)
		go p.startAndWait(c.command.Confine, theirs.Name(), started, exitSender)
		if err := <-started; err != nil {
			return 0, err
		}
		return p.cmd.Process.Pid, nil
	})
	if err != nil {
		return nil, err
	}
	_ = theirStderr.Close()
	return p, nil
}

// startAndWait starts the program and waits for it on one thread, since Linux ends the program when that thread ends.
func (p *process) startAndWait(confine Confiner, terminal string, started chan<- error, exitSender *os.File) {
	run := func() error {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		if err := p.cmd.Start(); err != nil {
			return err
		}
		started <- nil
		_ = p.cmd.Wait() // ProcessState has the outcome
		close(p.exited)
		_ = exitSender.Close()
		return nil
	}
	if confine == nil {
		confine = func(_ string, run func() error) error { return run() }
	}
	if err := confine(terminal, run); err != nil {
		started <- err
	}
}

// prepareTerminal turns echo off, so that what we type cannot land inside a prompt.
func prepareTerminal(terminal *os.File) error {
	modes, err := unix.IoctlGetTermios(int(terminal.Fd()), getTermios)
	if err != nil {
		return err
	}
	modes.Lflag &^= unix.ECHO
	return errors.Join(unix.IoctlSetTermios(int(terminal.Fd()), setTermios, modes),
		unix.IoctlSetWinsize(int(terminal.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Col: 200, Row: 50}))
}

func nonblocking(file *os.File) int {
	descriptor := int(file.Fd())
	_ = unix.SetNonblock(descriptor, true) // fails only on a closed file
	return descriptor
}

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func (p *process) exit() Exit {
	if status, ok := p.cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return Exit{Signal: status.Signal().String()}
	}
	return Exit{Status: p.cmd.ProcessState.ExitCode()}
}

// LeftChildren gives what the program started a moment to follow it.
func (p *process) LeftChildren() bool {
	for range 50 {
		if !p.watcher.anyAlive() {
			return false
		}
		time.Sleep(10 * time.Millisecond) // nothing announces the end of another's child
	}
	return true
}

func (p *process) Stop() time.Duration {
	_ = unix.Kill(-p.cmd.Process.Pid, unix.SIGKILL)
	<-p.exited
	p.watcher.killAll()
	p.closeFiles()
	if p.shifted {
		removeFaketimeFiles(p.cmd.Process.Pid)
	}
	return p.paused + max(p.hungUsing, p.cmd.ProcessState.UserTime()+p.cmd.ProcessState.SystemTime())
}

func (p *process) closeFiles() {
	for _, file := range p.files {
		_ = file.Close()
	}
}

// Available returns nil, since this system has the pseudo-terminals that programs are played on.
func Available() error { return nil }
