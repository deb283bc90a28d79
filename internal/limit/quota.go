package limit

import "sync"

// A Verdict is a Quota's answer.
type Verdict int

const (
	Granted Verdict = iota
	SourceFull
	AllFull
)

// A Quota caps how many of something are held at once. Zero turns a cap off.
type Quota struct {
	PerSource, InAll int

	mu    sync.Mutex
	held  map[Source]int
	total int
}

// Take counts one more for source, if neither cap is reached.
func (q *Quota) Take(source Source) Verdict {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.InAll > 0 && q.total >= q.InAll:
		return AllFull
	case q.PerSource > 0 && q.held[source] >= q.PerSource:
		return SourceFull
	}
	q.add(source, 1)
	return Granted
}

// Release undoes one Take.
func (q *Quota) Release(source Source) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.add(source, -1)
}

func (q *Quota) Total() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.total
}

func (q *Quota) add(source Source, n int) {
	if q.held == nil {
		q.held = map[Source]int{}
	}
	q.total += n
	q.held[source] += n
	if q.held[source] == 0 {
		delete(q.held, source)
	}
}
