// Package checker is what the server and the checker service say to each other. It runs nothing.
//
// On a Unix socket, the server sends one Request and reads Answers, all as JSON. Closing the socket ends the check.
package checker

import (
	"encoding/json"
	"net"
	"time"

	"example.com/guessh/internal/cli/exit"
)

// Version is the protocol's version. The first release of the checker sent none.
const Version = 3

// MaxProgram is the most bytes that a student may send.
const MaxProgram = 1 << 20

// A Request is one program to check.
type Request struct {
	Rules  string // the assignment's name
	Source string // its file, or "" for a built-in one

	FileName string
	Program  []byte
}

// An Answer is a place in the queue, until one has an Outcome.
type Answer struct {
	Version int
	Place   int // 1 for the next to be checked, and 0 once the check has begun

	Report string
	Result *Result // nil if the checker itself has failed
	exit.Error
}

// A Result is what the teacher sees of a report. It has nothing that the program printed.
type Result struct {
	Score, OutOf float64
	MendFirst    string
	Failed       []string // the names of checks
	// IsUnchecked is set for work that has no score. MendFirst then says why.
	IsUnchecked bool
}

// Outdated ends a check on a checker that was not restarted along with the server.
var Outdated = exit.Error{
	Outcome: exit.Busy, Message: "the checker needs a restart since guessh was upgraded; tell your teacher, and then try again",
}

// Unavailable ends a check that the student could not have helped.
var Unavailable = exit.Error{Outcome: exit.Busy, Message: "the checker is not answering; try again later, or tell your teacher"}

// A Call is one check under way.
type Call struct {
	net.Conn
	answers *json.Decoder
}

func Send(socket string, request Request) (*Call, error) {
	const patience = 10 * time.Second // for the first answer, which comes at once
	conn, err := net.DialTimeout("unix", socket, patience)
	if err != nil {
		return nil, err
	}
	_ = conn.SetDeadline(time.Now().Add(patience))
	_ = json.NewEncoder(conn).Encode(request) // Next reports a broken socket
	return &Call{Conn: conn, answers: json.NewDecoder(conn)}, nil
}

func (c *Call) Next() (answer Answer, err error) {
	err = c.answers.Decode(&answer)
	_ = c.SetDeadline(time.Time{})
	return answer, err
}
