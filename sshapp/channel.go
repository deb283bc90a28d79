package sshapp

import (
	"context"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/exit"
)

// A channel is one SSH session channel, and so one game. Its read cannot be cancelled, so idling, stopping
// and a teacher's remove end a game from outside, and the read returns when the client closes.
type channel struct {
	connection *connection
	raw        gossh.Channel
	ctx        context.Context
	cancel     context.CancelCauseFunc

	hasTerminal, noColor bool // fixed before the game starts
	isPlink              bool // PuTTY's tool for scripts, which has the same name on the wire
	window               window

	visit visit

	// The connection's lock guards the next fields.
	unread              int64
	reading, discarding bool

	awaitsClient atomic.Bool
	sending      sync.Mutex // the library allows one writer at a time
	stalled      *time.Timer
	sentClose    bool

	restore atomic.Pointer[string] // see cli.Channel.OnEnd
}

func newChannel(c *connection) *channel {
	ch := &channel{connection: c}
	ch.visit.link, ch.visit.address, ch.visit.recorder = ch, c.address, c.server.recorder
	ch.ctx, ch.cancel = context.WithCancelCause(context.Background())
	return ch
}

func (ch *channel) describe(s *cli.Session, session ssh.Session) *console.Console {
	s.Channel = ch
	if fingerprint := session.Permissions().Extensions[teacherKey]; fingerprint != "" {
		s.KeyIsListed = func() bool {
			_, listed := ch.connection.server.teachers.find(fingerprint)
			return listed
		}
	}
	config := console.Config{
		In:          ch,
		Out:         output{ch, ch.raw},
		Err:         output{ch, ch.raw.Stderr()},
		NoColor:     ch.noColor,
		Connected:   ch.connected,
		IdleTimeout: ch.visit.idleTimeout,
		OnIdle:      ch.visit.endIdle,
		OnAnswer:    ch.visit.noteAnswer,
	}
	if ch.hasTerminal {
		config.Terminal = &ch.window
	}
	return console.New(ch.ctx, config)
}

// connected pings the client, because the library reports a closed channel as plain EOF.
func (ch *channel) connected() bool {
	defer time.AfterFunc(ch.connection.server.tuning.write, ch.connection.drop).Stop()
	return ch.Ping()
}

// An output is a channel's standard output or standard error.
type output struct {
	channel *channel
	stream  io.Writer
}

func (o output) Write(p []byte) (written int, err error) {
	for step := range slices.Chunk(p, largestStep) {
		o.channel.connection.pace(o.channel.connection.outputLimit, len(step))
		o.channel.send(func() { _, err = o.stream.Write(step) })
		if err != nil || o.channel.connection.isGone() {
			return written, exit.Error{Outcome: exit.Disconnected}
		}
		written += len(step)
	}
	return written, nil
}

// send runs write under a time limit. A write to a client that does not read
// is freed only by closing the whole connection.
func (ch *channel) send(write func()) {
	ch.sending.Lock()
	defer ch.sending.Unlock()
	if patience := ch.connection.server.tuning.write; ch.stalled == nil {
		ch.stalled = time.AfterFunc(patience, ch.connection.drop)
	} else {
		ch.stalled.Reset(patience)
	}
	defer ch.stalled.Stop()
	ch.awaitsClient.Store(true)
	write()
	ch.awaitsClient.Store(ch.sentClose)
}

// tell interrupts a game, from any goroutine, with a line on standard error.
func (ch *channel) tell(message string) {
	ch.send(func() { _, _ = ch.raw.Stderr().Write(messageLine(message, ch.hasTerminal, true)) })
}

// close leaves a game that is waiting for input to get EOF when the client closes its side.
func (ch *channel) close(how exit.Error) {
	ch.send(func() {
		if codes := ch.restore.Load(); codes != nil {
			_, _ = io.WriteString(ch.raw, *codes)
		}
		if how.Message != "" {
			_, _ = ch.raw.Stderr().Write(messageLine(how.Message, ch.hasTerminal, ch.visit.hasBegun()))
		}
		status := struct{ Status uint32 }{uint32(how.Outcome.Status())}
		_, _ = ch.raw.SendRequest("exit-status", false, gossh.Marshal(status))
		_ = ch.raw.CloseWrite()
		_ = ch.raw.Close()
		ch.sentClose = true
	})
	ch.cancel(how)
	ch.connection.gameEnded(ch)
}
