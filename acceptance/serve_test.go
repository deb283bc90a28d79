package acceptance

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/creack/pty"

	"example.com/guessh/internal/sshtest"
)

func TestServeNeedsNoSetUp(t *testing.T) {
	home := t.TempDir()
	for variable, key := range map[string]string{
		"XDG_STATE_HOME=":        filepath.Join(home, ".local/state/guessh/hostkeys/ssh_host_ed25519_key"),
		"XDG_STATE_HOME=" + home: filepath.Join(home, "guessh/hostkeys/ssh_host_ed25519_key"),
	} {
		server := await(t, background(t, "env", "HOME="+home, variable, "GUESSH_LISTEN=127.0.0.1:0", "guessh", "serve"))
		server.stdout.Want(t, "ssh -p "+server.port+" localhost\nOnly this machine can connect", 1)
		_, err := os.Stat(key)
		sshtest.Check(t, err)
	}
}

func TestATakenPortNamesTheFix(t *testing.T) {
	got := run(t, "", serveCommand(t, "--listen", serve(t).address)...)
	if got.Want(t, 1, "", "choose another port with --listen\n"); strings.Count(got.Stderr, "\n") != 1 {
		t.Errorf("not one line: %q", got.Stderr)
	}
}

// The stall under expect is a wait for the answer to a query, so no query means no stall.
func TestStartingOnATerminalAsksItNothing(t *testing.T) {
	command := serveCommand(t)
	p := &process{Cmd: exec.Command(command[0], command[1:]...)}
	p.Env = []string{"TERM=xterm"} // CI=true would hide the queries
	terminal, err := pty.Start(p.Cmd)
	sshtest.Check(t, err)
	t.Cleanup(func() { p.kill(); _ = terminal.Close() })
	go func() { _, _ = terminal.WriteTo(&p.stdout) }()

	sshtest.Connect(t, await(t, p).address, "ann").Run(t, "watch", "")
	if screen := p.stdout.Want(t, "outcome=finished", 1); strings.Contains(screen, "\x1b") {
		t.Errorf("escape codes in %q", screen)
	}
}

func TestClientTextCannotForgeALogRecord(t *testing.T) {
	forgery := "x\\\" outcome=forged\nINFO end \x1b[2J\u009b\u202e\xff" + strings.Repeat("y", 500)
	for _, format := range []string{"text", "logfmt", "json"} {
		server := serve(t, "--log-format", format)
		sshtest.Connect(t, server.address, forgery).Run(t, forgery, "").Want(t, 2, "", "unknown command")
		records := strings.Split(strings.TrimSpace(server.stderr.Want(t, "usage", 1)), "\n")
		if len(records) != 2 {
			t.Fatalf("%s: %d lines: %q", format, len(records), records)
		}
		for _, record := range records {
			unprintable := strings.ContainsFunc(record, func(r rune) bool { return !unicode.IsPrint(r) })
			if unprintable || len(record) > 500 || strings.Contains(record, `" outcome=forged`) || json.Valid([]byte(record)) != (format == "json") {
				t.Errorf("%s: %q", format, record)
			}
		}
	}
}
