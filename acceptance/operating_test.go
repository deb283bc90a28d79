//go:build unix

package acceptance

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"example.com/guessh/internal/sshtest"
)

// get needs a server that was started with --metrics-listen.
func (s server) get(t testing.TB, path string) string {
	t.Helper()
	address := regexp.MustCompile(`serving metrics address=(\S+)\n`).FindStringSubmatch(s.stderr.Want(t, "serving metrics", 1))[1]
	response, err := http.Get("http://" + address + path)
	sshtest.Check(t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	sshtest.Check(t, err)
	return string(body)
}

func TestSignalsStopTheServerCleanly(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		grace   string
		signals []os.Signal
	}{
		"the grace runs out": {"100ms", []os.Signal{syscall.SIGTERM}},
		"a hang-up":          {"100ms", []os.Signal{syscall.SIGHUP}},
		"a second signal":    {"1h", []os.Signal{os.Interrupt, os.Interrupt}},
	} {
		t.Run(name, func(t *testing.T) {
			if signal.Ignored(test.signals[0]) {
				t.Skip("the server would inherit this signal as ignored")
			}
			server := serve(t, "--grace", test.grace)
			player := sshtest.Connect(t, server.address, "ann").Begin(t, "", firstPrompt)
			for _, signal := range test.signals {
				server.signal(t, signal)
				player.Stderr().Want(t, "the server is stopping; you have ", 1)
			}
			player.Wait().Want(t, 75, "", "has stopped")
			player.Client.Hangup()
			if status := server.status(); status != 0 {
				t.Errorf("the server exited with %d", status)
			}
		})
	}
}

func TestAHangUpThatWasIgnoredStaysSo(t *testing.T) {
	t.Parallel()
	server := await(t, background(t, slices.Concat([]string{"sh", "-c", `trap '' HUP && exec "$@"`, "sh"}, serveCommand(t))...))
	server.signal(t, syscall.SIGHUP)
	sshtest.Connect(t, server.address, "ann").Run(t, "", "1 1 1").Want(t, 0, won, "")
}

func TestALogThatIsUnreadOrClosedStopsNothing(t *testing.T) {
	t.Parallel()
	for _, closed := range []bool{false, true} {
		reader, writer, err := os.Pipe()
		sshtest.Check(t, err)
		defer func() { _, _ = reader.Close(), writer.Close() }()
		command := serveCommand(t)
		p := &child{Cmd: exec.Command(command[0], command[1:]...)}
		p.Stdout, p.Stderr = &p.stdout, writer
		sshtest.Check(t, p.Start())
		t.Cleanup(p.kill)
		if closed {
			_ = reader.Close()
		}
		server := await(t, p)
		client := sshtest.Connect(t, server.address, strings.Repeat("x", 64))
		for range 250 { // more records than a pipe holds
			client.Run(t, "", "1 1 1").Want(t, 0, won, "")
		}
		client.Hangup()
		server.signal(t, syscall.SIGTERM)
		if server.status() != 0 {
			t.Errorf("the server exited with %d", server.status())
		}
	}
}

func TestFilesRestoredByRootNameTheChown(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can run the server as another user")
	}
	s := openSchool(t)
	s.kill()
	guessh, _ := exec.LookPath("guessh")
	for _, open := range []string{filepath.Dir(guessh), filepath.Dir(s.data), filepath.Dir(s.keysFile), s.keysFile} {
		sshtest.Check(t, os.Chmod(open, 0o755))
	}
	for _, roots := range []string{"hostkeys", "classes.db"} {
		run(t, "", "sh", "-c", `chown -R 65532 "$0" && chown -R 0 "$0/$1"`, s.data, roots).Want(t, 0, "", "")
		cmd := exec.CommandContext(t.Context(), s.command[0], s.command[1:]...)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65532, Gid: 65532}}
		if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), roots+
			" belongs to root, but guessh runs as user 65532; as root, run: chown -R 65532:65532") {
			t.Errorf("%s", out)
		}
	}
}

func TestHealth(t *testing.T) {
	t.Parallel()
	server := serve(t, "--metrics-listen=127.0.0.1:0", "--trusted-proxies=127.0.0.1,::1/128")
	run(t, "", "env", "GUESSH_LISTEN=:"+server.port, "guessh", "health").Want(t, 0, "ok\n", "")
	if got := server.get(t, "/healthz"); got != "ok\n" {
		t.Errorf("/healthz says %q", got)
	}
	server.kill()
	run(t, "", "guessh", "health", "--listen", server.address).Want(t, 1, "", "no server at")
}

func TestFewDescriptors(t *testing.T) {
	t.Parallel()
	limited := []string{"sh", "-c", `ulimit -n 62 && exec "$@"`, "sh"}
	server := await(t, background(t, slices.Concat(limited, serveCommand(t))...))
	server.stderr.Want(t, "open-files=62 max-sessions=20 max-per-address=10", 1)

	server = await(t, background(t, slices.Concat(limited, serveCommand(t, "--max-sessions", "0"))...))
	var sockets []net.Conn
	for range 70 {
		sockets = append(sockets, sshtest.Socket(t, "127.0.0.1", server.address))
	}
	server.stderr.Want(t, "too many open files", 1)
	for _, socket := range sockets {
		_ = socket.Close()
	}
	sshtest.Connect(t, server.address, "ann").Run(t, "", "1 1 1").Want(t, 0, won, "")
}

func TestTwoServersBehindHAProxy(t *testing.T) {
	t.Parallel()
	shared := []string{"--data", t.TempDir(), "--trusted-proxies", "127.0.0.1/32", "--grace", "1h"}
	one, two := serve(t, shared...), serve(t, shared...)
	front := haproxy(t, one, two)

	// The proxy takes turns, so the first player is on server one.
	player := sshtest.Login(t, sshtest.Socket(t, "127.0.0.7", front.address), "ann").Begin(t, "", firstPrompt)
	one.stderr.Want(t, "address=127.0.0.7:", 1)
	knownHosts := "UserKnownHostsFile=" + filepath.Join(t.TempDir(), "known_hosts")
	play := func(checking string) {
		command := slices.Concat([]string{
			"ssh", "-o", knownHosts, "-o", "StrictHostKeyChecking=" + checking,
		}, front.ssh("127.0.0.1", hintsCommand)[1:])
		run(t, hintsAnswers, command...).Want(t, 0, hintsScreen, "")
	}
	play("accept-new")
	play("yes") // the other server, and the same key
	one.stderr.Want(t, "outcome=finished", 1)

	one.signal(t, syscall.SIGTERM)
	player.Stderr().Want(t, "stopping", 1)
	for range 4 {
		play("yes")
	}
	two.stderr.Want(t, "outcome=finished", 5)
	player.Finish("1 1 1").Want(t, 0, won, "")
	player.Client.Hangup()
	if status := one.status(); status != 0 {
		t.Errorf("server one exited with %d", status)
	}
}

// haproxy runs deploy/haproxy.cfg in front of two servers. It inherits a socket
// that is already listening, so there is no start-up to wait for.
func haproxy(t *testing.T, one, two server) server {
	need(t, "haproxy")
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	sshtest.Check(t, err)
	defer func() { _ = listener.Close() }()
	socket, err := listener.File()
	sshtest.Check(t, err)
	defer func() { _ = socket.Close() }()

	p := &child{Cmd: exec.Command("haproxy", "-db", "-n", "100", "-f", "../deploy/haproxy.cfg")}
	p.Env, p.ExtraFiles = []string{"FRONT=fd@3", "ONE=" + one.address, "TWO=" + two.address}, []*os.File{socket}
	sshtest.Check(t, p.Start())
	t.Cleanup(p.kill)
	return server{child: p, address: listener.Addr().String(), port: fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)}
}
