// Package play is the commands that play, watch and describe the games, over SSH and locally.
package play

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/usertext"
)

// Commands returns this package's commands, and then the extra ones.
func Commands(extra ...cli.Command) *cli.Set {
	fixed := []cli.Command{menuCommand(), thinkCommand(), watchCommand(), compareCommand()}
	return cli.NewSet(gameCommand, slices.Concat(fixed, assignmentCommands(), extra)...)
}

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
	Ends        Ends          `embed:""`
	Secrets     secretOptions `embed:""`
	Teaching    Teaching      `embed:""`
	GameFactory `kong:"-"`

	assignment *game.Assignment
}

func (p *play) Run(s *cli.Session) error {
	a, err := p.Ends.answered(p.assignment)
	if err != nil {
		return err
	}
	if err := cmp.Or(p.Teaching.Fits(a), p.Secrets.fits(a)); err != nil {
		return err
	}
	if a.ComputerGuesses && (p.Secrets.Secret != nil || p.Secrets.Adversary) {
		return exit.BadUsage.Errorf("in %s you hold the secret, so --secret and --adversary are only for watch", a.Name)
	}
	if a.HasFixedRange() && len(a.Levels) == 0 {
		if err := p.Secrets.check(a.Range); err != nil {
			return ExitError(err)
		}
	}
	g := p.NewGame(s, a, p.Secrets.secrets(), p.Teaching)
	g.Adversary = p.Secrets.Adversary
	return ExitError(g.Play())
}

// A GameFactory makes a command's games, and counts them for the log.
type GameFactory struct {
	played   cli.Played
	pictures *pictures // of the latest game, if it has one
}

// Played makes a command that embeds a GameFactory a cli.GameRunner.
func (t *GameFactory) Played() cli.Played { return t.played }

// NewGame returns a game on the session's console.
func (t *GameFactory) NewGame(s *cli.Session, a *game.Assignment, secrets *game.Secrets, teaching Teaching) *game.Game {
	g := &game.Game{
		Assignment: a,
		Console:    s.Console,
		Secrets:    secrets,
		MoreHelp:   s.MoreHelp(),
		AfterReply: func(turn game.Turn) {
			t.played.Guesses++
			if t.pictures != nil {
				t.pictures.hear(turn)
			}
		},
	}
	t.played.Rules, t.pictures = a.Name, teaching.pictures(s, g)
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
