// Package play is the commands that play, watch and describe the games, over SSH and locally.
package play

import (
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
	fixed := []cli.Command{thinkCommand(), watchCommand(), compareCommand()}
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
	Secrets     secretOptions `embed:""`
	Teaching    Teaching      `embed:""`
	GameFactory `kong:"-"`

	assignment *game.Assignment
}

func (p *play) Run(s *cli.Session) error {
	if err := p.Teaching.Fits(p.assignment); err != nil {
		return err
	}
	if p.assignment.ComputerGuesses && p.Secrets.Secret != nil {
		return exit.BadUsage.Errorf("--secret: in %s you hold the secret; to see it found, use watch", p.assignment.Name)
	}
	if a := p.assignment; a.HasFixedRange() && len(a.Levels) == 0 {
		if err := p.Secrets.check(a.Range); err != nil {
			return ExitError(err)
		}
	}
	return ExitError(p.NewGame(s, p.assignment, p.Secrets.secrets(), p.Teaching).Play())
}

// A GameFactory makes a command's games, and counts them for the log.
type GameFactory struct {
	played   cli.Played
	pictures *pictures // of the latest game, if it has one
}

// Played makes a command that embeds a Tally a cli.GameRunner.
func (t *GameFactory) Played() cli.Played { return t.played }

// NewGame returns a game on the session's console.
func (t *GameFactory) NewGame(s *cli.Session, a *game.Assignment, secrets *game.Secrets, teaching Teaching) *game.Game {
	t.played.Rules, t.pictures = a.Name, teaching.pictures(s)
	return &game.Game{
		Assignment: a,
		Console:    s.Console,
		Secrets:    secrets,
		MoreHelp:   "The other commands are range, hints, classic and watch. See: " + s.Program() + " help\n",
		AfterReply: func(turn game.Turn) {
			t.played.Guesses++
			if t.pictures != nil {
				t.pictures.hear(turn)
			}
		},
	}
}

// ExitError gives the errors that end a game their outcomes and messages.
func ExitError(err error) error {
	switch {
	case errors.Is(err, game.ErrQuit):
		return exit.Error{Outcome: exit.Quit}
	case errors.Is(err, io.EOF):
		return exit.InputEnded.Errorf("the input ended before the game did")
	case errors.Is(err, game.ErrContradiction):
		return exit.Error{Outcome: exit.BadInput}
	case errors.As(err, new(game.SecretError)):
		return exit.BadUsage.Errorf("--secret: %v", err)
	default:
		return err
	}
}
