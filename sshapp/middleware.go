package sshapp

import (
	"fmt"
	"math"
	"time"

	"github.com/charmbracelet/ssh"

	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/limit"
)

// limitGames turns a player away, with the reason, when a limit is reached.
func (s *Server) limitGames(next ssh.Handler) ssh.Handler {
	return func(session ssh.Session) {
		ch := channelOf(session)
		defer s.survivePanic(ch.connection.drop)
		if why, message := s.reserveGame(ch); why != "" {
			s.logRefusal(why, ch.connection, session.User())
			ch.end(exit.Error{Outcome: exit.Busy, Message: message})
			return
		}
		defer s.games.Done()
		defer ch.releasePlace()
		next(session)
	}
}

// reserveGame takes a place for a game, or says why not.
func (s *Server) reserveGame(ch *channel) (why refusal, message string) {
	source := ch.connection.source()
	if wait := s.newGames.Take(source); wait > 0 {
		return tooFast, fmt.Sprintf("too many new games from your address; try again in %.0fs", math.Ceil(wait.Seconds()))
	}
	switch s.sessions.Take(source) {
	case limit.AllFull:
		return serverFull, "the server is full; try again in a minute"
	case limit.SourceFull:
		return addressFull, "too many games are open from your address; close one, or try again in a minute"
	}
	if !s.unlessStopping(func() { s.games.Add(1); ch.hasPlace.Store(true); ch.connection.gameStarted(ch) }) {
		s.sessions.Release(source)
		return stopping, "the server is stopping; try again in a moment"
	}
	return "", ""
}

// logGames writes one record when a game starts and one when it ends.
func (s *Server) logGames(next ssh.Handler) ssh.Handler {
	return func(session ssh.Session) {
		ch, start := channelOf(session), time.Now()
		who := s.logStart(ch, session.User(), session.RawCommand())
		next(session)
		s.logEnd(ch, who, time.Since(start))
	}
}

// runCommand is the last middleware, which runs the player's command.
func (s *Server) runCommand(ssh.Handler) ssh.Handler {
	return func(session ssh.Session) {
		ch := channelOf(session)
		defer s.survivePanic(func() {
			ch.end(exit.Error{Outcome: exit.Fault, Message: "the server made a mistake, and has logged it"})
		})
		s.describe(ch, session)
		result := s.run(&ch.session, session.RawCommand())
		ch.played = result.Played
		ch.keepWindowOpen(session.Context().ClientVersion(), result.Outcome)
		ch.end(exit.Error{Outcome: result.Outcome})
	}
}

func (s *Server) describe(ch *channel, session ssh.Session) {
	fingerprint := session.Permissions().Extensions[teacherKey]
	ch.session = cli.Session{
		Console:     ch.newConsole(),
		Host:        s.host,
		Channel:     ch,
		Source:      ch.connection.source(),
		Login:       session.User(),
		HasChecker:  s.hasChecker,
		Assignments: s.catalog,
		Default:     s.defaultGame,
		PrefersMenu: s.menu,
	}
	if fingerprint != "" {
		ch.session.KeyIsListed = func() bool {
			_, listed := s.teachers.find(fingerprint)
			return listed
		}
	}
}

func (s *Server) run(session *cli.Session, raw string) cli.Result {
	args, err := cli.Split(raw)
	if err != nil {
		return cli.Result{Outcome: session.Console.Finish(err)}
	}
	return s.commands.Run(session, args)
}
