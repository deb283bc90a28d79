//go:build !linux || !(amd64 || arm64)

package sandbox

import "errors"

// Available returns why this system cannot confine a program.
func Available() error { return errors.New("that needs Linux, on amd64 or arm64") }

func KeepsSignalsIn() bool { return false }

func New(policy Policy) (confine func(terminal string, start func() error) error, err error) {
	_ = policy.readablePaths
	return nil, Available()
}
