package sshapp

import (
	"bufio"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	"golang.org/x/time/rate"

	"example.com/guessh/internal/limit"
)

const (
	maxChannels = 16
	// maxOffers bounds the goroutines that the library starts, one for each
	// request for a channel, while a client leaves our refusals unread.
	maxOffers = 256
)

// A connection is one client's socket, and what its channels share.
type connection struct {
	net.Conn
	server  *Server
	address netip.AddrPort // the player's, even behind a proxy

	incoming                *bufio.Reader
	inputLimit, outputLimit *rate.Limiter
	expected                atomic.Int64 // bytes of a file, which inputLimit lets by
	offers                  atomic.Int32

	guard             leakGuard
	writes, bytesRead atomic.Int64 // by the library

	// These belong to the goroutine that runs the handshake.
	triedTeacher, loggedIn bool

	hasRun atomic.Bool // a command has run, so there may be output left to read

	mu       sync.Mutex
	channels []*channel
	playing  []*channel
	timer    *time.Timer // closes a connection on which nothing is being played
	waiting  bool        // in the server's room for waiting connections
	bytesIn  int64
	closed   bool
	gone     chan struct{} // closed with the socket
}

func newConnection(server *Server, socket net.Conn) *connection {
	c := &connection{
		Conn:        socket,
		server:      server,
		address:     addressOf(socket.RemoteAddr()),
		gone:        make(chan struct{}),
		inputLimit:  rate.NewLimiter(server.tuning.inputRate, inputBurst),
		outputLimit: rate.NewLimiter(server.tuning.outputRate, outputBurst),
	}
	c.guard.connection = c
	c.incoming = bufio.NewReaderSize(meter{c}, 256)
	return c
}

func (c *connection) source() limit.Source { return limit.SourceOf(c.address.Addr()) }

// The library's context is the only thing that it passes from a connection to
// that connection's callbacks.
type connectionKey struct{}

func rememberConnection(ctx ssh.Context, c net.Conn) net.Conn {
	ctx.SetValue(connectionKey{}, c)
	return &c.(*connection).guard
}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

func (c *connection) Read(p []byte) (int, error) {
	if c.isGone() {
		return 0, net.ErrClosed
	}
	n, err := c.incoming.Read(p)
	c.bytesRead.Add(int64(n))
	return n, err
}

// Write hides its own failure, and the next Read reports it. The library shuts down cleanly only after a failed Read.
func (c *connection) Write(p []byte) (int, error) {
	const writesWhenGreeted = 2 // our greeting, and then our algorithms
	if c.writes.Add(1) == writesWhenGreeted {
		c.closeAfter(c.server.limits.HandshakeTimeout)
	}
	if _, err := c.Conn.Write(p); err != nil {
		c.drop()
	}
	return len(p), nil
}

// Close is how the library tells us that it takes no more packets.
func (c *connection) Close() error {
	c.drop()
	return nil
}

// SetDeadline does nothing. The library clears the deadline before every read
// and write, so our limits are timers that close the socket.
func (c *connection) SetDeadline(time.Time) error { return nil }

// drop closes the socket, which frees every read and write that waits on it.
func (c *connection) drop() {
	c.mu.Lock()
	if !c.closed {
		c.closed = true
		close(c.gone)
	}
	c.stopWaiting()
	c.mu.Unlock()
	_ = c.Conn.Close()
}

func (c *connection) isGone() bool {
	select {
	case <-c.gone:
		return true
	default:
		return false
	}
}

// sleep ends early if the socket is closed.
func (c *connection) sleep(duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-c.gone:
	}
}

// startWaiting counts a connection that has no game, and drops another if that makes too many.
func (c *connection) startWaiting() {
	var evicted *connection
	c.mu.Lock()
	if len(c.playing) == 0 && !c.waiting && !c.closed {
		c.waiting = true
		evicted, _ = c.server.connections.waiting.Enter(c.source(), c)
	}
	c.mu.Unlock()
	if evicted != nil {
		c.server.recorder.refused(tooManyHandshakes, evicted.address, "")
		evicted.drop()
	}
}

func (c *connection) stopWaiting() {
	c.setTimer(0)
	if c.waiting {
		c.waiting = false
		c.server.connections.waiting.Leave(c.source(), c)
	}
}

// closeAfter drops the connection after delay, unless a game is or gets under way.
func (c *connection) closeAfter(delay time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.playing) == 0 && !c.closed {
		c.setTimer(delay)
	}
}

func (c *connection) setTimer(delay time.Duration) {
	if c.timer != nil {
		c.timer.Stop()
		c.timer = nil
	}
	if delay > 0 {
		c.timer = time.AfterFunc(delay, c.drop)
	}
}

func (c *connection) addChannel(ch *channel) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.channels) >= maxChannels {
		return false
	}
	c.channels = append(c.channels, ch)
	return true
}

func (c *connection) removeChannel(ch *channel) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.channels = without(c.channels, ch)
	ch.setUnread(0)
}

func (c *connection) gameStarted(ch *channel) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if ch.ctx.Err() == nil { // or else it has lost its place already
		c.playing = append(c.playing, ch)
		c.stopWaiting()
	}
}

// gameEnded waits for the client to hang up. Closing at once would cut its
// output short and turn its status into 255.
func (c *connection) gameEnded(ch *channel) {
	c.mu.Lock()
	c.playing = without(c.playing, ch)
	c.mu.Unlock()
	c.startWaiting()
	c.closeAfter(c.server.tuning.hangUp)
}

func (c *connection) playingChannels() []*channel {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.playing)
}

func without(channels []*channel, gone *channel) []*channel {
	return slices.DeleteFunc(channels, func(ch *channel) bool { return ch == gone })
}
