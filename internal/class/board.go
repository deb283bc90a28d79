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
	"example.com/guessh/internal/play"
	"example.com/guessh/internal/store"
)

const redrawEvery = time.Second / 3

// A board reads the database on its own connection. No player ever waits for it.
type board struct {
	Class     chosen `embed:""`
	Anonymous bool   `help:"Hide the students' names"`
	NoColor   bool   `help:"Draw without colour"`

	school  *School
	picture draw.Board
	page    int
}

func (b *board) Run(s *command.Session) error {
	class, err := b.school.find(b.Class.Code)
	if err != nil {
		return err
	}
	results := b.school.store.Follow(class)
	defer results.Close()
	if _, err := b.refresh(s, results); err != nil {
		return err
	}
	if !s.Console.HasTerminal() {
		s.Console.Print(b.picture.Snapshot())
		return nil
	}
	s.Connection.OnEnd(draw.LeaveScreen)
	s.Console.Print(draw.EnterScreen)
	err = b.follow(s, results)
	s.Console.Print(draw.LeaveScreen)
	_ = s.Console.Flush() // the session's end reports a failure
	s.Connection.OnEnd("")
	return play.Ending(err)
}

func (b *board) refresh(s *command.Session, results *store.Follower) (changed bool, err error) {
	if err := b.school.allowTeacher(s); err != nil { // the key may have been taken off the list
		return false, err
	}
	changed, err = results.Refresh()
	if errors.Is(err, store.ErrNotFound) {
		return false, exit.BadUsage.Errorf("this class has been deleted")
	}
	if changed {
		if b.picture = scoreboard(results.Class, results.Students, b.Anonymous); !results.Class.Closed {
			b.picture.Join, b.picture.PuTTY = joinCommand(s, results.Class), puttyLogin(s, results.Class)
		}
	}
	return changed, b.school.failure(err)
}

func (b *board) follow(s *command.Session, results *store.Follower) error {
	ticks := time.NewTicker(redrawEvery)
	defer ticks.Stop()
	var screen draw.Screen
	var drawnStyle draw.Style
	var drawnPage int
	for !s.Connection.Stopping() {
		changed, err := b.refresh(s, results)
		if err != nil {
			return err
		}
		if style := s.Style(b.NoColor); changed || style != drawnStyle || b.page != drawnPage {
			var lines []string
			lines, b.page = b.picture.Page(b.page, style)
			s.Console.Print(screen.Update(lines, style))
			drawnStyle, drawnPage = style, b.page
		}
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
