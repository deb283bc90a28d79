// Package dumbterm sets TERM=dumb while the program's packages initialise.
//
// wish imports bubbletea, whose init asks the terminal for its colours and
// waits five seconds for an answer that expect never gives. Go initialises
// packages in order of import path, as soon as their imports are ready, so
// this one runs first as long as it imports nothing but syscall.
package dumbterm

import "syscall"

var original, wasSet = syscall.Getenv("TERM")

func init() { _ = syscall.Setenv("TERM", "dumb") }

// Restore puts TERM back. main calls it first.
func Restore() {
	if wasSet {
		_ = syscall.Setenv("TERM", original)
	} else {
		_ = syscall.Unsetenv("TERM")
	}
}
