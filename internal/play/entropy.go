package play

import (
	"crypto/rand"
	"encoding/binary"
)

// Entropy is a math/rand source that nobody can predict. Any goroutine may use it.
type Entropy struct{}

func (Entropy) Uint64() uint64 {
	var bits [8]byte
	_, _ = rand.Read(bits[:]) // documented never to fail
	return binary.LittleEndian.Uint64(bits[:])
}
