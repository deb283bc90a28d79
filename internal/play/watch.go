package play

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
)

const (
	terminalDelay = 400 * time.Millisecond
	maxDelay      = 10 * time.Second // a watcher is never idle, so this bounds their stay
)

func watchCommand() cli.Command {
	return cli.Command{
		Name:        "watch",
		Interactive: true,
		Summary:     "Watch the computer find it, by halving or another --strategy",
		Examples: []string{
			"watch --explain", "watch --max 1000", "watch --strategy linear --review",
			"watch range --min -50 --max 50", "watch hints --max 1000 --delay 1s",
		},
		New: func() cli.Runner { return &watch{} },
	}
}

type watch struct {
	Rules    string         `arg:"" optional:"" help:"The game, as help lists it (default classic, with any range)"`
	Strategy game.Strategy  `default:"halving" placeholder:"NAME" help:"halving, linear (counts up), random (any number still possible) or blind (forgets)"`
	Bounds   Bounds         `embed:""`
	Delay    *time.Duration `placeholder:"TIME" help:"The pause between guesses, up to 10s (400ms with a terminal, none without)"`
	Secrets  secretOptions  `embed:""`
	Teaching Teaching       `embed:""`
}

func (w *watch) Run(s *cli.Session) error {
	file, err := s.Assignment(cmp.Or(w.Rules, game.Classic.String()))
	if err != nil {
		return err
	}
	atLevel, err := w.Bounds.AtLevel(file.Assignment)
	if err != nil {
		return err
	}
	a := *atLevel
	if w.Rules == "" { // the computer's round in classic never names its range
		a.Range = w.Bounds.over(a.Range)
	}
	if err := cmp.Or(w.Teaching.Fits(&a), w.Secrets.fits(&a)); err != nil {
		return err
	}
	span, tries, err := w.Bounds.Apply(&a, a.Range)
	if err != nil {
		return err
	}
	a.Tries = tries
	a.TriesByHalving = a.TriesByHalving && w.Bounds.Tries == nil
	if !a.GivesDirection() && w.Strategy != game.Blind {
		w.Strategy = game.Linear
	}
	if err := w.Secrets.check(span); err != nil {
		return ExitError(err)
	}
	delay := w.delay(s)
	if delay < 0 || delay > maxDelay {
		return exit.BadUsage.Errorf("--delay must be from 0s to %v", maxDelay)
	}
	g := NewGame(s, &a, w.Secrets.secrets(), w.Teaching)
	g.Strategy, g.Adversary = w.Strategy, w.Secrets.Adversary
	err = g.Watch(span, func() error { return s.Console.Pause(delay) })
	if cut, isCut := errors.AsType[game.CutShort](err); isCut {
		if g.pictures != nil {
			g.pictures.endRound()
		}
		w.explainCut(s, cut, tries)
		return nil
	}
	return ExitError(err)
}

func (w *watch) explainCut(s *cli.Session, cut game.CutShort, tries int) {
	needed := cut.Needed.String() + " guesses in all"
	if w.Strategy == game.Blind {
		needed += ", on average"
	}
	if tries > 0 && cut.Needed.Cmp(big.NewInt(int64(tries))) > 0 {
		needed += fmt.Sprintf(", if it had more than %d tries", tries)
	}
	s.Console.EndLine()
	s.Console.Print(s.Wrap(fmt.Sprintf("Stopping after %d guesses: %v would take %s.\n", cut.Shown, w.Strategy, needed)))
}

func (w *watch) delay(s *cli.Session) time.Duration {
	switch {
	case w.Delay != nil:
		return *w.Delay
	case s.Console.HasTerminal():
		return terminalDelay
	default:
		return 0
	}
}
