package console

import (
	"io"
	"time"
)

// input buffers a source whose Read cannot be cancelled. A prompt reads it
// directly, so a waiting player costs no extra goroutine. Only a wait that has
// a time limit, or can be interrupted, leaves a read running in the background.
type input struct {
	source io.Reader
	buffer [256]byte
	unread []byte
	err    error

	background chan chunk // set while a background read is running

	interrupt <-chan struct{}

	idleTimeout time.Duration
	onIdle      func()
	idleTimer   *time.Timer
	idleFor     time.Duration // spent waiting since the last accepted answer
}

type chunk struct {
	size int
	err  error
}

// fill waits for the next chunk of input.
func (in *input) fill() error {
	if in.err != nil {
		return in.err
	}
	if in.idleTimeout > 0 {
		in.startIdleTimer()
		defer in.stopIdleTimer(time.Now())
	}
	if in.background == nil && in.interrupt == nil {
		in.accept(in.read())
		return nil
	}
	select {
	case arrived := <-in.arrival():
		in.accept(arrived)
		return nil
	case <-in.interrupt:
		return ErrInterrupted
	}
}

func (in *input) startIdleTimer() {
	if in.idleTimer == nil {
		in.idleTimer = time.AfterFunc(in.idleTimeout-in.idleFor, in.onIdle)
	} else {
		in.idleTimer.Reset(in.idleTimeout - in.idleFor)
	}
}

func (in *input) stopIdleTimer(started time.Time) {
	in.idleTimer.Stop()
	in.idleFor += time.Since(started)
}

// arrival delivers the next chunk, which must be passed to accept.
func (in *input) arrival() <-chan chunk {
	if in.background == nil {
		background := make(chan chunk, 1)
		in.background = background
		go func() { background <- in.read() }()
	}
	return in.background
}

func (in *input) read() chunk {
	size, err := in.source.Read(in.buffer[:])
	return chunk{size, err}
}

func (in *input) accept(c chunk) {
	in.unread, in.err, in.background = in.buffer[:c.size], c.err, nil
}

func (in *input) take() byte {
	next := in.unread[0]
	in.unread = in.unread[1:]
	return next
}
