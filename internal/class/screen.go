package class

import (
	"errors"
	"io"
	"os"
	"time"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/draw"
	"example.com/guessh/internal/cli/exit"
)

const redrawEvery = time.Second / 3

// A view is something that fills the teacher's screen.
type view interface {
	// lines returns nil if nothing has changed, unless redraw is set.
	lines(style draw.Style, redraw bool) ([]string, error)
	press(key console.Key) error
}

// show runs a view until it returns an error. A teacher who only watches is never timed out.
func show(s *cli.Session, v view, noColor bool) error {
	s.Channel.JoinClass()
	s.Channel.OnEnd(draw.LeaveScreen)
	s.Console.Print(draw.EnterScreen)
	defer func() {
		s.Console.Print(draw.LeaveScreen)
		_ = s.Console.Flush() // the session's end reports a failure
		s.Channel.OnEnd("")
	}()
	ticks := time.NewTicker(redrawEvery)
	defer ticks.Stop()
	var screen draw.Screen
	var drawnStyle draw.Style
	for pressed := true; !s.Channel.Stopping(); {
		style := s.Style(noColor)
		lines, err := v.lines(style, pressed || style != drawnStyle)
		if err != nil {
			return err
		}
		drawnStyle = style
		if lines != nil {
			s.Console.Print(screen.Update(lines, style))
		}
		pressed, err = takeKey(s, v, ticks.C)
		if err != nil {
			return err
		}
	}
	return exit.Stopped.Errorf("the server is stopping; open this again in a moment")
}

// refresh brings a teacher's view up to date, and reports whether anything had changed.
func (school *School) refresh(s *cli.Session, results *store.Follower) (changed bool, err error) {
	if err := school.allowTeacher(s); err != nil { // the key may have been taken off the list
		return false, err
	}
	changed, err = results.Refresh()
	if errors.Is(err, store.ErrNotFound) {
		return false, exit.BadUsage.Errorf("this class has been deleted")
	}
	return changed, school.failure(err)
}

// takeKey waits for a key, or for the next tick.
func takeKey(s *cli.Session, v view, tick <-chan time.Time) (pressed bool, err error) {
	switch key, err := s.Console.Key(tick); {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return false, nil
	case errors.Is(err, io.EOF):
		return false, s.Console.WaitUntil(tick)
	case err != nil:
		return false, err
	case key == console.CtrlC:
		return false, exit.Error{Outcome: exit.Interrupt}
	case key >= 'A' && key <= 'Z':
		return true, v.press(key + 'a' - 'A')
	default:
		return true, v.press(key)
	}
}

// A presenter's clicker sends one of these pairs.
func isForward(key console.Key) bool {
	return key == console.Right || key == console.PageDown || key == ' '
}
func isBack(key console.Key) bool { return key == console.Left || key == console.PageUp }

// rowAfter is the row that Up or Down chooses, going round. The present one is -1 if none is chosen.
func rowAfter(key console.Key, row, rows int) int {
	if key == console.Down {
		return (row + 1) % rows
	}
	return (max(row, 0) + rows - 1) % rows
}

func quit() error { return exit.Error{Outcome: exit.Quit} }
