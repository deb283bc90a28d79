package sshapp

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/charmbracelet/ssh"

	"example.com/guessh/internal/cli/exit"
)

// lastLineWait is how long clients get to read their last line when the server stops.
const lastLineWait = time.Second

// countGames is the middleware that tells Shutdown of each game, and lets none start after it.
func (s *Server) countGames(next ssh.Handler) ssh.Handler {
	return func(session ssh.Session) {
		v, session := visitOf(session)
		ch := v.link.(*channel)
		started := s.unlessStopping(func() {
			s.playing.Add(1)
			ch.connection.gameStarted(ch)
		})
		if !started {
			v.refuse(stopping, session.User(), "the server is stopping; try again in a moment")
			return
		}
		defer s.playing.Done()
		next(session)
	}
}

// Shutdown stops accepting, tells the players, and lets their games go on until
// ctx ends. Then it ends the rest with status 75 and closes every connection.
func (s *Server) Shutdown(ctx context.Context) {
	conns := s.stopAccepting()
	warning := stopWarning(ctx)
	s.inEachGame(conns, func(ch *channel) { ch.tell(warning) })
	wait(ctx, &s.playing)

	s.inEachGame(conns, func(ch *channel) {
		ch.visit.end(exit.Error{Outcome: exit.Stopped, Message: "the server has stopped; please come back in a moment"})
	})
	for _, c := range conns {
		if !c.hasRun.Load() {
			c.drop()
		}
	}
	lastCall, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastLineWait)
	defer cancel()
	wait(lastCall, &s.serving)
	for _, c := range conns {
		c.drop()
	}
	s.serving.Wait()
	s.playing.Wait()
}

func stopWarning(ctx context.Context) string {
	if deadline, ok := ctx.Deadline(); ok {
		return "the server is stopping; you have " + max(0, time.Until(deadline)).Round(time.Second).String() + " to finish"
	}
	return "the server is stopping; please finish your game"
}

func (s *Server) stopAccepting() []*connection {
	s.unlessStopping(func() {
		close(s.stopping)
		for _, listener := range s.listeners {
			_ = listener.Close()
		}
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.conns))
}

// inEachGame uses a goroutine for each, so that one stalled client delays nobody.
func (s *Server) inEachGame(conns []*connection, do func(*channel)) {
	for _, c := range conns {
		for _, ch := range c.playingChannels() {
			go func() {
				defer s.survivePanic(c.drop)
				do(ch)
			}()
		}
	}
}

// unlessStopping runs do under the lock, so that Shutdown sees what it adds.
func (s *Server) unlessStopping(do func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isStopping() {
		return false
	}
	do()
	return true
}

func (s *Server) isStopping() bool {
	select {
	case <-s.stopping:
		return true
	default:
		return false
	}
}

func wait(ctx context.Context, group *sync.WaitGroup) {
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
}
