package sshapp

import (
	"net"
	"net/netip"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"

	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/limit"
)

// A visit is one SSH session, and what the three middlewares know about it.
type visit struct {
	link        link
	address     netip.AddrPort // the player's, even behind a proxy
	idleTimeout time.Duration
	recorder    *recorder // nil unless Logging has seen the session
	session     cli.Session

	places    *places // nil unless RateLimit has seen the session
	isTeacher bool
	isInClass atomic.Bool
	// waitingSince is the time of its start or its last accepted answer, in Unix nanoseconds. It is 0 if it was refused.
	waitingSince atomic.Int64

	ending  sync.Once
	outcome exit.Outcome // set by end
}

// A link carries a visit's bytes. It is a channel on a Server, and a plainLink on any other server.
type link interface {
	// describe fills in what the link knows of the player, and returns their console.
	describe(*cli.Session, ssh.Session) *console.Console
	// finish may keep the session open after its command, as PuTTY needs.
	finish(ssh.Session, exit.Outcome)
	// close sends the last message and the exit status.
	close(exit.Error)
}

// end ends the session, from any goroutine. The first call decides how.
func (v *visit) end(how exit.Error) {
	v.ending.Do(func() {
		v.outcome = how.Outcome
		if v.places != nil {
			v.places.release(v) // first, since a client that hears of the end may connect again at once
		}
		v.link.close(how)
	})
}

func (v *visit) endIdle() {
	defer v.survivePanic()
	v.end(exit.Error{Outcome: exit.Idle, Message: "no answer for " + v.idleTimeout.String() + ", so the game is over. Goodbye!"})
}

func (v *visit) giveWay() {
	defer v.survivePanic()
	const message = "the server is full, and your address has the most games, so this one has made way for a newcomer; try again in a minute"
	v.end(exit.Error{Outcome: exit.Busy, Message: message})
}

func (v *visit) noteAnswer() { v.waitingSince.Store(time.Now().UnixNano()) }

// hasBegun is false if the player was refused, and so has seen no prompt.
func (v *visit) hasBegun() bool { return v.places == nil || v.waitingSince.Load() != 0 }

func (v *visit) source() limit.Source { return limit.SourceOf(v.address.Addr()) }

// survivePanic is deferred, so that a panic ends only this visit.
func (v *visit) survivePanic() {
	if cause := recover(); cause != nil {
		v.recorder.panicked(cause, debug.Stack())
		v.end(exit.Error{Outcome: exit.Fault, Message: "the server made a mistake, and has logged it"})
	}
}

// A visitContext carries a visit from one middleware to the next. The library's
// own context is shared by all the sessions of a connection.
type visitContext struct {
	ssh.Context
	visit *visit
}

type visitKey struct{}

func (c visitContext) Value(key any) any {
	if key == (visitKey{}) {
		return c.visit
	}
	return c.Context.Value(key)
}

type visitSession struct {
	ssh.Session
	ctx visitContext
}

func (s visitSession) Context() ssh.Context { return s.ctx }

// visitOf returns the session's visit, and the session to pass on. The first middleware on a plain server makes both.
func visitOf(session ssh.Session) (*visit, ssh.Session) {
	if v, known := session.Context().Value(visitKey{}).(*visit); known {
		return v, session
	}
	v := &visit{address: addressOf(session.RemoteAddr()), idleTimeout: DefaultLimits().IdleTimeout}
	v.link = &plainLink{session: session, visit: v}
	return v, visitSession{session, visitContext{session.Context(), v}}
}

func addressOf(address net.Addr) netip.AddrPort {
	if tcp, isTCP := address.(*net.TCPAddr); isTCP {
		return tcp.AddrPort()
	}
	return netip.AddrPort{}
}
