//go:build linux || darwin

package check

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// An onTerminal is a process with its input and output on a
// pseudo-terminal, so that C's and Python's buffering shows prompts as it would
// to a person. Standard error is kept apart: it is not dialogue.
type onTerminal struct {
	cmd   *exec.Cmd
	files []*os.File

	terminalName     string
	terminal, stderr int // our ends; stderr is -1 once all its writers have gone
	exitSignal       int // readable once the program has exited
	exited           chan struct{}
	buffer           [64 << 10]byte
}

func start(program []string) (_ process, err error) {
	p := &onTerminal{cmd: exec.Command(program[0], program[1:]...), exited: make(chan struct{})}
	defer func() {
		if err != nil {
			p.closeFiles()
		}
	}()
	ours, theirs, err := pty.Open()
	if err != nil {
		return nil, err
	}
	stderr, theirStderr, stderrErr := os.Pipe()
	exitSignal, exitSender, signalErr := os.Pipe()
	p.files = []*os.File{ours, theirs, stderr, theirStderr, exitSignal, exitSender}
	if err := errors.Join(stderrErr, signalErr, prepareTerminal(theirs)); err != nil {
		return nil, err
	}
	p.terminalName, p.terminal, p.stderr, p.exitSignal = theirs.Name(), nonblocking(ours), nonblocking(stderr), nonblocking(exitSignal)

	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = theirs, theirs, theirStderr
	p.cmd.Env = append(os.Environ(), "TERM=dumb")
	// A session is a group that we can end whole. With no controlling terminal, the
	// program's exit sends its children no hang-up that would hide them from us.
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	_ = theirStderr.Close()
	go func() {
		_ = p.cmd.Wait() // ProcessState has the outcome
		close(p.exited)
		_ = exitSender.Close()
	}()
	return p, nil
}

// prepareTerminal turns echo off, so that what we type cannot land inside a prompt.
func prepareTerminal(terminal *os.File) error {
	modes, err := unix.IoctlGetTermios(int(terminal.Fd()), getTermios)
	if err != nil {
		return err
	}
	modes.Lflag &^= unix.ECHO
	return errors.Join(unix.IoctlSetTermios(int(terminal.Fd()), setTermios, modes), pty.Setsize(terminal, &pty.Winsize{Cols: 200, Rows: 50}))
}

func nonblocking(file *os.File) int {
	descriptor := int(file.Fd())
	_ = unix.SetNonblock(descriptor, true) // fails only on a closed file
	return descriptor
}

func (p *onTerminal) send(text string) { _, _ = unix.Write(p.terminal, []byte(text)) }

// read takes standard error first, so that stdout has everything that came before it.
func (p *onTerminal) read(limit time.Duration) (stdout, stderr string, exited bool) {
	var ready unix.FdSet
	for _, descriptor := range []int{p.terminal, p.stderr, p.exitSignal} {
		if descriptor >= 0 {
			ready.Set(descriptor)
		}
	}
	timeout := unix.NsecToTimeval(limit.Nanoseconds())
	_, _ = unix.Select(max(p.terminal, p.stderr, p.exitSignal)+1, &ready, nil, nil, &timeout) // if interrupted, the caller comes back
	exited = p.hasExited()
	stderr, ended := p.drain(p.stderr)
	if ended {
		p.stderr = -1
	}
	stdout, _ = p.drain(p.terminal)
	return stdout, stderr, exited
}

func (p *onTerminal) drain(descriptor int) (text string, ended bool) {
	size := 0
	for descriptor >= 0 && size < len(p.buffer) {
		n, err := unix.Read(descriptor, p.buffer[size:])
		if n <= 0 {
			return string(p.buffer[:size]), err == nil
		}
		size += n
	}
	return string(p.buffer[:size]), false
}

func (p *onTerminal) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

func (p *onTerminal) ending() (description string, clean bool) {
	if status, ok := p.cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return fmt.Sprintf("crashed (%v)", status.Signal()), false
	}
	code := p.cmd.ProcessState.ExitCode()
	return fmt.Sprint("exited with status ", code), code == 0
}

// closedInput can tell only where there is a /proc.
func (p *onTerminal) closedInput() bool {
	descriptors := fmt.Sprintf("/proc/%d/fd/", p.cmd.Process.Pid)
	_, err := os.Stat(descriptors)
	input, _ := os.Readlink(descriptors + "0")
	return err == nil && input != p.terminalName
}

// leftChildren gives what the program started a moment to follow it. One that
// has left the group is known by its hold on standard error.
func (p *onTerminal) leftChildren() bool {
	for range 50 {
		if p.read(0); p.stderr < 0 && unix.Kill(-p.cmd.Process.Pid, 0) != nil {
			return false
		}
		time.Sleep(10 * time.Millisecond) // nothing announces the end of another's child
	}
	return true
}

func (p *onTerminal) stop() {
	_ = unix.Kill(-p.cmd.Process.Pid, unix.SIGKILL)
	<-p.exited
	p.closeFiles()
}

func (p *onTerminal) closeFiles() {
	for _, file := range p.files {
		_ = file.Close()
	}
}
