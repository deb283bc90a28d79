package sshapp

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	"golang.org/x/time/rate"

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
	unknownCommand    refusal = "unknown-command"
	notTeacher        refusal = "not-a-teacher"
	connectionFlood   refusal = "connection-flood"
	tooManyHandshakes refusal = "too-many-handshakes"
	unreadInput       refusal = "unread-input"
	badProxyHeader    refusal = "bad-proxy-header"
)

var refusals = []refusal{
	tooFast, serverFull, addressFull, stopping, unknownCommand, notTeacher, connectionFlood,
	tooManyHandshakes, unreadInput, badProxyHeader,
}

// Anybody can cause refusals and faults at will, so only this many of them are logged.
const troublePerSecond, troubleBurst = 1, 20

// clientText makes a client's words short, free of personal codes, and unable to end a field or a line.
// The log's formatter adds the quotes, but would spread a newline over two lines.
func clientText(text string) string {
	const longest = 80 // bytes, after escaping
	text = strings.ReplaceAll(joincode.Hide(usertext.Cut(text, 128)), `\`, `\\`)
	text = strings.ReplaceAll(usertext.Escape(text), `"`, `\x22`)
	if len(text) <= longest {
		return text
	}
	return strings.TrimRight(strings.ToValidUTF8(text[:longest], ""), `\`) + "..."
}

// Logging writes one record when a session starts and one when it ends, with what was played and how it ended.
// Nothing that a client sends can break a record's line.
func Logging(log *slog.Logger) wish.Middleware {
	return newRecorder(cmp.Or(log, slog.Default())).middleware
}

// A recorder logs and counts what happens.
type recorder struct {
	log            *slog.Logger
	metrics        metrics
	lastID         atomic.Uint64
	troubleRate    *rate.Limiter
	troubleSkipped atomic.Int64
}

func newRecorder(log *slog.Logger) *recorder {
	return &recorder{log: log, metrics: newMetrics(), troubleRate: rate.NewLimiter(troublePerSecond, troubleBurst)}
}

func (r *recorder) middleware(next ssh.Handler) ssh.Handler {
	return func(session ssh.Session) {
		v, session := visitOf(session)
		v.recorder = r
		defer r.ended(v, r.started(v, session), time.Now())
		next(session)
	}
}

func addressAttr(address netip.AddrPort) slog.Attr {
	return slog.String("address", netip.AddrPortFrom(address.Addr().Unmap(), address.Port()).String())
}

// started returns the fields that the end record repeats.
func (r *recorder) started(v *visit, session ssh.Session) []slog.Attr {
	who := []slog.Attr{
		slog.Uint64("id", r.lastID.Add(1)),
		addressAttr(v.address),
		slog.String("user", clientText(session.User())),
		slog.String("command", clientText(session.RawCommand())),
	}
	r.log.LogAttrs(context.Background(), slog.LevelInfo, "start", who...)
	return who
}

func (r *recorder) ended(v *visit, attrs []slog.Attr, start time.Time) {
	if played := v.session.Played; v.outcome != "" { // or else another handler served it
		r.metrics.ended.WithLabelValues(played.Rules, string(v.outcome)).Inc()
		r.metrics.guesses.Add(float64(played.Guesses))
		attrs = append(attrs,
			slog.String("rules", played.Rules), slog.Int("guesses", played.Guesses), slog.String("outcome", string(v.outcome)))
	}
	attrs = append(attrs, slog.String("duration", time.Since(start).Round(time.Millisecond).String()))
	r.log.LogAttrs(context.Background(), slog.LevelInfo, "end", attrs...)
}

func (r *recorder) refused(why refusal, address netip.AddrPort, user string, more ...slog.Attr) {
	r.metrics.refusals.WithLabelValues(string(why)).Inc()
	attrs := []slog.Attr{slog.String("reason", string(why)), addressAttr(address), slog.String("user", clientText(user))}
	r.trouble(slog.LevelWarn, "refused", append(attrs, more...)...)
}

func (r *recorder) unknownCommand(session ssh.Session) {
	v, _ := visitOf(session)
	r.refused(unknownCommand, v.address, session.User(), slog.String("command", clientText(session.RawCommand())))
}

func (r *recorder) panicked(cause any, stack []byte) {
	r.metrics.panics.Inc()
	r.trouble(slog.LevelError, "panic", slog.String("cause", clientText(fmt.Sprint(cause))),
		slog.String("stack", usertext.Escape(string(stack))))
}

// trouble skips records past the log's limit, and the next one says how many.
func (r *recorder) trouble(level slog.Level, message string, attrs ...slog.Attr) {
	if !r.log.Enabled(context.Background(), level) {
		return
	}
	if !r.troubleRate.Allow() {
		r.troubleSkipped.Add(1)
		return
	}
	if skipped := r.troubleSkipped.Swap(0); skipped > 0 {
		attrs = append(attrs, slog.Int64("skipped", skipped))
	}
	r.log.LogAttrs(context.Background(), level, message, attrs...)
}
