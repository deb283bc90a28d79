package sshtest

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"time"
)

// A Buffer collects output on one goroutine while another waits for some of it.
type Buffer struct {
	mu    sync.Mutex
	text  bytes.Buffer
	grown chan struct{}
}

func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.grown != nil {
		close(b.grown)
		b.grown = nil
	}
	return b.text.Write(p)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// Await waits until the buffer holds want at least count times, and returns all of it.
func (b *Buffer) Await(want string, count int) (string, error) {
	deadline := time.After(Patience)
	for {
		b.mu.Lock()
		if b.grown == nil {
			b.grown = make(chan struct{})
		}
		text, grown := b.text.String(), b.grown
		b.mu.Unlock()
		if strings.Count(text, want) >= count {
			return text, nil
		}
		select {
		case <-grown:
		case <-deadline:
			return text, fmt.Errorf("waiting for %d of %q in %q", count, want, text)
		}
	}
}
