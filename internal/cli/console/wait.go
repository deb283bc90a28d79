package console

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"example.com/guessh/internal/cli/exit"
)

// Key returns the next key that is pressed, with no echo. It returns
// os.ErrDeadlineExceeded if deadline fires first, and io.EOF once input has ended.
func (c *Console) Key(deadline <-chan time.Time) (Key, error) {
	for {
		b, err := c.byteBefore(deadline)
		if err != nil {
			return noKey, err
		}
		if key := c.editor.keys.decode(b); key != noKey && !c.editor.completesEnter(b) {
			c.editor.afterCR = b == '\r'
			return key, nil
		}
	}
}

func (c *Console) byteBefore(deadline <-chan time.Time) (byte, error) {
	if err := c.awaitInput(deadline); err != nil {
		return 0, err
	}
	return c.input.take(), nil
}

func (c *Console) awaitInput(deadline <-chan time.Time) error {
	if err := c.Flush(); err != nil {
		return err
	}
	for len(c.input.unread) == 0 {
		if c.input.err != nil {
			return c.input.err
		}
		select {
		case chunk := <-c.input.arrival():
			c.input.accept(chunk)
		case <-deadline:
			return os.ErrDeadlineExceeded
		case <-c.ctx.Done():
			return context.Cause(c.ctx)
		}
	}
	return nil
}

// IsSilentFor waits for input without taking any. It reports whether none came in that time, and the input is still open.
func (c *Console) IsSilentFor(patience time.Duration) bool {
	return errors.Is(c.awaitInput(time.After(patience)), os.ErrDeadlineExceeded)
}

// HasInputWithin waits for input without taking any, and reports whether some came in that time.
func (c *Console) HasInputWithin(patience time.Duration) bool {
	return c.awaitInput(time.After(patience)) == nil
}

// WaitForKey gives a terminal five seconds to send one key.
func (c *Console) WaitForKey() {
	if !c.HasTerminal() {
		return
	}
	deadline := time.After(5 * time.Second)
	if key, err := c.byteBefore(deadline); err == nil && c.editor.completesEnter(key) {
		_, _ = c.byteBefore(deadline) // however the wait ends, the game is over
	}
}

// Pause waits for delay. A terminal can interrupt it with Ctrl-C; other keys are dropped.
func (c *Console) Pause(delay time.Duration) error {
	if delay <= 0 {
		return c.writeErr
	}
	return c.PauseUntil(time.After(delay))
}

// PauseUntil is Pause, until deadline fires.
func (c *Console) PauseUntil(deadline <-chan time.Time) error {
	for c.HasTerminal() && c.input.err == nil {
		switch key, err := c.Key(deadline); {
		case errors.Is(err, os.ErrDeadlineExceeded):
			return nil
		case err != nil && !errors.Is(err, io.EOF):
			return err
		case key == CtrlC:
			c.Print("^C\n")
			return exit.Error{Outcome: exit.Interrupt}
		}
	}
	return c.WaitUntil(deadline)
}

// WaitUntil waits for deadline to fire and leaves the input alone.
func (c *Console) WaitUntil(deadline <-chan time.Time) error {
	if err := c.Flush(); err != nil {
		return err
	}
	select {
	case <-deadline:
		return nil
	case <-c.ctx.Done():
		return context.Cause(c.ctx)
	}
}
