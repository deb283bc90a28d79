package sshapp

import (
	"bufio"
	"context"
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"encoding/binary"
	"io"
	"net"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/play"
	"example.com/guessh/internal/sshtest"
)

type crash struct{}

func (*crash) Run(*cli.Session) error { panic("boom") }

func TestAPanicInAGameEndsOnlyThatGame(t *testing.T) {
	server := start(t, Config{}, func(s *Server) {
		s.games.commands = play.Commands(cli.Command{Name: "crash", New: func() cli.Runner { return &crash{} }})
	})
	bystander := server.connect(t).Begin(t, "", firstPrompt)
	server.connect(t).Run(t, "crash", "").Want(t, 1, "", "made a mistake")
	server.records.Want(t, "cause=boom", 1)
	server.records.Want(t, "outcome=fault", 1)
	bystander.Finish("1 1 1").Want(t, 0, won, "")
}

func TestAPanicWhileLoggingInEndsOnlyThatConnection(t *testing.T) {
	server := start(t, Config{}, func(s *Server) {
		s.ssh.ServerConfigCallback = func(ctx ssh.Context) *gossh.ServerConfig {
			config := s.handshakeConfig(ctx)
			config.BannerCallback = func(login gossh.ConnMetadata) string { return login.User()[3:] }
			return config
		}
	})
	if _, err := sshtest.Dial(server.address, "x"); err == nil {
		t.Error("logged in")
	}
	server.records.Want(t, "msg=panic", 1)
	server.stillServes(t)
}

// An exhaustedListener has no descriptors for ten seconds, and is then closed.
type exhaustedListener struct {
	net.Listener
	until time.Time
	tries int
}

func (l *exhaustedListener) Close() error { return nil }

func (l *exhaustedListener) Accept() (net.Conn, error) {
	l.tries++
	if l.tries > 1000 || time.Now().After(l.until) {
		return nil, net.ErrClosed
	}
	return nil, syscall.EMFILE
}

func TestAcceptNeitherQuitsNorSpinsWithoutDescriptors(t *testing.T) {
	server := start(t, Config{})
	synctest.Test(t, func(t *testing.T) {
		listener := &exhaustedListener{until: time.Now().Add(10 * time.Second)}
		_ = server.Serve(listener)
		if listener.tries < 20 || listener.tries > 40 {
			t.Errorf("%d tries in ten seconds", listener.tries)
		}
	})
}

func TestShutdownWarnsWaitsAndThenEndsTheRest(t *testing.T) {
	server := start(t, Config{})
	quick, slow := server.connect(t).Begin(t, "range", firstPrompt), server.connect(t).Begin(t, "range", firstPrompt)
	watcher := server.connect(t).Begin(t, "watch --secret 1 --delay 10s", "50.")
	late, silent := server.connect(t), sshtest.Socket(t, "127.0.0.1", server.address)

	grace, endGrace := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() {
		server.Shutdown(grace)
		close(stopped)
	}()
	quick.Stderr().Want(t, "the server is stopping", 1)
	if _, err := sshtest.Dial(server.address, "ann"); err == nil {
		t.Error("still accepting")
	}
	if status, _ := server.get("/healthz"); status != 503 {
		t.Errorf("/healthz says %d", status)
	}
	late.Run(t, "", "").Want(t, 75, "", "stopping")
	quick.Finish("1 1 1").Want(t, 0, won, "")

	endGrace()
	slow.Wait().Want(t, 75, "", "has stopped")
	watcher.Wait().Want(t, 75, "", "has stopped")
	wantClosed(t, silent)
	<-stopped
	server.records.Want(t, "outcome=stopped", 2)
}

func TestNoSHA1IsOfferedAndPostQuantumIs(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	sshtest.Check(t, err)
	socket := sshtest.Socket(t, "127.0.0.1", start(t, Config{HostKeys: []crypto.Signer{key}}).address)
	_, _ = io.WriteString(socket, "SSH-2.0-test\r\n")
	reader := bufio.NewReader(socket)
	_, _ = reader.ReadString('\n')
	var size uint32
	sshtest.Check(t, binary.Read(reader, binary.BigEndian, &size))
	packet, err := io.ReadAll(io.LimitReader(reader, int64(size)))
	sshtest.Check(t, err)

	offer := string(packet)
	if strings.Contains(offer, "sha1") || strings.Contains(offer, "ssh-rsa") ||
		!strings.Contains(offer, "mlkem768x25519-sha256") || !strings.Contains(offer, "rsa-sha2-512") {
		t.Errorf("the server offers %q", offer)
	}
}
