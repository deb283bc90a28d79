package sshapp

import "example.com/guessh/internal/cli/exit"

// A connection is a channel as a command.Connection.
type connection struct{ *channel }

func (c connection) Ping() bool {
	defer c.conn.server.survivePanic(c.conn.drop)
	_, err := c.raw.SendRequest("keepalive@openssh.com", true, nil) // even a refusal is an answer
	return err == nil
}

func (c connection) HangUp() { c.conn.drop() }

func (c connection) End(how exit.Error) {
	defer c.conn.server.survivePanic(c.conn.drop)
	c.end(how)
}

func (c connection) OnEnd(codes string) { c.restore.Store(&codes) }

func (c connection) Stopping() bool { return c.conn.server.isStopping() }
