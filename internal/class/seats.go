package class

import (
	"sync"
	"time"

	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/limit"
)

// answerWait is how long a connected client has to show that it is still there.
const answerWait = 3 * time.Second

// seats makes sure that a name is played from one place at a time.
type seats struct {
	mu    sync.Mutex
	taken map[seatID]*seat
}

type seatID struct {
	classID   int64
	studentID int64
	// Whoever sends a program to a class with no roster is known only by a name at an address.
	source limit.Source
	name   string
}

type seat struct {
	connection cli.Channel
	left       chan struct{}
}

// take returns the function that gives the seat up, or nil if somebody is in it.
// A client that has gone silent, as when Wi-Fi drops, loses its seat.
func (s *seats) take(id seatID, connection cli.Channel) (leave func()) {
	mine := &seat{connection: connection, left: make(chan struct{})}
	for {
		holder := s.sit(id, mine)
		if holder == mine {
			connection.JoinClass()
			return func() { s.leave(id, mine) }
		}
		if holder.isThere() {
			return nil
		}
	}
}

func (s *seats) sit(id seatID, candidate *seat) (holder *seat) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken == nil {
		s.taken = map[seatID]*seat{}
	}
	if s.taken[id] == nil {
		s.taken[id] = candidate
	}
	return s.taken[id]
}

func (s *seats) leave(id seatID, holder *seat) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.taken, id)
	close(holder.left)
}

// isThere returns false only once the holder's game has stopped and saved.
func (holder *seat) isThere() bool {
	answered := make(chan struct{})
	go func() {
		if holder.connection.Ping() {
			close(answered)
		}
	}()
	select {
	case <-answered:
		return true
	case <-holder.left:
	case <-time.After(answerWait):
		holder.connection.HangUp()
		<-holder.left
	}
	return false
}

// present returns the IDs of a class's students who are connected.
func (s *seats) present(classID int64) map[int64]bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	here := map[int64]bool{}
	for id := range s.taken {
		if id.classID == classID {
			here[id.studentID] = true
		}
	}
	return here
}

// dismiss ends the games in the seats that match, without waiting for their clients.
func (s *seats) dismiss(matches func(seatID) bool, how exit.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, holder := range s.taken {
		if matches(id) {
			go holder.connection.End(how)
		}
	}
}
