package sshapp

import (
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/charmbracelet/ssh"

	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/console"
	"example.com/guessh/internal/cli/exit"
)

// A plainLink is a session on somebody else's wish server.
type plainLink struct {
	session ssh.Session
	visit   *visit

	following sync.Once
	terminal  string  // its name, as in TERM
	window    *window // nil without a terminal
}

// followWindow takes every window change, since one that nobody takes blocks the whole connection.
// It is not called for a session that is passed on, whose handler may want them.
func (l *plainLink) followWindow() {
	terminal, changes, hasTerminal := l.session.Pty()
	if !hasTerminal {
		return
	}
	l.terminal, l.window = terminal.Term, &window{}
	l.window.resize(uint32(terminal.Window.Width), uint32(terminal.Window.Height))
	go func() {
		for size := range changes {
			l.window.resize(uint32(size.Width), uint32(size.Height))
		}
	}()
}

func (l *plainLink) describe(*cli.Session, ssh.Session) *console.Console {
	l.following.Do(l.followWindow)
	config := console.Config{
		In:          l.session,
		Out:         plainOutput{l.session},
		Err:         plainOutput{l.session.Stderr()},
		NoColor:     l.terminal == "dumb" || slices.ContainsFunc(l.session.Environ(), asksForNoColor),
		IdleTimeout: l.visit.idleTimeout,
		OnIdle:      l.visit.endIdle,
		OnAnswer:    l.visit.noteAnswer,
	}
	if l.window != nil {
		config.Terminal = l.window
	}
	return console.New(l.session.Context(), config)
}

func asksForNoColor(variable string) bool {
	name, value, _ := strings.Cut(variable, "=")
	return name == "NO_COLOR" && value != ""
}

func (*plainLink) finish(ssh.Session, exit.Outcome) {}

func (l *plainLink) close(how exit.Error) {
	l.following.Do(l.followWindow)
	if how.Message != "" {
		hasTerminal := l.window != nil
		_, _ = l.session.Stderr().Write(messageLine(how.Message, hasTerminal, l.visit.hasBegun()))
	}
	_ = l.session.Exit(int(how.Outcome.Status()))
}

// messageLine is a message from the server. In a game at a terminal, the cursor is after a prompt.
func messageLine(message string, hasTerminal, isInGame bool) []byte {
	text := "guessh: " + message + "\n"
	if hasTerminal && isInGame {
		text = "\n" + text
	}
	return console.AppendText(nil, text, hasTerminal)
}

// A plainOutput fails only because the player has gone.
type plainOutput struct{ stream io.Writer }

func (o plainOutput) Write(p []byte) (int, error) {
	if _, err := o.stream.Write(p); err != nil {
		return 0, exit.Error{Outcome: exit.Disconnected}
	}
	return len(p), nil
}

// A window is a console.Terminal whose size any goroutine may change.
type window struct{ columns, rows atomic.Uint32 }

func (w *window) resize(columns, rows uint32) {
	const largest = 1000 // a client can claim any size
	w.columns.Store(min(columns, largest))
	w.rows.Store(min(rows, largest))
}

func (w *window) Size() (columns, rows int) { return int(w.columns.Load()), int(w.rows.Load()) }
