package limit

import (
	"net/netip"
	"slices"
	"testing"
)

func numbered(last byte) Source { return SourceOf(netip.AddrFrom4([4]byte{192, 0, 2, last})) }

func TestQuota(t *testing.T) {
	q := Quota{PerSource: 2, InAll: 3}
	got := []Verdict{q.Take(numbered(1)), q.Take(numbered(1)), q.Take(numbered(1)), q.Take(numbered(2)), q.Take(numbered(3))}
	q.Release(numbered(2))
	got = append(got, q.Take(numbered(3)))
	if !slices.Equal(got, []Verdict{
		Granted, Granted, SourceFull, Granted, AllFull, Granted,
	}) || len(q.held) != 2 || q.Total() != 3 {
		t.Errorf("verdicts %v, held %v", got, q.held)
	}
}

func TestAFullRoomEvictsTheOldestOfTheLargestSource(t *testing.T) {
	room := Room[string]{PerSource: 3, InAll: 4}
	var evicted []string
	for _, name := range []string{"b1", "a1", "a2", "a3", "a4", "c1", "a5"} {
		if oldest, full := room.Enter(numbered(name[0]), name); full {
			evicted = append(evicted, oldest)
		}
	}
	room.Leave(numbered('a'), "a1") // already gone
	room.Leave(numbered('b'), "b1")
	if !slices.Equal(evicted, []string{"a1", "a2", "a3"}) || room.Total() != 3 || len(room.waiting) != 2 {
		t.Errorf("evicted %v, left %v", evicted, room.waiting)
	}
}
