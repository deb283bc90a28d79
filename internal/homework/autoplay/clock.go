package autoplay

import (
	"math"
	"time"

	"example.com/guessh/internal/homework/process"
)

// Seeding is what it takes for a program to pick its secret afresh.
type Seeding int

// The kinds of seeding.
const (
	EachSecond   Seeding = iota // a new second of the true clock; assumed until more is known
	EachRun                     // nothing
	ShiftedClock                // a new second, which we can make up
)

// When says what a game needs of the program's clock.
type When int

const (
	AnyTime    When = iota
	Afresh          // so that its secret does not depend on an earlier one
	NextSecond      // as if a person had run the program again
	SameTime        // the time of the last game, if the clock can be shifted
	Hurried         // a clock that moves on between rounds, if it can be shifted
	Scattered       // far from any other game's time, if the clock can be shifted
)

// time() in C can lag the true clock by a few milliseconds.
const clockLag = 50 * time.Millisecond

// Now is the time on the program's machine.
func (p *Player) Now() time.Time { return p.machine.Now() }

func (p *Player) Seeding() Seeding {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.seeding
}

func (p *Player) setSeeding(seeding Seeding) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.seeding = seeding
}

func (p *Player) clockFor(when When) (clock process.Clock, slept bool) {
	const threeYears = 100_000_000
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.seeding == ShiftedClock && when == SameTime:
	case p.seeding == ShiftedClock && when == NextSecond:
		p.shift += time.Second
	case p.seeding == ShiftedClock, when == Scattered && p.seeding == EachRun && p.machine.CanShiftClock() && !p.clockBreaksIt:
		// Some generators barely move from one second to the next.
		p.shift = time.Duration(1+p.shifts.IntN(threeYears)) * time.Second
	case p.seeding == EachSecond && (when == Afresh || when == NextSecond || when == Scattered):
		return process.Clock{}, p.sleepPast(p.lastEnd)
	default:
		return process.Clock{}, false
	}
	return process.Clock{Shift: p.shift, Fast: when == Hurried}, false
}

func (p *Player) sleepPast(moment time.Time) (slept bool) {
	wait := moment.Truncate(time.Second).Add(time.Second + clockLag).Sub(p.machine.Now())
	if wait > 0 {
		p.machine.Sleep(wait)
	}
	return wait > 0
}

// AwaitNextSecond is for a program that seeds from the clock in every round.
func (g *Game) AwaitNextSecond() {
	g.player.sleepPast(g.player.machine.Now())
	g.inNewSecond = true
}

// AwaitNewSecret waits for a new second, if the program needs one to pick another secret.
func (p *Player) AwaitNewSecret() {
	if p.Seeding() == EachSecond {
		p.sleepPast(p.machine.Now())
	}
}

// FindSeeding calls play, which must play one round at AnyTime and return it, until it knows how the program is seeded.
// The clock is shifted only for a program that has been seen to repeat itself.
func (p *Player) FindSeeding(play func() (*Round, error)) error {
	changes, repeats, err := p.changesWithinASecond(play)
	if changes {
		p.setSeeding(EachRun)
	}
	if changes || !repeats || err != nil || !p.machine.CanShiftClock() {
		return err
	}
	p.setSeeding(ShiftedClock)
	changes, _, err = p.changesWithinASecond(play)
	if !changes {
		p.setSeeding(EachSecond)
	}
	return err
}

// changesWithinASecond looks for a stretch of rounds with more changes of secret than there were ticks of the true clock.
// Any stretch will do, since play may have waited for a new second along the way.
func (p *Player) changesWithinASecond(play func() (*Round, error)) (changes, repeats bool, err error) {
	const mostRounds = 24
	changed, chance := int64(0), 1.0
	leastLead := int64(math.MaxInt64) // of changes over ticks, at the start of a round
	var previous *Round
	for range mostRounds {
		begun := p.machine.Now().Add(-clockLag).Unix()
		round, err := play()
		switch {
		case err != nil:
			return false, repeats, err
		case previous == nil:
		case round.Differs(previous):
			changed, chance = changed+1, 1
		default:
			repeats, chance = true, chance*round.ChanceOfAgreeing(previous)
		}
		previous = round
		leastLead = min(leastLead, changed-begun)
		if changed-p.machine.Now().Unix() > leastLead {
			return true, repeats, nil
		}
		if chance < 0.001 || !repeats && changed == mostRounds/3 {
			break
		}
	}
	return false, repeats, nil
}
