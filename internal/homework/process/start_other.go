//go:build !linux && !darwin

package process

import "errors"

// Available says why no program can be played on this system.
func Available() error {
	return errors.New("playing a program needs Linux or macOS. On Windows, run guessh in WSL, " +
		"or send one program to your class's server with: ssh HOST check")
}

func (*Local) Start(Clock) (Run, error) { return nil, Available() }

type children struct{}

func newChildren() *children { return nil }
