package autoplay

import "example.com/guessh/internal/program"

// A breakdown is a way for a run to end badly. The zero value is none.
type breakdown struct {
	state program.State
	exit  program.Exit
}

func breakdownOf(g *Game) breakdown {
	if g == nil || len(g.Exchanges) == 0 {
		return breakdown{}
	}
	if e := g.last(); e.State != program.Waiting && (e.State != program.Exited || !e.Exit.Clean()) {
		return breakdown{e.State, e.Exit}
	}
	return breakdown{}
}

// playWithoutClockFaults blames a program only for what it also does on the true clock, since libfaketime
// breaks some that are right: Python's time.sleep raises an error. After that the clock is left alone.
func (p *Player) playWithoutClockFaults(clock program.Clock, script Script) (*Game, error) {
	g, err := p.playAt(clock, script)
	seen := breakdownOf(g)
	if seen == (breakdown{}) || p.isOwnBreakdown(seen, clock) {
		return g, err
	}
	if g, err = p.playWithoutClockFaults(program.Clock{}, script); breakdownOf(g) != seen {
		p.setSeeding(EachSecond)
	}
	return g, err
}

func (p *Player) isOwnBreakdown(seen breakdown, clock program.Clock) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if clock == (program.Clock{}) {
		p.ownBreakdowns[seen] = true
	}
	return p.ownBreakdowns[seen]
}
