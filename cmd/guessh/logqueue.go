package main

import (
	"io"
	"log/slog"
	"sync"
	"time"
)

// maxQueued holds the records of about 4,000 games.
const maxQueued = 1 << 20

// A logQueue takes records without ever waiting for out, so that a log that
// nobody reads holds up no game. Records that do not fit are dropped.
type logQueue struct {
	out     io.Writer
	report  func(dropped int) // called once out takes records again
	writers sync.WaitGroup

	mu      sync.Mutex
	queued  []byte
	dropped int
	writing bool
}

// newQueuedLog also returns the function that gives the last records a second to be read.
func newQueuedLog(out io.Writer, format logFormat, level logLevel) (log *slog.Logger, flush func()) {
	queue, direct := &logQueue{out: out}, newLog(out, format, level)
	queue.report = func(dropped int) {
		direct.Error("dropped records while the log was not being read", "dropped", dropped)
	}
	return newLog(queue, format, level), func() {
		done := make(chan struct{})
		go func() {
			queue.writers.Wait()
			close(done)
		}()
		select {
		case <-done:
		case <-time.After(time.Second):
		}
	}
}

func (q *logQueue) Write(record []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.queued) < maxQueued {
		q.queued = append(q.queued, record...)
	} else {
		q.dropped++
	}
	if !q.writing {
		q.writing = true
		q.writers.Go(q.drain)
	}
	return len(record), nil
}

func (q *logQueue) drain() {
	for {
		q.mu.Lock()
		records, dropped := q.queued, q.dropped
		q.queued, q.dropped, q.writing = nil, 0, len(records) > 0
		q.mu.Unlock()
		if len(records) == 0 {
			return
		}
		_, _ = q.out.Write(records) // there is nowhere to report that the log has gone
		if dropped > 0 {
			q.report(dropped)
		}
	}
}
