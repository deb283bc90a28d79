//go:build linux || darwin

package acceptance

import (
	"errors"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/sshtest"
)

// The stall under expect is a wait for the answer to a query, so no query means no stall.
func TestStartingOnATerminalAsksItNothing(t *testing.T) {
	t.Parallel()
	command := serveCommand(t)
	p := &child{Cmd: exec.Command(command[0], command[1:]...)}
	p.Env = []string{"TERM=xterm"} // CI=true would hide the queries
	terminal, theirs, err := process.OpenTerminal()
	sshtest.Check(t, err)
	p.Stdin, p.Stdout, p.Stderr, p.SysProcAttr = theirs, theirs, theirs, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	sshtest.Check(t, errors.Join(p.Start(), theirs.Close()))
	t.Cleanup(func() { p.kill(); _ = terminal.Close() })
	go func() { _, _ = terminal.WriteTo(&p.stdout) }()

	sshtest.Connect(t, await(t, p).address, "ann").Run(t, "watch", "")
	if screen := p.stdout.Want(t, "outcome=finished", 1); strings.Contains(screen, "\x1b") {
		t.Errorf("escape codes in %q", screen)
	}
}
