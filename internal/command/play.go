package command

import (
	"errors"
	"io"

	"example.com/guessh/game"
	"example.com/guessh/internal/exit"
)

func gameCommands() Set {
	return Set{
		gameCommand(game.Range, "Choose the smallest and largest numbers, then guess", "range --explain"),
		gameCommand(game.Hints, "Choose a maximum, and hear when you are close", "hints --review --seed 7"),
		gameCommand(game.Classic, "Play 1 to 100, or let the computer play", "classic --secret 69,17"),
	}
}

func gameCommand(rules game.Rules, summary, example string) Command {
	return Command{
		Name:        rules.String(),
		Summary:     summary,
		Interactive: true,
		Examples:    []string{rules.String(), example},
		New:         func() Runner { return &play{rules: rules} },
	}
}

type play struct {
	Secrets  secretOptions `embed:""`
	Teaching Teaching      `embed:""`
	rules    game.Rules
}

func (p *play) Run(s *Session) error {
	// Only classic's range is known before the first prompt.
	if p.rules == game.Classic {
		if err := p.Secrets.check(game.Span{Min: 1, Max: 100}); err != nil {
			return Ending(err)
		}
	}
	return Ending(s.NewGame(p.rules, p.Secrets.secrets(), p.Teaching).Play())
}

// NewGame returns a game on the session's console, counted for its log record.
func (s *Session) NewGame(rules game.Rules, secrets *game.Secrets, teaching Teaching) game.Game {
	s.Rules, s.Played = rules, true
	return game.Game{
		Rules:      rules,
		Console:    s.Console,
		Secrets:    secrets,
		MoreHelp:   "The other commands are range, hints, classic and watch. See: " + s.program() + " help\n",
		AfterReply: teaching.listener(s),
	}
}

// Ending gives the errors that end a game their outcomes and messages.
func Ending(err error) error {
	switch {
	case errors.Is(err, game.ErrQuit):
		return exit.Error{Outcome: exit.Quit}
	case errors.Is(err, io.EOF):
		return exit.InputEnded.Errorf("the input ended before the game did")
	case errors.As(err, new(game.SecretError)):
		return exit.BadUsage.Errorf("--secret: %v", err)
	default:
		return err
	}
}
