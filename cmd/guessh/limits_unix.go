//go:build unix

package main

import (
	"math"
	"syscall"
)

// openFileLimit is the limit after Go has raised it as far as it may.
func openFileLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return 0
	}
	return int(min(limit.Cur, math.MaxInt32))
}
