package sshapp

import (
	"math"
	"reflect"
	"runtime"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// In golang.org/x/crypto/ssh v0.60.0 one goroutine decrypts packets into a queue
// of 16, and another takes them out. The second quits at a protocol error or a
// failed write. If more packets follow than the queue holds, the first blocks
// for ever, and with it whatever waits for the connection to close.
//
// So a leakGuard never hands the library more bytes than the queue has room for, were
// they all the smallest packets. Pausing between reads is not enough on a busy
// machine, so it looks at the queue itself, with reflect. This file can go once
// handshakeTransport.readLoop gives up on a closed connection, with the field guard and the three lines that use it.
// TestBrokenConnectionsLeaveNothingBehind will then pass without it.

const (
	smallestPacket = 26 // encrypted: length, padding, type and tag
	queueSize      = 16
	// libraryBuffer is what the library reads ahead. It asks for more only for the rest of one packet.
	libraryBuffer = 4096
	// blindWait is for the start of a connection, before the library shows us its queue.
	// Only a client that pads that part with ignored packets waits so long.
	blindWait = 2 * time.Second
)

// Our first writes are the greeting, our algorithms and our half of the key exchange.
const writesWhenEncrypted = 3

// A leakGuard is a connection as the library sees it.
type leakGuard struct {
	*connection
	queue      atomic.Pointer[reflect.Value]
	blindBytes int // read with the queue out of sight
}

// findQueue is called as logging in begins. If a later library has no such queue, the guard is off.
func (g *leakGuard) findQueue(library gossh.ServerPreAuthConn) {
	queue := reflect.ValueOf(library)
	for _, field := range []string{"transport", "incoming"} {
		for queue.Kind() == reflect.Pointer || queue.Kind() == reflect.Interface {
			queue = queue.Elem()
		}
		if queue.Kind() == reflect.Struct {
			queue = queue.FieldByName(field)
		}
	}
	g.queue.Store(&queue)
}

// room is how many bytes cannot overfill the queue.
func (g *leakGuard) room() int {
	switch queue := g.queue.Load(); {
	case g.writes.Load() < writesWhenEncrypted:
		return math.MaxInt
	case queue == nil:
		return queueSize*smallestPacket - g.blindBytes
	case queue.Kind() != reflect.Chan:
		return math.MaxInt
	default:
		return (queue.Cap() - queue.Len()) * smallestPacket
	}
}

func (g *leakGuard) Read(p []byte) (int, error) {
	if _, err := g.incoming.Peek(1); err != nil {
		return 0, err
	}
	room := g.room()
	if room <= 0 {
		room = g.awaitRoom()
	}
	if len(p) <= libraryBuffer {
		p = p[:max(0, min(len(p), room))]
	}
	n, err := g.connection.Read(p)
	if room != math.MaxInt {
		g.blindBytes += n
	}
	return n, err
}

// awaitRoom polls, since the library does not say when it takes a packet.
func (g *leakGuard) awaitRoom() int {
	runtime.Gosched() // which is usually enough
	begun := time.Now()
	for pause := time.Millisecond; g.room() <= 0 && !g.isGone(); pause = min(2*pause, 100*time.Millisecond) {
		g.sleep(pause)
		switch waited := time.Since(begun); {
		case waited > g.server.tuning.write: // the library is waiting for a client that has stopped reading
			g.drop()
		case waited > blindWait:
			g.blindBytes = 0
		}
	}
	return g.room()
}
