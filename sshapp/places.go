package sshapp

import (
	"cmp"
	"slices"
	"sync"

	"example.com/guessh/internal/limit"
)

// places has the games under way. When they are all taken, the address that holds most gives one up,
// so that nobody can fill the server. Zero turns a cap off.
type places struct {
	perAddress, inAll int

	mu     sync.Mutex
	visits map[*visit]bool
	held   map[limit.Source]int
}

// take gives the newcomer a place, or says why not. The caller must end any visit that has lost its own.
func (p *places) take(newcomer *visit) (loser *visit, why refusal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case newcomer.isTeacher:
	case p.perAddress > 0 && p.held[newcomer.source()] >= p.perAddress:
		return nil, addressFull
	case p.inAll > 0 && len(p.visits) >= p.inAll:
		loser = p.loserTo(newcomer)
		if loser == nil {
			return nil, serverFull
		}
		p.remove(loser)
	}
	p.visits[newcomer] = true
	p.held[newcomer.source()]++
	return loser, ""
}

// loserTo returns the longest-waiting game of the address that holds most, if that is more than the newcomer's holds.
// Students in a class are left out of this while there is anybody else, so a whole class can come from one address.
func (p *places) loserTo(newcomer *visit) *visit {
	var students, others []*visit
	for v := range p.visits {
		switch {
		case v.isTeacher:
		case v.isInClass.Load():
			students = append(students, v)
		default:
			others = append(others, v)
		}
	}
	if len(others) == 0 {
		others = students
	}
	if len(others) == 0 {
		return nil
	}
	held := map[limit.Source]int{}
	for _, v := range others {
		held[v.source()]++
	}
	loser := slices.MaxFunc(others, func(a, b *visit) int {
		return cmp.Or(held[a.source()]-held[b.source()], cmp.Compare(b.waitingSince.Load(), a.waitingSince.Load()))
	})
	if held[loser.source()] <= held[newcomer.source()] {
		return nil
	}
	return loser
}

func (p *places) release(v *visit) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.remove(v)
}

func (p *places) remove(v *visit) {
	if !p.visits[v] {
		return
	}
	delete(p.visits, v)
	p.held[v.source()]--
	if p.held[v.source()] == 0 {
		delete(p.held, v.source())
	}
}

func (p *places) total() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.visits)
}
