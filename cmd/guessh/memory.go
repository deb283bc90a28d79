package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"time"
)

// saveMemoryWhenCrowded lets garbage grow to a quarter of what a crowd uses, not to as much
// again. With fewer players that would save little, and make answers slower under a flood.
func saveMemoryWhenCrowded() {
	const crowd, goroutinesEach = 700, 7
	if os.Getenv("GOGC") != "" {
		return
	}
	wasCrowded := false
	for range time.Tick(250 * time.Millisecond) {
		isCrowded := runtime.NumGoroutine() > crowd*goroutinesEach
		if isCrowded && !wasCrowded {
			debug.SetGCPercent(25)
		} else if wasCrowded && !isCrowded {
			debug.SetGCPercent(100)
		}
		wasCrowded = isCrowded
	}
}
