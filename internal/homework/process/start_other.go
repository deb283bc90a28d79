//go:build !linux && !darwin

package process

import "errors"

// Start always fails on this system.
func (*Local) Start(Clock) (Run, error) {
	return nil, errors.New("this needs the pseudo-terminals of Linux or macOS; on Windows, run it in WSL or a container")
}

type children struct{}

func newChildren() *children { return nil }
