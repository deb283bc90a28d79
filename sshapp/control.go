package sshapp

import (
	"time"

	"example.com/guessh/internal/cli/exit"
)

// These methods make a channel a cli.Channel.

func (ch *channel) Ping() bool {
	defer ch.connection.server.survivePanic(ch.connection.drop)
	_, err := ch.raw.SendRequest("keepalive@openssh.com", true, nil) // even a refusal is an answer
	return err == nil
}

func (ch *channel) JoinClass() {
	if !ch.visit.isInClass.Swap(true) {
		time.AfterFunc(ch.connection.server.tuning.keepalive, ch.keepAlive)
	}
}

// keepAlive holds a quiet connection open through tunnels and routers, and drops one whose client has gone.
func (ch *channel) keepAlive() {
	if ch.ctx.Err() == nil && ch.connected() {
		time.AfterFunc(ch.connection.server.tuning.keepalive, ch.keepAlive)
	}
}

func (ch *channel) HangUp() { ch.connection.drop() }

func (ch *channel) End(how exit.Error) {
	defer ch.connection.server.survivePanic(ch.connection.drop)
	ch.visit.end(how)
}

func (ch *channel) OnEnd(codes string) { ch.restore.Store(&codes) }

func (ch *channel) Stopping() bool { return ch.connection.server.isStopping() }

func (ch *channel) ExpectInput(bytes int) {
	const packaging = 128 << 10
	ch.connection.expected.Store(int64(bytes) + packaging)
}
