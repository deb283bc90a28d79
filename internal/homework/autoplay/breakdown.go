package autoplay

import "example.com/guessh/internal/homework/process"

// A breakdown is a way for a run to end badly. The zero value is none.
type breakdown struct {
	state process.State
	exit  process.Exit
}

func breakdownOf(g *Game) breakdown {
	if g == nil || len(g.Exchanges) == 0 {
		return breakdown{}
	}
	if e := g.last(); e.State != process.Waiting && !e.ExitedCleanly() {
		return breakdown{e.State, e.Exit}
	}
	return breakdown{}
}

// playWithoutClockFaults plays a game again on the true clock if it breaks down on a false one, since libfaketime breaks some
// correct programs. If only the false clock broke the program, it is not used again.
func (p *Player) playWithoutClockFaults(clock process.Clock, script Script) (*Game, error) {
	g, err := p.playAt(clock, script)
	seen := breakdownOf(g)
	isOwnCrash := clock.SkipsPauses && seen.state == process.Exited && len(g.Exchanges) > 2 // the clock did no harm before
	if seen == (breakdown{}) || isOwnCrash || p.isTrueBreakdown(seen, clock) {
		return g, err
	}
	g, err = p.playWithoutClockFaults(process.Clock{}, script)
	if breakdownOf(g) != seen && !clock.SkipsPauses {
		p.leaveClockAlone()
	}
	if breakdownOf(g) != seen && clock.SkipsPauses {
		p.pauses.breaksWhenSkipped.Store(true)
	}
	return g, err
}

func (p *Player) isTrueBreakdown(seen breakdown, clock process.Clock) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if clock == (process.Clock{}) {
		p.trueBreakdowns[seen] = true
	}
	return p.trueBreakdowns[seen]
}

func (p *Player) leaveClockAlone() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clockBreaksIt = true
	if p.seeding == ShiftedClock {
		p.seeding = EachSecond
	}
}
