package sshapp

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"math"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"example.com/guessh/internal/sshtest"
)

func fullSpeed(s *Server) { s.tuning.inputRate, s.tuning.outputRate = rate.Inf, rate.Inf }

func countTo(last int) string {
	var lines strings.Builder
	for n := 1; n <= last; n++ {
		fmt.Fprintln(&lines, n)
	}
	return lines.String()
}

func openRaw(t *testing.T, client sshtest.Client) gossh.Channel {
	t.Helper()
	raw, requests, err := client.OpenChannel("session", nil)
	sshtest.Check(t, err)
	go gossh.DiscardRequests(requests)
	return raw
}

func TestResizesSignalsAndEnvBlockNothingAndAreNotKept(t *testing.T) {
	kept := make(chan []string, 1)
	server := start(t, Config{}, fullSpeed, func(s *Server) {
		game := s.ssh.Handler
		s.ssh.Handler = func(session ssh.Session) {
			kept <- session.Environ()
			game(session)
		}
	})
	storm := func(session *gossh.Session) error {
		for i := range 200 {
			_, _, _ = session.WindowChange(i, i), session.Signal(gossh.SIGUSR1), session.Setenv(fmt.Sprint("V", i), "x")
		}
		return nil
	}
	player := server.connect(t).Begin(t, "", firstPrompt, xterm(), storm)
	_ = storm(player.Session)
	player.Finish("1 1 1\r").Want(t, 0, won, "")
	if environment := <-kept; len(environment) > 0 {
		t.Errorf("the library kept %d variables", len(environment))
	}
}

func TestChannelsPerConnectionAreCapped(t *testing.T) {
	client := start(t, Config{}).connect(t)
	first := client.Begin(t, "", firstPrompt)
	for range maxChannels - 1 {
		openRaw(t, client)
	}
	if _, err := client.NewSession(); err == nil || !strings.Contains(err.Error(), "too many games") {
		t.Errorf("one channel too many: %v", err)
	}
	first.Finish("1 1 1").Want(t, 0, won, "")
}

// A cloggedSocket's writes stop, as when the client's buffers are full, until it is closed.
type cloggedSocket struct {
	net.Conn
	clogged atomic.Bool
	broken  atomic.Bool // they fail instead
	closed  context.Context
	close   context.CancelFunc
}

func (s *cloggedSocket) Write(p []byte) (int, error) {
	if s.broken.Load() {
		return 0, syscall.EPIPE
	}
	if s.clogged.Load() {
		<-s.closed.Done()
	}
	return s.Conn.Write(p)
}

func (s *cloggedSocket) Close() error {
	defer s.close()
	return s.Conn.Close()
}

func TestRequestsForChannelsCannotPileUp(t *testing.T) {
	ours, theirs := start(t, Config{}, fullSpeed).accepting(t)
	client := sshtest.Login(t, theirs, "ann")
	ours.clogged.Store(true)
	for range maxOffers + 1 {
		go func() { _, _ = client.NewSession() }()
	}
	wantDropped(t, client)
}

func TestOneBytePacketsThatNobodyReadsAreCapped(t *testing.T) {
	t.Parallel()
	server := start(t, Config{}, fullSpeed)
	raw := openRaw(t, server.connect(t))
	for range 1 << 20 { // half of what the library would hold
		if _, err := raw.Write([]byte{'1'}); err != nil {
			break
		}
	}
	server.records.Want(t, "reason=unread-input", 1)
}

func TestUnreadInputIsCappedInAll(t *testing.T) {
	server := start(t, Config{}, fullSpeed, func(s *Server) { s.unread.Store(maxUnreadInAll) })
	_, _ = openRaw(t, server.connect(t)).Write(make([]byte, 2*fairUnread))
	server.records.Want(t, "reason=unread-input", 1)
	server.stillServes(t)
}

func TestInputOnTheErrorStreamIsDiscarded(t *testing.T) {
	client := start(t, Config{}, fullSpeed).connect(t)
	defer time.AfterFunc(sshtest.Patience, client.Hangup).Stop()
	raw := openRaw(t, client)
	_, err := raw.SendRequest("shell", true, nil)
	sshtest.Check(t, err)
	_, err = raw.Read(make([]byte, 1))
	sshtest.Check(t, err)
	_, err = raw.Stderr().Write(make([]byte, 3<<20)) // more than the window, unless it is emptied
	sshtest.Check(t, err)
}

func TestAClientThatNeverReadsIsDropped(t *testing.T) {
	t.Parallel()
	server := start(t, Config{}, fullSpeed, func(s *Server) { s.tuning.write = brief })
	player := server.connect(t).Begin(t, "", firstPrompt)
	_, _ = player.In.Write(bytes.Repeat([]byte("?\n"), 20_000))
	wantDropped(t, player.Client)
	server.records.Want(t, "outcome=disconnected", 1)
}

func TestAClientThatStaysAfterItsGameIsDropped(t *testing.T) {
	t.Parallel()
	client := start(t, Config{}, func(s *Server) { s.tuning.hangUp = brief }).connect(t)
	client.Run(t, "watch", "").Want(t, 0, "Congrats", "")
	wantDropped(t, client)
}

func TestFastInputIsAnsweredInFull(t *testing.T) {
	t.Parallel()
	client := start(t, Config{}).connect(t)
	client.Run(t, "range --secret 1000", "1 1000\n"+countTo(1000)).Want(t, 0, "in 1000 guesses", "")
	client.Run(t, "", strings.Repeat("\r", 10_000)+"1 1 1\r", xterm()).Want(t, 0, won, "")
}

func TestInputLargerThanTheWindowIsNotRefused(t *testing.T) {
	t.Parallel()
	client := start(t, Config{}, fullSpeed).connect(t)
	client.Run(t, "range --secret 500000", "1 500000\n"+countTo(500_000)).Want(t, 0, "in 500000 guesses", "")
}

func TestAFloodIsSlowedInBothDirections(t *testing.T) {
	server := start(t, Config{})
	synctest.Test(t, func(t *testing.T) {
		ours, theirs := net.Pipe()
		c := newConnection(server.Server, ours)
		defer c.drop()
		go func() { _, _ = theirs.Write(make([]byte, 1<<20)) }()

		begun := time.Now()
		_, _ = io.CopyN(io.Discard, c, inputBurst+10*int64(server.tuning.inputRate))
		_, _ = output{newChannel(c), io.Discard}.Write(make([]byte, outputBurst+5*int(server.tuning.outputRate)))
		if took := time.Since(begun).Round(time.Second); took != 15*time.Second {
			t.Errorf("took %v on synctest's clock", took)
		}
	})
}

func TestRequestsAndRefusedChannelsCountAsInput(t *testing.T) {
	server := start(t, Config{}, func(s *Server) { s.tuning.inputRate = 0.001 })
	client := server.connect(t)
	player := client.Begin(t, "", firstPrompt)
	server.mu.Lock()
	allowance := slices.Collect(maps.Keys(server.conns))[0].inputLimit
	server.mu.Unlock()
	later := time.Now().Add(time.Hour) // both readings are for one moment, or the refill between them would hide part of the cost
	for cost, act := range map[float64]func(){
		requestCost: func() { _, _ = player.Session.SendRequest("x", true, nil) },
		refusalCost: func() { _, _, _ = client.OpenChannel("x", nil) },
	} {
		before := allowance.TokensAt(later)
		act()
		if paid := math.Round(before - allowance.TokensAt(later)); paid < cost {
			t.Errorf("it cost %v bytes, want %v", paid, cost)
		}
	}
}
