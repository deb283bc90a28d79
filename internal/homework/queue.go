package homework

import (
	"context"
	"slices"
	"sync"
)

// A queue lets so many checks run at once, and the rest wait in order.
type queue struct {
	running, waiting int // the most of each

	mu      sync.Mutex
	tickets []*ticket // those that run come first
}

// A ticket is one check's place in the queue. moved gets a value when its place may have changed.
type ticket struct{ moved chan struct{} }

// join returns nil if the queue is full.
func (q *queue) join() *ticket {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.tickets) >= q.running+q.waiting {
		return nil
	}
	t := &ticket{moved: make(chan struct{}, 1)}
	q.tickets = append(q.tickets, t)
	return t
}

func (q *queue) leave(t *ticket) {
	q.mu.Lock()
	defer q.mu.Unlock()
	at := slices.Index(q.tickets, t)
	q.tickets = slices.Delete(q.tickets, at, at+1)
	for _, behind := range q.tickets[at:] {
		select {
		case behind.moved <- struct{}{}:
		default:
		}
	}
}

func (q *queue) place(t *ticket) int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return max(0, slices.Index(q.tickets, t)+1-q.running)
}

// await tells each new place, down to 0, when it is the ticket's turn.
func (q *queue) await(ctx context.Context, t *ticket, tell func(place int)) error {
	for {
		place := q.place(t)
		tell(place)
		if place == 0 {
			return nil
		}
		select {
		case <-t.moved:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
