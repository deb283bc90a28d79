package limit

import (
	"slices"
	"sync"
)

// A Room holds things that are waiting. When it is full, a newcomer takes the
// place of one that has waited longer, so that nobody can fill it and shut others out.
// Zero turns a cap off.
type Room[T comparable] struct {
	PerSource, InAll int

	mu      sync.Mutex
	waiting map[Source][]T // the oldest first
	total   int
}

// Enter adds a newcomer. If that passes a cap, it removes and returns the oldest
// from the same source, or else from the source that holds the most.
func (r *Room[T]) Enter(source Source, newcomer T) (evicted T, full bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	crowded := source
	full = r.PerSource > 0 && len(r.waiting[source]) >= r.PerSource
	if !full && r.InAll > 0 && r.total >= r.InAll {
		full = true
		for other, theirs := range r.waiting {
			if len(theirs) > len(r.waiting[crowded]) {
				crowded = other
			}
		}
	}
	if full {
		evicted = r.waiting[crowded][0]
		r.remove(crowded, evicted)
	}
	if r.waiting == nil {
		r.waiting = map[Source][]T{}
	}
	r.waiting[source] = append(r.waiting[source], newcomer)
	r.total++
	return evicted, full
}

func (r *Room[T]) Leave(source Source, leaver T) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.remove(source, leaver)
}

func (r *Room[T]) remove(source Source, leaver T) {
	i := slices.Index(r.waiting[source], leaver)
	if i < 0 {
		return
	}
	r.total--
	r.waiting[source] = slices.Delete(r.waiting[source], i, i+1)
	if len(r.waiting[source]) == 0 {
		delete(r.waiting, source)
	}
}

func (r *Room[T]) Total() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.total
}
