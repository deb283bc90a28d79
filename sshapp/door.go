package sshapp

import (
	"errors"
	"log/slog"
	"net"
	"time"

	"example.com/guessh/internal/limit"
)

// A door turns away floods at accept time, before any cryptography. All it can
// do is close the socket, so it is looser than limitGames, which can explain.
type door struct {
	arrivals *limit.Rate
	waiting  limit.Quota // connections with no game under way
}

func newDoor(limits Limits) *door {
	const slack, leastRoom = 50, 256
	d := &door{arrivals: limit.NewRate(0, 0)}
	if limits.Rate > 0 && limits.Burst > 0 {
		d.arrivals = limit.NewRate(2*limits.Rate+1, 2*limits.Burst+slack)
	}
	if limits.MaxPerAddress > 0 {
		d.waiting.PerSource, d.waiting.Shared = 2*limits.MaxPerAddress+slack, true
	}
	if limits.MaxSessions > 0 {
		d.waiting.InAll = max(limits.MaxSessions/2, leastRoom)
	}
	return d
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
			s.logTrouble(slog.LevelError, "cannot accept", slog.String("error", err.Error()))
			pause = min(2*pause+5*time.Millisecond, 500*time.Millisecond)
			time.Sleep(pause)
		}
	}
}

func (s *Server) accept(socket net.Conn) {
	c := newConn(s, socket)
	accepted := s.unlessStopping(func() {
		s.conns[c] = struct{}{}
		s.serving.Go(func() { s.serveConn(c) })
	})
	if !accepted {
		c.drop()
	}
}

func (s *Server) serveConn(c *conn) {
	defer s.forget(c)
	defer s.survivePanic(c.drop)
	c.closeAfter(s.limits.HandshakeTimeout)
	if !s.learnAddress(c) || !s.admit(c) {
		return
	}
	s.ssh.HandleConn(c)
	if !c.loggedIn {
		s.handshakeFailed(c)
	}
}

func (s *Server) admit(c *conn) bool {
	switch {
	case s.door.arrivals.Take(c.source()) > 0:
		s.logRefusal(connectionFlood, c, "")
	case !c.startWaiting():
		s.logRefusal(tooManyHandshakes, c, "")
	default:
		return true
	}
	return false
}

func (s *Server) forget(c *conn) {
	c.drop()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, c)
}
