// Package sshtest is an SSH client for the tests and benchmarks.
// The product does not import it.
package sshtest

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/guessh/game"
)

// Patience bounds every wait, so that a broken server fails a test instead of hanging it.
const Patience = 60 * time.Second

// A Client is one connection.
type Client struct{ *ssh.Client }

// Dial logs in to a test's own server, whose key needs no checking.
func Dial(address, user string, auth ...ssh.AuthMethod) (Client, error) {
	socket, err := net.DialTimeout("tcp", address, Patience)
	if err != nil {
		return Client{}, err
	}
	return Over(socket, &ssh.ClientConfig{User: user, Auth: auth})
}

// DialFrom opens a bare connection from one of this machine's addresses.
func DialFrom(from, address string) (net.Conn, error) {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(from)}, Timeout: Patience}
	return dialer.Dial("tcp", address)
}

// Over logs in over a socket that is already open.
func Over(socket net.Conn, config *ssh.ClientConfig) (Client, error) {
	defer time.AfterFunc(Patience, func() { _ = socket.Close() }).Stop()
	config.HostKeyCallback = ssh.InsecureIgnoreHostKey()
	conn, channels, requests, err := ssh.NewClientConn(socket, "", config)
	if err != nil {
		return Client{}, err
	}
	return Client{ssh.NewClient(conn, channels, requests)}, nil
}

func (c Client) Hangup() { _ = c.Close() }

// A Game is one command on one channel.
type Game struct {
	Client  Client
	Session *ssh.Session
	In      io.WriteCloser
	out     *bufio.Reader
	stderr  Buffer
}

// A Result is how a command ended. Status is -1 if the server sent none.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Start runs command, or the default game if it is empty, once each of prepare has run.
func (c Client) Start(command string, prepare ...func(*ssh.Session) error) (*Game, error) {
	session, err := c.NewSession()
	if err != nil {
		return nil, err
	}
	g := &Game{Client: c, Session: session}
	session.Stderr = &g.stderr
	g.In, _ = session.StdinPipe() // these fail only after the start
	out, _ := session.StdoutPipe()
	g.out = bufio.NewReaderSize(out, 512)
	for _, step := range prepare {
		if err := step(session); err != nil {
			return nil, err
		}
	}
	if command == "" {
		return g, session.Shell()
	}
	return g, session.Start(command)
}

// Terminal asks for a terminal before the start.
func Terminal(name string, columns, rows int) func(*ssh.Session) error {
	return func(session *ssh.Session) error { return session.RequestPty(name, rows, columns, nil) }
}

// Until reads standard output up to and including the first of ends.
func (g *Game) Until(ends ...string) (string, error) {
	defer time.AfterFunc(Patience, g.Client.Hangup).Stop()
	var seen strings.Builder
	for {
		next, err := g.out.ReadByte()
		if err != nil {
			return seen.String(), fmt.Errorf("waiting for %q after %q and %q: %w", ends, seen.String(), g.stderr.String(), err)
		}
		seen.WriteByte(next)
		for _, end := range ends {
			if strings.HasSuffix(seen.String(), end) {
				return seen.String(), nil
			}
		}
	}
}

// Say types a line and reads up to the first of ends.
func (g *Game) Say(line string, ends ...string) (string, error) {
	_, _ = io.WriteString(g.In, line+"\r") // a game that has ended shows in Until
	return g.Until(ends...)
}

// Solve wins a round of range over span, from its first guess prompt.
// It returns the guesses that were answered.
func (g *Game) Solve(span game.Span) (guesses []int64, err error) {
	solver := game.Range.Assignment().NewRound(span, span.Min).Known
	for solver.Possible.Min <= solver.Possible.Max {
		guess := solver.Next()
		reply, err := g.Say(fmt.Sprint(guess), "next guess: ", " guesses!")
		if err != nil {
			return guesses, err
		}
		guesses = append(guesses, guess)
		switch {
		case strings.Contains(reply, "too small"):
			solver.Learn(guess, game.TooLow)
		case strings.Contains(reply, "too big"):
			solver.Learn(guess, game.TooHigh)
		default:
			return guesses, nil
		}
	}
	return guesses, errors.New("the replies contradict each other")
}

// Stderr is what has come on standard error so far.
func (g *Game) Stderr() *Buffer { return &g.stderr }

// Finish sends input and EOF, and waits for the end.
func (g *Game) Finish(input string) Result {
	go func() {
		_, _ = io.WriteString(g.In, input) // the game may end before it has read it all
		_ = g.In.Close()
	}()
	return g.Wait()
}

// Wait waits for the end, leaving the input open.
func (g *Game) Wait() Result {
	defer time.AfterFunc(Patience, g.Client.Hangup).Stop()
	rest, _ := io.ReadAll(g.out)
	result := Result{Stdout: string(rest)}
	if err := g.Session.Wait(); err != nil {
		result.Status = -1
		if exit, ok := errors.AsType[*ssh.ExitError](err); ok {
			result.Status = exit.ExitStatus()
		}
	}
	result.Stderr = g.stderr.String()
	return result
}
