package command

import (
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/exit"
)

const (
	terminalDelay = 400 * time.Millisecond
	maxDelay      = 10 * time.Second // a watcher is never idle, so this bounds their stay
)

func watchCommand() Command {
	return Command{
		Name:        "watch",
		Interactive: true,
		Summary:     "Watch the computer find the number",
		Examples:    []string{"watch --explain", "watch range --min -50 --max 50", "watch hints --max 1000 --delay 1s"},
		New:         func() Runner { return &watch{} },
	}
}

type watch struct {
	Rules    game.Rules     `arg:"" default:"classic" help:"range, hints or classic"`
	Bounds   Bounds         `embed:""`
	Delay    *time.Duration `placeholder:"TIME" help:"The pause between guesses, up to 10s (400ms with a terminal, none without)"`
	Secrets  secretOptions  `embed:""`
	Teaching Teaching       `embed:""`
}

func (w *watch) Run(s *Session) error {
	if err := w.Bounds.Check(w.Rules); err != nil {
		return exit.BadUsage.Errorf("%v", err)
	}
	span := w.Bounds.Span()
	if err := w.Secrets.check(span); err != nil {
		return Ending(err)
	}
	delay := w.delay(s)
	if delay < 0 || delay > maxDelay {
		return exit.BadUsage.Errorf("--delay must be from 0s to %v", maxDelay)
	}
	pause := func() error { return s.Console.Pause(delay) }
	return Ending(s.NewGame(w.Rules, w.Secrets.secrets(), w.Teaching).Watch(span, pause))
}

func (w *watch) delay(s *Session) time.Duration {
	switch {
	case w.Delay != nil:
		return *w.Delay
	case s.Console.HasTerminal():
		return terminalDelay
	default:
		return 0
	}
}
