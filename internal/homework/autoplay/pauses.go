package autoplay

import (
	"sync/atomic"
	"time"

	"example.com/guessh/internal/homework/process"
)

// pauses remembers that a program sleeps, as beginners' programs do for effect. Its clock is then sped up.
// All the players of one program share it.
type pauses struct{ isSeen, breaksWhenSkipped atomic.Bool }

func (p *pauses) note(output process.Output) {
	const noticeable = 90 * time.Millisecond
	if output.Paused > noticeable && (output.State == process.Waiting || output.State == process.Exited) {
		p.isSeen.Store(true)
	}
}

func (p *pauses) areSkipped() bool { return p.isSeen.Load() && !p.breaksWhenSkipped.Load() }
