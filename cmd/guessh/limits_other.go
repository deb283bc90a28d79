//go:build !unix

package main

// openFileLimit is zero where the system sets none.
func openFileLimit() int { return 0 }
