// Package acceptance tests the real binary with real clients.
package acceptance

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/guessh/internal/sshtest"
)

// TestMain builds guessh and puts it first on the PATH.
func TestMain(m *testing.M) {
	if os.Getenv("MOB_TARGET") != "" { // a benchmark's helper, which needs no binary
		os.Exit(m.Run())
	}
	// Most tests spend their time waiting. The command line can still override this.
	if err := flag.Set("test.parallel", strconv.Itoa(4*runtime.NumCPU())); err != nil {
		panic(err)
	}
	flag.Parse()
	if testing.Short() { // every test here needs the real binary, and most a real client or compiler
		return
	}
	bin, err := os.MkdirTemp("", "guessh-bin-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(bin) }()
	if out, err := exec.Command("go", "build", "-o", bin+string(filepath.Separator), "../cmd/guessh").
		CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	// A version manager's python3 can take ten times as long to start as the system's own.
	if python, err := exec.LookPath("/usr/bin/python3"); err == nil {
		if err := os.Symlink(python, filepath.Join(bin, "python3")); err != nil {
			panic(err)
		}
	}
	if err := errors.Join(os.Setenv("GUESSH_TEST_BIN", bin), os.Setenv("PATH", bin+
		string(filepath.ListSeparator)+os.Getenv("PATH"))); err != nil {
		panic(err)
	}
	m.Run()
}

// missing skips a test for want of a program, except in CI, which must have them all.
func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed", what)
	}
	t.Skipf("%s is not installed", what)
}

func need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			missing(t, program)
		}
	}
}

// longestCommand only keeps a hang from stopping the tests. One command may start a compiler or Java
// dozens of times, and beside the other tests on a busy machine that takes many times as long as alone.
const longestCommand = 8 * time.Minute

// run runs a program to its end.
func run(t testing.TB, input string, command ...string) sshtest.Result {
	t.Helper()
	need(t, command[0])
	ctx, cancel := context.WithTimeout(t.Context(), longestCommand)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	} else if ctx.Err() != nil {
		t.Fatalf("%q did not end within %v:\n%s%s", command, longestCommand, stdout.String(), stderr.String())
	}
	return sshtest.Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: cmd.ProcessState.ExitCode()}
}

// A child runs in the background until the test ends.
type child struct {
	*exec.Cmd
	stdout, stderr sshtest.Buffer
}

func background(t testing.TB, command ...string) *child {
	t.Helper()
	need(t, command[0])
	p := &child{Cmd: exec.Command(command[0], command[1:]...)}
	p.Stdout, p.Stderr = &p.stdout, &p.stderr
	sshtest.Check(t, p.Start())
	t.Cleanup(p.kill)
	return p
}

func (p *child) kill() {
	_ = p.Process.Kill()
	p.status()
}

func (p *child) status() int {
	_ = p.Wait()
	return p.ProcessState.ExitCode()
}

type server struct {
	*child
	address, port, fingerprint string
}

// serve starts a server on a free loopback port. Later flags override earlier ones.
func serve(t testing.TB, flags ...string) server {
	t.Helper()
	return await(t, background(t, serveCommand(t, flags...)...))
}

func serveCommand(t testing.TB, flags ...string) []string {
	return append([]string{"guessh", "serve", "--listen=127.0.0.1:0", "--data=" + t.TempDir()}, flags...)
}

func await(t testing.TB, p *child) server {
	t.Helper()
	banner, err := p.stdout.Await("To play:", 1)
	if err != nil {
		t.Fatal(err, p.stderr.String())
	}
	s := server{child: p, fingerprint: regexp.MustCompile(`SHA256:\S+`).FindString(banner)}
	s.address = regexp.MustCompile(`Listening on (\S+)`).FindStringSubmatch(banner)[1]
	_, s.port, _ = net.SplitHostPort(s.address)
	return s
}

// sshOptions keep OpenSSH away from the files and the agent of whoever runs the tests.
func sshOptions() []string {
	return []string{"-F", "none", "-o", "BatchMode=yes", "-o", "LogLevel=ERROR", "-o", "StrictHostKeyChecking=no",
		"-o", "UserKnownHostsFile=" + os.DevNull, "-o", "IdentityAgent=none", "-o", "IdentityFile=none"}
}

// ssh returns an OpenSSH command line. args are options, the destination and the command.
func (s server) ssh(args ...string) []string {
	return slices.Concat([]string{"ssh", "-p", s.port}, sshOptions(), args)
}

const (
	firstPrompt = "smallest number: "
	guessPrompt = "next guess: "
	won         = "You've done it!"
)

func (s server) signal(t testing.TB, signal os.Signal) {
	t.Helper()
	sshtest.Check(t, s.Process.Signal(signal))
}
