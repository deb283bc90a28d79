//go:build !linux || !(amd64 || arm64)

package sandbox

import (
	"context"
	"errors"
)

// Available returns why this system cannot confine a program.
func Available() error { return errors.New("that needs Linux, on amd64 or arm64") }

func New(policy Policy) (confine func(terminal string, start func() error) error, err error) {
	_ = policy.readablePaths
	return nil, Available()
}

func LimitSpace(ctx context.Context, _ string) (context.Context, context.CancelFunc) {
	return context.WithCancel(ctx)
}
