package sshapp

import (
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/time/rate"
)

// How many bytes may pass before a connection's speed limits apply, and at one time.
const inputBurst, outputBurst, largestStep = 80 << 10, 256 << 10, 16 << 10

// Unread input is measured in bytes off the socket, which is about what the
// library spends to hold it, however small the packets.
const (
	// maxUnread is the library's 2 MiB window, which any piped file can fill, and its packaging.
	maxUnread = 5 << 19
	// Once the whole server holds maxUnreadInAll, a channel may hold only fairUnread.
	maxUnreadInAll, fairUnread = 64 << 20, 256 << 10
)

// A meter reads a connection's socket within the limits.
type meter struct{ *connection }

func (m meter) Read(p []byte) (int, error) {
	n, err := m.Conn.Read(p[:min(len(p), largestStep)])
	if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
		m.drop() // before its games hear of it, so that they can tell this from EOF
		return n, err
	}
	switch urgent, tooMuch := m.received(n); {
	case tooMuch:
		m.server.recorder.refused(unreadInput, m.address, "")
		m.drop()
	case m.expected.Load() > 0:
		m.expected.Add(-int64(n))
	case !urgent:
		m.pace(m.inputLimit, n)
	}
	return n, err
}

func (c *connection) pace(limit *rate.Limiter, bytes int) {
	now := time.Now()
	if delay := limit.ReserveN(now, bytes).DelayFrom(now); delay > 0 {
		c.sleep(delay)
	}
}

// charge makes a small packet that was dear to answer count as this many bytes.
// The next read of the socket pays for it.
func (c *connection) charge(bytes int) { c.inputLimit.ReserveN(time.Now(), bytes) }

// received charges n bytes to each channel that is not reading, since we cannot
// see whose they are. Reading is urgent while a channel waits for the client to
// take output or to close, because that news comes behind all its input.
func (c *connection) received(n int) (urgent, tooMuch bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bytesIn += int64(n)
	for _, ch := range c.channels {
		urgent = urgent || ch.awaitsClient.Load()
		if !ch.reading {
			ch.setUnread(ch.unread + int64(n))
		}
		crowded := ch.unread > fairUnread && c.server.unread.Load() > maxUnreadInAll
		tooMuch = tooMuch || ch.unread > maxUnread || crowded
		if c.bytesIn > inputBurst {
			ch.discardErrorStream()
		}
	}
	return urgent, tooMuch && !c.closed
}

// setUnread needs the connection's lock.
func (ch *channel) setUnread(bytes int64) {
	ch.connection.server.unread.Add(bytes - ch.unread)
	ch.unread = bytes
}

// discardErrorStream empties a second input, which the library buffers although
// no real client writes to it. Only a talkative connection is worth the goroutine.
func (ch *channel) discardErrorStream() {
	if ch.raw != nil && !ch.discarding {
		ch.discarding = true
		go func() { _, _ = io.Copy(io.Discard, ch.raw.Stderr()) }()
	}
}

func (ch *channel) Read(p []byte) (int, error) {
	ch.connection.mu.Lock()
	ch.reading = true
	ch.connection.mu.Unlock()

	n, err := ch.raw.Read(p)

	ch.connection.mu.Lock()
	defer ch.connection.mu.Unlock()
	ch.reading = false
	if n < len(p) { // the library had no more
		ch.setUnread(0)
	} else {
		ch.setUnread(max(0, ch.unread-int64(n)))
	}
	return n, err
}
