package sshapp

import (
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"strings"
	"time"

	"example.com/guessh/internal/joincode"
	"example.com/guessh/internal/usertext"
)

// A refusal is why somebody was turned away.
type refusal string

const (
	tooFast           refusal = "rate"
	serverFull        refusal = "server-full"
	addressFull       refusal = "address-full"
	stopping          refusal = "stopping"
	notTeacher        refusal = "not-a-teacher"
	connectionFlood   refusal = "connection-flood"
	tooManyHandshakes refusal = "too-many-handshakes"
	unreadInput       refusal = "unread-input"
	badProxyHeader    refusal = "bad-proxy-header"
)

var refusals = []refusal{
	tooFast, serverFull, addressFull, stopping, notTeacher, connectionFlood,
	tooManyHandshakes, unreadInput, badProxyHeader,
}

// Anybody can cause refusals and faults at will, so only this many of them are logged.
const troublePerSecond, troubleBurst = 1, 20

// clientText makes a client's words short, free of personal codes, and unable to end a field or a line.
// The log's formatter adds the quotes, but would spread a newline over two lines.
func clientText(text string) string {
	text = strings.ReplaceAll(usertext.Cut(joincode.Hide(usertext.Cut(text, 128)), 64), `\`, `\\`)
	return strings.ReplaceAll(usertext.Escape(text), `"`, `\x22`)
}

func addressAttr(c *connection) slog.Attr {
	return slog.String("address", netip.AddrPortFrom(c.address.Addr().Unmap(), c.address.Port()).String())
}

// logStart returns the fields that the end record repeats.
func (s *Server) logStart(ch *channel, user, command string) []slog.Attr {
	who := []slog.Attr{
		slog.Uint64("id", s.lastID.Add(1)),
		addressAttr(ch.connection),
		slog.String("user", clientText(user)),
		slog.String("command", clientText(command)),
	}
	s.log.LogAttrs(context.Background(), slog.LevelInfo, "start", who...)
	return who
}

func (s *Server) logEnd(ch *channel, who []slog.Attr, took time.Duration) {
	s.metrics.ended.WithLabelValues(ch.played.Rules, string(ch.outcome)).Inc()
	s.metrics.guesses.Add(float64(ch.played.Guesses))
	s.log.LogAttrs(context.Background(), slog.LevelInfo, "end", append(who,
		slog.String("rules", ch.played.Rules),
		slog.Int("guesses", ch.played.Guesses),
		slog.String("outcome", string(ch.outcome)),
		slog.String("duration", took.Round(time.Millisecond).String()),
	)...)
}

func (s *Server) logRefusal(why refusal, c *connection, user string) {
	s.metrics.refusals.WithLabelValues(string(why)).Inc()
	s.logTrouble(slog.LevelWarn, "refused", slog.String("reason", string(why)),
		addressAttr(c), slog.String("user", clientText(user)))
}

func (s *Server) logPanic(cause any, stack []byte) {
	s.metrics.panics.Inc()
	s.logTrouble(slog.LevelError, "panic", slog.String("cause", clientText(fmt.Sprint(cause))),
		slog.String("stack", usertext.Escape(string(stack))))
}

// logTrouble skips records past the log's limit, and the next one says how many.
func (s *Server) logTrouble(level slog.Level, message string, attrs ...slog.Attr) {
	if !s.troubleRate.Allow() {
		s.troubleSkipped.Add(1)
		return
	}
	if skipped := s.troubleSkipped.Swap(0); skipped > 0 {
		attrs = append(attrs, slog.Int64("skipped", skipped))
	}
	s.log.LogAttrs(context.Background(), level, message, attrs...)
}
