package sshapp

import (
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"strings"
	"time"

	"example.com/guessh/internal/safetext"
)

// A refusal is why somebody was turned away.
type refusal string

const (
	tooFast    refusal = "rate"
	stopping   refusal = "stopping"
	notTeacher refusal = "not-a-teacher"
)

// clientText makes a client's words short and unable to end a field or a line.
// The log's formatter adds the quotes, but would spread a newline over two lines.
func clientText(text string) string {
	text = strings.ReplaceAll(safetext.Cut(text, 64), `\`, `\\`)
	return strings.ReplaceAll(safetext.Escape(text), `"`, `\x22`)
}

func addressAttr(c *conn) slog.Attr {
	return slog.String("address", netip.AddrPortFrom(c.address.Addr().Unmap(), c.address.Port()).String())
}

// logStart returns the fields that the end record repeats.
func (s *Server) logStart(ch *channel, user, command string) []slog.Attr {
	who := []slog.Attr{
		slog.Uint64("id", s.lastID.Add(1)),
		addressAttr(ch.conn),
		slog.String("user", clientText(user)),
		slog.String("command", clientText(command)),
	}
	s.log.LogAttrs(context.Background(), slog.LevelInfo, "start", who...)
	return who
}

func (s *Server) logEnd(ch *channel, who []slog.Attr, took time.Duration) {
	rules := ""
	if ch.session.Played {
		rules = ch.session.Rules.String()
	}
	s.log.LogAttrs(context.Background(), slog.LevelInfo, "end", append(who,
		slog.String("rules", rules),
		slog.Int("guesses", ch.session.Guesses),
		slog.String("outcome", string(ch.outcome)),
		slog.String("duration", took.Round(time.Millisecond).String()),
	)...)
}

func (s *Server) logRefusal(why refusal, c *conn, user string) {
	s.log.Warn("refused", "reason", string(why), addressAttr(c), "user", clientText(user))
}

func (s *Server) logPanic(cause any, stack []byte) {
	s.log.Error("panic", "cause", clientText(fmt.Sprint(cause)), "stack", safetext.Escape(string(stack)))
}
