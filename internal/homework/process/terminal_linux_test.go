package process

import (
	"fmt"
	"runtime"
	"sync"
	"testing"

	"golang.org/x/sys/unix"
)

//go:noinline
func growStack(kibibytes int) byte {
	var frame [1 << 10]byte
	if kibibytes > 0 {
		frame[kibibytes%len(frame)] = growStack(kibibytes - 1)
	}
	return frame[1]
}

// Each collection moves a stack that is mostly unused, and some do so in the middle of an opening, above all with -race.
func TestATerminalsEndsBelongTogetherEvenIfTheStackMoves(t *testing.T) {
	if testing.Short() {
		t.Skip("opens 32,000 terminals")
	}
	open := func() (closeBoth func()) {
		ours, theirs, err := OpenTerminal()
		if err != nil {
			t.Error(err)
			return func() {}
		}
		if number, err := unix.IoctlGetUint32(int(ours.Fd()), unix.TIOCGPTN); err != nil ||
			theirs.Name() != fmt.Sprint("/dev/pts/", number) {
			t.Errorf("terminal %d came with %s (%v)", number, theirs.Name(), err)
		}
		return func() { _, _ = ours.Close(), theirs.Close() }
	}
	defer open()() // so that none of the others is number 0, which a lost answer looks like
	go func() {
		for t.Context().Err() == nil {
			runtime.GC()
		}
	}()
	var openers sync.WaitGroup
	for range 32 {
		openers.Go(func() {
			for range 1000 {
				growStack(32)
				open()()
			}
		})
	}
	openers.Wait()
}
