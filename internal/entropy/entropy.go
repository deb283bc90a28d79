// Package entropy supplies random numbers that nobody can predict.
package entropy

import (
	"crypto/rand"
	"encoding/binary"
)

// Source is a math/rand source that draws from the operating system. Any goroutine may use it.
type Source struct{}

// Uint64 returns 64 random bits.
func (Source) Uint64() uint64 {
	var bits [8]byte
	_, _ = rand.Read(bits[:]) // documented never to fail
	return binary.LittleEndian.Uint64(bits[:])
}
