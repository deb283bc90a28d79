// Package play is the commands that play, watch and describe the games, over SSH and locally.
package play

import (
	"cmp"
	"errors"
	"io"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/usertext"
)

// Games returns the playing commands, and then the extra ones.
func Games(extra ...cli.Command) *cli.Set {
	playing := []cli.Command{dailyCommand(), menuCommand(), thinkCommand(), watchCommand(), compareCommand()}
	return cli.NewSet(gameCommand, append(playing, extra...)...)
}

// Commands is Games, with the commands that describe assignments.
func Commands(extra ...cli.Command) *cli.Set { return Games(append(assignmentCommands(), extra...)...) }

func gameCommand(file *assignment.File) cli.Command {
	word := usertext.Escape(file.Word())
	return cli.Command{
		Name:        word,
		Summary:     file.Title,
		Interactive: true,
		NoDefaults:  true,
		Examples:    []string{word, word + " --explain --review", word + " --seed 7"},
		New:         func() cli.Runner { return &play{assignment: file.Assignment} },
	}
}

type play struct {
	Ends     Ends          `embed:""`
	Secrets  secretOptions `embed:""`
	Teaching Teaching      `embed:""`

	assignment *game.Assignment
}

// Run keeps its frame small. A waiting player's stack is near the size at which Go would no longer halve it.
func (p *play) Run(s *cli.Session) error {
	g, err := p.newGame(s)
	if err == nil {
		err = g.Play()
	}
	return ExitError(err)
}

func (p *play) newGame(s *cli.Session) (*Game, error) {
	a, err := p.Ends.answered(p.assignment)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(p.Teaching.Fits(a), p.Secrets.fits(a)); err != nil {
		return nil, err
	}
	if a.ComputerGuesses && (p.Secrets.Secret != nil || p.Secrets.Adversary) {
		return nil, exit.BadUsage.Errorf("in %s you hold the secret, so --secret and --adversary are only for watch", a.Name)
	}
	if a.HasFixedRange() && len(a.Levels) == 0 {
		if err := p.Secrets.check(a.Range); err != nil {
			return nil, err
		}
	}
	g := NewGame(s, a, p.Secrets.secrets(), p.Teaching)
	g.Adversary = p.Secrets.Adversary
	return g, nil
}

// A Game is one that is played in a session.
type Game struct {
	game.Game
	pictures *pictures // nil if nothing is drawn
}

// NewGame returns a game on the session's console, whose guesses are counted for the log.
func NewGame(s *cli.Session, a *game.Assignment, secrets *game.Secrets, teaching Teaching) *Game {
	g := &Game{Game: game.Game{Assignment: a, Console: s.Console, Secrets: secrets, Guide: s.Guide()}}
	g.pictures = teaching.pictures(s, &g.Game)
	g.AfterReply = func(turn game.Turn) {
		s.Played.Guesses++
		if g.pictures != nil {
			g.pictures.hear(turn)
		}
	}
	s.Played.Rules = a.Name
	return g
}

// errContradiction has no message, since the game has given one.
var errContradiction = exit.Error{Outcome: exit.BadInput}

// ExitError gives the errors that end a game their outcomes and messages.
func ExitError(err error) error {
	switch {
	case errors.Is(err, game.ErrQuit):
		return exit.Error{Outcome: exit.Quit}
	case errors.Is(err, io.EOF):
		return exit.InputEnded.Errorf("the input ended before the game did")
	case errors.Is(err, game.ErrContradiction):
		return errContradiction
	case errors.As(err, new(game.SecretError)):
		return exit.BadUsage.Errorf("--secret: %v", err)
	default:
		return err
	}
}
