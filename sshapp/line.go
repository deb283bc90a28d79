package sshapp

import "example.com/guessh/internal/exit"

// A line is a channel as a command.Line.
type line struct{ *channel }

func (l line) Ping() bool {
	defer l.conn.server.survivePanic(l.conn.drop)
	_, err := l.raw.SendRequest("keepalive@openssh.com", true, nil) // even a refusal is an answer
	return err == nil
}

func (l line) HangUp() { l.conn.drop() }

func (l line) End(how exit.Error) {
	defer l.conn.server.survivePanic(l.conn.drop)
	l.end(how)
}

func (l line) OnEnd(codes string) { l.restore.Store(&codes) }

func (l line) Stopping() bool { return l.conn.server.isStopping() }
