package sshapp

import (
	"errors"
	"log/slog"
	"net"
	"time"

	"example.com/guessh/internal/limit"
)

// greetingWait is how long a new connection may say nothing. No person is involved yet.
const greetingWait = 20 * time.Second

// connectionLimits turn away floods before any cryptography. All they can do is
// close a socket, so they are looser than RateLimit, which can explain.
type connectionLimits struct {
	arrivals *limit.Rate
	waiting  limit.Room[*connection] // connections with no game under way
}

func newConnectionLimits(limits Limits) *connectionLimits {
	const slack = 50
	l := &connectionLimits{arrivals: limit.NewRate(0, 0)}
	if limits.Rate > 0 && limits.Burst > 0 {
		l.arrivals = limit.NewRate(2*limits.Rate+1, 2*limits.Burst+slack)
	}
	if limits.MaxPerAddress > 0 {
		l.waiting.PerSource = 2*limits.MaxPerAddress + slack
	}
	l.waiting.InAll = limits.MaxWaiting
	return l
}

// Serve accepts players until Shutdown, and then returns nil.
// It closes the listener.
func (s *Server) Serve(listener net.Listener) error {
	defer func() { _ = listener.Close() }()
	if !s.unlessStopping(func() { s.listeners = append(s.listeners, listener) }) {
		return nil
	}
	if s.teachers != nil {
		go s.teachers.follow(s.stopping)
	}
	var pause time.Duration
	for {
		socket, err := listener.Accept()
		switch {
		case err == nil:
			pause = 0
			s.accept(socket)
		case s.isStopping():
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		default: // out of descriptors, most likely, until somebody leaves
			s.recorder.trouble(slog.LevelError, "cannot accept", slog.String("error", err.Error()))
			pause = min(2*pause+5*time.Millisecond, 500*time.Millisecond)
			time.Sleep(pause)
		}
	}
}

func (s *Server) accept(socket net.Conn) {
	c := newConnection(s, socket)
	accepted := s.unlessStopping(func() {
		s.conns[c] = struct{}{}
		s.serving.Go(func() { s.serveConn(c) })
	})
	if !accepted {
		c.drop()
	}
}

func (s *Server) serveConn(c *connection) {
	defer s.forget(c)
	defer s.survivePanic(c.drop)
	c.closeAfter(min(s.tuning.greeting, s.limits.HandshakeTimeout))
	if !s.learnAddress(c) {
		return
	}
	if s.connections.arrivals.Take(c.source()) > 0 {
		s.recorder.refused(connectionFlood, c.address, "")
		return
	}
	c.startWaiting()
	s.ssh.HandleConn(c)
	if !c.loggedIn {
		s.handshakeFailed(c)
	}
}

func (s *Server) forget(c *connection) {
	c.drop()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, c)
}
