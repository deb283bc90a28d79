package sshtest

import (
	"crypto/ed25519"
	"errors"
	"net"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

// Connect logs in, or fails the test. The connection is closed when the test ends.
func Connect(t testing.TB, address, user string, auth ...ssh.AuthMethod) Client {
	t.Helper()
	client, err := Dial(address, user, auth...)
	Check(t, err)
	t.Cleanup(client.Hangup)
	return client
}

// Begin starts command and reads up to prompt, if there is one, or fails the test.
func (c Client) Begin(t testing.TB, command, prompt string, prepare ...func(*ssh.Session) error) *Game {
	t.Helper()
	g, err := c.Start(command, prepare...)
	Check(t, err)
	if prompt != "" {
		_, err = g.Until(prompt)
		Check(t, err)
	}
	return g
}

// Run runs command to its end with the given input.
func (c Client) Run(t testing.TB, command, input string, prepare ...func(*ssh.Session) error) Result {
	t.Helper()
	return c.Begin(t, command, "", prepare...).Finish(input)
}

// Answer is Say, but fails the test on an error.
func (g *Game) Answer(t testing.TB, line string, ends ...string) string {
	t.Helper()
	reply, err := g.Say(line, ends...)
	Check(t, err)
	return reply
}

// Want fails the test unless the status is right and each stream contains its text.
func (r Result) Want(t testing.TB, status int, inStdout, inStderr string) {
	t.Helper()
	if r.Status != status || !strings.Contains(r.Stdout, inStdout) || !strings.Contains(r.Stderr, inStderr) {
		t.Fatalf("got status %d, stdout ending %q, stderr %q\nwant status %d, %q, %q",
			r.Status, r.Stdout[max(0, len(r.Stdout)-2000):], r.Stderr, status, inStdout, inStderr)
	}
}

// Want is Await, but fails the test on an error.
func (b *Buffer) Want(t testing.TB, want string, count int) string {
	t.Helper()
	text, err := b.Await(want, count)
	Check(t, err)
	return text
}

// NewKey returns a new Ed25519 key.
func NewKey(t testing.TB) ssh.Signer {
	t.Helper()
	_, private, err := ed25519.GenerateKey(nil)
	Check(t, err)
	signer, err := ssh.NewSignerFromKey(private)
	Check(t, err)
	return signer
}

// Check fails the test if err is not nil.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Socket opens a bare connection from a loopback address such as "127.0.0.2".
// It is closed when the test ends, and gives up on reads after Patience.
func Socket(t testing.TB, from, address string) net.Conn {
	t.Helper()
	socket, err := DialFrom(from, address)
	if errors.Is(err, syscall.EADDRNOTAVAIL) {
		t.Skipf("this system has no loopback address %s", from)
	}
	Check(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	Check(t, socket.SetReadDeadline(time.Now().Add(Patience)))
	return socket
}

// Login logs in over socket, or fails the test.
func Login(t testing.TB, socket net.Conn, user string) Client {
	t.Helper()
	client, err := Over(socket, &ssh.ClientConfig{User: user})
	Check(t, err)
	return client
}
