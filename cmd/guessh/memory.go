package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// collectOften lets garbage grow to a quarter of what players use, not to as much again,
// unless GOGC says otherwise. It returns the function to call when the server stops.
func collectOften() (done func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	// A quiet server would collect far too often. This counts as in use, but is never touched, so it takes no memory.
	padding := make([]byte, 24<<20)
	debug.SetGCPercent(25)
	return func() { runtime.KeepAlive(padding) }
}
