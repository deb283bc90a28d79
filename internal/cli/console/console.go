// Package console turns a stream of bytes into words, and text into bytes,
// with a terminal at the other end or without.
package console

import (
	"context"
	"io"
	"strings"
	"time"

	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/usertext"
)

// A Terminal is a screen and a keyboard that sends each key as it is pressed.
type Terminal interface {
	// Size is the window's size now. Zero means unknown.
	Size() (columns, rows int)
}

// Config describes the player's end.
type Config struct {
	In       io.Reader
	Out, Err io.Writer
	Terminal Terminal // nil without one
	NoColor  bool     // the player has TERM=dumb or NO_COLOR

	// Connected, if set, tells a terminal whose input has ended from one that has gone.
	Connected func() bool

	// OnIdle is called, on another goroutine, when prompts have waited for IdleTimeout since
	// the last accepted answer. It should make In fail. Zero waits for ever.
	IdleTimeout time.Duration
	OnIdle      func()
	OnAnswer    func() // optional
}

// A Console implements game.Console. It is for one goroutine.
type Console struct {
	ctx       context.Context
	terminal  Terminal
	connected func() bool
	onAnswer  func()
	color     bool
	input     input
	editor    editor
	words     string // what is left of the current line
	typed     string // the line that the last word began, at a terminal

	out, err io.Writer
	unsent   []byte
	midLine  bool
	writeErr error
}

// New returns a console whose pauses end early when ctx does.
func New(ctx context.Context, config Config) *Console {
	return &Console{
		ctx:       ctx,
		terminal:  config.Terminal,
		connected: config.Connected,
		onAnswer:  config.OnAnswer,
		color:     config.Terminal != nil && !config.NoColor,
		input:     input{source: config.In, idleTimeout: config.IdleTimeout, onIdle: config.OnIdle},
		editor:    editor{terminal: config.Terminal != nil},
		out:       config.Out,
		err:       config.Err,
	}
}

func (c *Console) HasTerminal() bool { return c.terminal != nil }

// HasColor reports whether the player can see colour, and has not turned it off.
func (c *Console) HasColor() bool { return c.color }

// Size is the window's size now. Zero means unknown, or no terminal.
func (c *Console) Size() (columns, rows int) {
	if c.terminal == nil {
		return 0, 0
	}
	return c.terminal.Size()
}

// Print holds text until the console next waits, so that an echo, its reply
// and the next prompt travel in one packet.
func (c *Console) Print(text string) {
	const plenty = 16 << 10
	if text != "" {
		c.midLine = !strings.HasSuffix(text, "\n")
	}
	c.unsent = AppendText(c.unsent, text, c.HasTerminal())
	if len(c.unsent) > plenty {
		_ = c.Flush() // the next Flush reports it again
	}
}

func (c *Console) EndLine() {
	if c.midLine {
		c.Print("\n")
	}
}

// Flush sends what has been printed, and returns the first failure so far.
func (c *Console) Flush() error {
	if len(c.unsent) > 0 && c.writeErr == nil {
		_, c.writeErr = c.out.Write(c.unsent)
	}
	c.unsent = c.unsent[:0]
	return c.writeErr
}

// Note writes a line that is not dialogue to standard error.
func (c *Console) Note(line string) {
	if c.Flush() == nil {
		_, c.writeErr = c.err.Write(AppendText(nil, line+"\n", c.HasTerminal()))
	}
}

// Finish sends the last of the output and the message that err calls for,
// and says how the command ended.
func (c *Console) Finish(err error) exit.Outcome {
	if flushErr := c.Flush(); err == nil {
		err = flushErr
	}
	end := exit.From(err)
	if end.Message != "" {
		c.writeErr = nil // standard error may work where standard output did not
		c.Note("guessh: " + usertext.Escape(usertext.Cut(end.Message, 500)))
	}
	if end.Outcome == exit.InputEnded && c.writeErr != nil {
		return exit.Disconnected // the output has gone as well
	}
	return end.Outcome
}

// AppendText appends text to out, ending lines in "\r\n" for a terminal.
func AppendText(out []byte, text string, terminal bool) []byte {
	if !terminal {
		return append(out, text...)
	}
	for line := range strings.Lines(text) {
		if body, ended := strings.CutSuffix(line, "\n"); ended {
			out = append(append(out, strings.TrimSuffix(body, "\r")...), "\r\n"...)
		} else {
			out = append(out, line...)
		}
	}
	return out
}
