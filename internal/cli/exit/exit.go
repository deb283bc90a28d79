// Package exit says how a command ended: to a script, to the log and to the player.
package exit

import (
	"errors"
	"fmt"
)

// A Status is a process's or an SSH channel's exit status.
type Status int

// The statuses that scripts rely on.
const (
	OK          Status = 0
	Unfinished  Status = 1
	Usage       Status = 2
	TryLater    Status = 75
	Denied      Status = 77
	Interrupted Status = 130
)

// An Outcome is one of a fixed set of words, and so is safe as a metric's label.
type Outcome string

// The ways a command can end.
const (
	Finished     Outcome = "finished"
	Quit         Outcome = "quit"
	InputEnded   Outcome = "input-ended"
	BadInput     Outcome = "bad-input"
	BadUsage     Outcome = "usage"
	Interrupt    Outcome = "interrupted"
	Idle         Outcome = "idle"
	Disconnected Outcome = "disconnected"
	Stopped      Outcome = "stopped"
	Busy         Outcome = "busy"
	Forbidden    Outcome = "forbidden"
	Fault        Outcome = "fault"
	CheckPassed  Outcome = "check-passed"
	CheckFailed  Outcome = "check-failed"
)

var Outcomes = []Outcome{
	Finished, Quit, InputEnded, BadInput, BadUsage, Interrupt, Idle, Disconnected, Stopped, Busy, Forbidden, Fault,
	CheckPassed, CheckFailed,
}

func (o Outcome) Status() Status {
	switch o {
	case Finished, Quit, CheckPassed:
		return OK
	case BadUsage:
		return Usage
	case Stopped, Busy:
		return TryLater
	case Forbidden:
		return Denied
	case Interrupt:
		return Interrupted
	default:
		return Unfinished
	}
}

func (o Outcome) Errorf(format string, args ...any) error {
	return Error{Outcome: o, Message: fmt.Sprintf(format, args...)}
}

// An Error ends a command. Its message, if it has one, is for the player.
type Error struct {
	Outcome Outcome
	Message string
}

func (e Error) Error() string {
	if e.Message == "" {
		return string(e.Outcome)
	}
	return e.Message
}

// From says how a command that returned err ended. An unforeseen error is a fault.
func From(err error) Error {
	if err == nil {
		return Error{Outcome: Finished}
	}
	if known, ok := errors.AsType[Error](err); ok {
		return known
	}
	return Error{Outcome: Fault, Message: err.Error()}
}
