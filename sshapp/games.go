package sshapp

import (
	"log/slog"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/play"
)

// Games serves a session that has no command, or a playing command such as hints, watch, menu or help.
// It passes any other to the next handler. It edits lines itself, so leave the server's terminals emulated, as wish has them.
//
// A panic ends only its own session. It is logged by [Logging] if that comes first, and otherwise by slog's default logger.
func Games() wish.Middleware {
	g := games{
		commands: play.Games(),
		usual:    cli.Session{Host: cli.UnknownHost(), Default: assignment.BuiltIn(game.Range)},
	}
	lastResort := newRecorder(slog.Default())
	return func(next ssh.Handler) ssh.Handler {
		return func(session ssh.Session) {
			if !g.plays(session.RawCommand()) {
				next(session)
				return
			}
			v, session := visitOf(session)
			if v.recorder == nil {
				v.recorder = lastResort
			}
			g.serve(session)
		}
	}
}

// games runs players' commands.
type games struct {
	commands *cli.Set
	usual    cli.Session // what every session starts from
}

func (g *games) plays(command string) bool {
	args, err := cli.Split(command)
	return err == nil && (len(args) == 0 || g.commands.Plays(g.usual.Assignments, args[0]))
}

func (g *games) knows(command string) bool {
	args, err := cli.Split(command)
	return err == nil && (len(args) == 0 || g.commands.Knows(g.usual.Assignments, args[0]))
}

func (g *games) serve(session ssh.Session) {
	v, session := visitOf(session)
	defer v.survivePanic()
	v.session = g.usual
	v.session.Source, v.session.Login = v.source(), session.User()
	v.session.Console = v.link.describe(&v.session, session)
	outcome := g.run(&v.session, session.RawCommand())
	v.link.finish(session, outcome)
	v.end(exit.Error{Outcome: outcome})
}

func (g *games) run(s *cli.Session, command string) exit.Outcome {
	args, err := cli.Split(command)
	if err != nil {
		return s.Console.Finish(err)
	}
	return g.commands.Run(s, args)
}
