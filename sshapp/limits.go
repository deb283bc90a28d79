package sshapp

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"

	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/limit"
)

// Limits protects a server. A limit that is left unset is that of [DefaultLimits], and one that is [Off] does not apply.
type Limits struct {
	Rate  float64 // new games a second from one address
	Burst int     // new games at once from one address, before Rate applies

	MaxSessions   int // games under way
	MaxPerAddress int // games under way from one address
	MaxWaiting    int // a [Server]'s connections with no game; by default half of MaxSessions, and at least 256

	HandshakeTimeout time.Duration // from connecting to starting a game; only a [Server] can enforce it
	IdleTimeout      time.Duration // at prompts, with no answer that the game accepts
}

// Off turns off any one of the [Limits].
const Off = -1

// DefaultLimits are those of the guessh command. They let a lecture hall in through one address.
func DefaultLimits() Limits {
	return Limits{
		Rate: 20, Burst: 1000,
		MaxSessions: 10_000, MaxPerAddress: 1000,
		HandshakeTimeout: 2 * time.Minute, // a person may be reading ssh's question about the host key
		IdleTimeout:      15 * time.Minute,
	}
}

// inForce fills in the defaults, and has zero for a limit that is off.
func (l Limits) inForce() Limits {
	usual := DefaultLimits()
	if sessions := cmp.Or(l.MaxSessions, usual.MaxSessions); sessions > 0 {
		usual.MaxWaiting = max(sessions/2, 256)
	}
	return Limits{
		Rate:             max(0, cmp.Or(l.Rate, usual.Rate)),
		Burst:            max(0, cmp.Or(l.Burst, usual.Burst)),
		MaxSessions:      max(0, cmp.Or(l.MaxSessions, usual.MaxSessions)),
		MaxPerAddress:    max(0, cmp.Or(l.MaxPerAddress, usual.MaxPerAddress)),
		MaxWaiting:       max(0, cmp.Or(l.MaxWaiting, usual.MaxWaiting)),
		HandshakeTimeout: max(0, cmp.Or(l.HandshakeTimeout, usual.HandshakeTimeout)),
		IdleTimeout:      max(0, cmp.Or(l.IdleTimeout, usual.IdleTimeout)),
	}
}

// RateLimit turns a session away, with the reason and status 75, when its address starts too many or holds too many.
// When the server is full, it ends the longest-waiting session of the address that holds most, unless that is the newcomer's.
// It also gives [Games] the idle timeout. An IPv6 /64 counts as one address.
func RateLimit(limits Limits) wish.Middleware { return newLimiter(limits.inForce()).middleware }

type limiter struct {
	idleTimeout time.Duration
	newGames    *limit.Rate
	places      places
}

func newLimiter(inForce Limits) *limiter {
	return &limiter{
		idleTimeout: inForce.IdleTimeout,
		newGames:    limit.NewRate(inForce.Rate, inForce.Burst),
		places: places{
			perAddress: inForce.MaxPerAddress, inAll: inForce.MaxSessions,
			visits: map[*visit]bool{}, held: map[limit.Source]int{},
		},
	}
}

func (l *limiter) middleware(next ssh.Handler) ssh.Handler {
	return func(session ssh.Session) {
		v, session := visitOf(session)
		v.idleTimeout, v.places = l.idleTimeout, &l.places
		if why, message := l.takePlace(v); why != "" {
			v.refuse(why, session.User(), message)
			return
		}
		defer l.places.release(v)
		next(session)
	}
}

// takePlace takes a place for a game, or says why not.
func (l *limiter) takePlace(v *visit) (why refusal, message string) {
	if wait := l.newGames.Take(v.source()); wait > 0 && !v.isTeacher {
		return tooFast, fmt.Sprintf("too many new games from your address; try again in %.0fs", math.Ceil(wait.Seconds()))
	}
	v.noteAnswer()
	loser, why := l.places.take(v)
	if loser != nil {
		go loser.giveWay() // its client may be slow to hear of it
	}
	if why == addressFull {
		return why, "too many games are open from your address; close one, or try again in a minute"
	}
	return why, "the server is full; try again in a minute"
}

func (v *visit) refuse(why refusal, user, message string) {
	if v.recorder != nil {
		v.recorder.refused(why, v.address, user)
	}
	v.waitingSince.Store(0)
	v.end(exit.Error{Outcome: exit.Busy, Message: message})
}
