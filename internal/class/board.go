package class

import (
	"errors"
	"io"
	"os"
	"time"

	"example.com/guessh/internal/command"
	"example.com/guessh/internal/console"
	"example.com/guessh/internal/draw"
	"example.com/guessh/internal/exit"
)

const redrawEvery = time.Second / 3

// A board reads the database on its own connection. No player ever waits for it.
type board struct {
	Class     chosen `embed:""`
	Anonymous bool   `help:"Hide the students' names"`
	NoColor   bool   `help:"Draw without colour"`

	school  *School
	picture draw.Board
	changes uint64 // the store's count when picture was read
	page    int
}

func (b *board) Run(s *command.Session) error {
	if err := b.read(s); err != nil {
		return err
	}
	if !s.Console.HasTerminal() {
		s.Console.Print(b.picture.Snapshot())
		return nil
	}
	s.Line.OnEnd(draw.LeaveScreen)
	s.Console.Print(draw.EnterScreen)
	err := b.follow(s)
	s.Console.Print(draw.LeaveScreen)
	_ = s.Console.Flush() // the session's end reports a failure
	s.Line.OnEnd("")
	return command.Ending(err)
}

func (b *board) read(s *command.Session) error {
	b.changes = b.school.store.Changes()
	class, err := b.school.find(b.Class.Code)
	if err != nil {
		return err
	}
	students, err := b.school.store.Students(class.ID)
	b.picture = scoreboard(class, students, b.Anonymous)
	b.picture.Join = joinCommand(s, class)
	return b.school.failure(err)
}

func (b *board) follow(s *command.Session) error {
	ticks := time.NewTicker(redrawEvery)
	defer ticks.Stop()
	var screen draw.Screen
	for !s.Line.Stopping() {
		if b.changes != b.school.store.Changes() {
			if err := b.read(s); err != nil {
				return err
			}
		}
		style := s.Style(b.NoColor)
		var lines []string
		lines, b.page = b.picture.Page(b.page, style)
		s.Console.Print(screen.Update(lines, style))
		if err := b.takeKeys(s, ticks.C); err != nil {
			return err
		}
	}
	return exit.Stopped.Errorf("the server is stopping; open the board again in a moment")
}

// takeKeys acts on keys until the next tick. Waiting for them is not being idle.
func (b *board) takeKeys(s *command.Session, tick <-chan time.Time) error {
	for {
		switch key, err := s.Console.Key(tick); {
		case errors.Is(err, os.ErrDeadlineExceeded):
			return nil
		case errors.Is(err, io.EOF):
			return s.Console.WaitUntil(tick)
		case err != nil:
			return err
		case key == 'q' || key == 'Q':
			return exit.Error{Outcome: exit.Quit}
		case key == console.CtrlC:
			return exit.Error{Outcome: exit.Interrupt}
		case key == ' ' || key == 'n':
			b.page++
		case key == 'p':
			b.page--
		}
	}
}
