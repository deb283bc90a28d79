package sshapp

import (
	"context"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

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
	columns, rows        atomic.Uint32

	session  cli.Session
	played   cli.Played
	hasPlace atomic.Bool // among the server's sessions

	// The connection's lock guards the next fields.
	unread              int64
	reading, discarding bool

	awaitsClient atomic.Bool
	sending      sync.Mutex // the library allows one writer at a time
	stalled      *time.Timer
	sentClose    bool

	restore atomic.Pointer[string] // see cli.Channel.OnEnd
	ending  sync.Once
	outcome exit.Outcome // set by end
}

func newChannel(c *connection) *channel {
	ch := &channel{connection: c}
	ch.ctx, ch.cancel = context.WithCancelCause(context.Background())
	return ch
}

func (ch *channel) newConsole() *console.Console {
	config := console.Config{
		In:          ch,
		Out:         output{ch, ch.raw},
		Err:         output{ch, ch.raw.Stderr()},
		NoColor:     ch.noColor,
		Connected:   ch.connected,
		IdleTimeout: ch.connection.server.limits.IdleTimeout,
		OnIdle:      ch.endIdle,
	}
	if ch.hasTerminal {
		config.Terminal = ch
	}
	return console.New(ch.ctx, config)
}

// Size makes a channel a console.Terminal.
func (ch *channel) Size() (columns, rows int) {
	const largest = 1000 // a client can claim any size
	return int(min(ch.columns.Load(), largest)), int(min(ch.rows.Load(), largest))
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
	ch.send(func() { ch.writeMessage(message) })
}

func (ch *channel) writeMessage(message string) {
	text := "guessh: " + message + "\n"
	if ch.hasTerminal && ch.hasPlace.Load() {
		text = "\n" + text // the cursor is after a prompt
	}
	_, _ = ch.raw.Stderr().Write(console.AppendText(nil, text, ch.hasTerminal))
}

// end sends the last message and the exit status, from any goroutine. The first
// call decides how the game ended. A game that is waiting for input gets EOF
// when the client closes its side.
func (ch *channel) end(how exit.Error) {
	ch.ending.Do(func() {
		ch.outcome = how.Outcome
		ch.send(func() {
			if codes := ch.restore.Load(); codes != nil {
				_, _ = io.WriteString(ch.raw, *codes)
			}
			if how.Message != "" {
				ch.writeMessage(how.Message)
			}
			ch.releasePlace() // first, since a client that hears of the end may connect again at once
			status := struct{ Status uint32 }{uint32(how.Outcome.Status())}
			_, _ = ch.raw.SendRequest("exit-status", false, gossh.Marshal(status))
			_ = ch.raw.CloseWrite()
			_ = ch.raw.Close()
			ch.sentClose = true
		})
		ch.cancel(how)
		ch.connection.gameEnded(ch)
	})
}

func (ch *channel) releasePlace() {
	if ch.hasPlace.Swap(false) {
		ch.connection.server.sessions.Release(ch.connection.source())
	}
}

func (ch *channel) endIdle() {
	idle := ch.connection.server.limits.IdleTimeout.String()
	ch.End(exit.Error{Outcome: exit.Idle, Message: "no input for " + idle + ", so the game is over. Goodbye!"})
}
