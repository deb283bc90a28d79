package sshapp

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"example.com/guessh/internal/command"
	"example.com/guessh/internal/console"
	"example.com/guessh/internal/exit"
)

// A channel is one SSH session channel, and so one game.
type channel struct {
	conn   *conn
	raw    gossh.Channel
	ctx    context.Context
	cancel context.CancelCauseFunc

	hasTerminal   bool // fixed before the game starts
	columns, rows atomic.Uint32

	session command.Session
	midGame atomic.Bool

	sending sync.Mutex // the library allows one writer at a time
	stalled *time.Timer

	ending  sync.Once
	outcome exit.Outcome // set by end
}

func newChannel(c *conn) *channel {
	ch := &channel{conn: c}
	ch.ctx, ch.cancel = context.WithCancelCause(context.Background())
	return ch
}

func (ch *channel) newConsole() *console.Console {
	config := console.Config{
		In:          ch,
		Out:         output{ch, ch.raw},
		Err:         output{ch, ch.raw.Stderr()},
		IdleTimeout: ch.conn.server.limits.IdleTimeout,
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

func (ch *channel) Read(p []byte) (int, error) { return ch.raw.Read(p) }

// An output is a channel's standard output or standard error.
type output struct {
	channel *channel
	stream  io.Writer
}

func (o output) Write(p []byte) (n int, err error) {
	o.channel.send(func() { n, err = o.stream.Write(p) })
	if err != nil {
		return n, exit.Error{Outcome: exit.Disconnected}
	}
	return n, nil
}

// send runs write under a time limit. A write to a client that does not read
// is freed only by closing the whole connection.
func (ch *channel) send(write func()) {
	ch.sending.Lock()
	defer ch.sending.Unlock()
	if patience := ch.conn.server.patience.write; ch.stalled == nil {
		ch.stalled = time.AfterFunc(patience, ch.conn.drop)
	} else {
		ch.stalled.Reset(patience)
	}
	defer ch.stalled.Stop()
	write()
}

// tell interrupts a game, from any goroutine, with a line on standard error.
func (ch *channel) tell(message string) {
	ch.send(func() { ch.writeMessage(message) })
}

func (ch *channel) writeMessage(message string) {
	line := "guessh: " + message + "\n"
	if ch.hasTerminal && ch.midGame.Load() {
		line = "\n" + line // the cursor is after a prompt
	}
	_, _ = ch.raw.Stderr().Write(console.AppendText(nil, line, ch.hasTerminal))
}

// end sends the last message and the exit status, from any goroutine. The first
// call decides how the game ended. A game that is waiting for input gets EOF
// when the client closes its side.
func (ch *channel) end(how exit.Error) {
	ch.ending.Do(func() {
		ch.outcome = how.Outcome
		ch.send(func() {
			if how.Message != "" {
				ch.writeMessage(how.Message)
			}
			status := struct{ Status uint32 }{uint32(how.Outcome.Status())}
			_, _ = ch.raw.SendRequest("exit-status", false, gossh.Marshal(status))
			_ = ch.raw.CloseWrite()
			_ = ch.raw.Close()
		})
		ch.cancel(how)
		ch.conn.gameEnded(ch)
	})
}

func (ch *channel) endIdle() {
	server := ch.conn.server
	defer server.survivePanic(ch.conn.drop)
	ch.end(exit.Error{Outcome: exit.Idle, Message: "no input for " + server.limits.IdleTimeout.String() + ", so the game is over. Goodbye!"})
}
