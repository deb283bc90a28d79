// Package limit counts what each address is doing, in bounded memory.
package limit

import (
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// remembered is how many addresses a Rate tracks. The one that has been quiet
// for longest is forgotten first, and starts again with a full burst.
const remembered = 1 << 15

// A Source is what counts as one address: an IPv4 address, or an IPv6 /64,
// because one IPv6 customer has a whole /64 to pick from.
type Source netip.Prefix

func SourceOf(address netip.Addr) Source {
	address = address.Unmap()
	prefix, _ := address.Prefix(min(address.BitLen(), 64)) // that length always fits
	return Source(prefix)
}

// A Rate gives each source a burst of events, refilled at a steady pace.
type Rate struct {
	perSecond float64
	burst     int

	mu      sync.Mutex
	buckets *simplelru.LRU[Source, *rate.Limiter]
}

// NewRate returns a Rate. If either number is zero, it allows everything.
func NewRate(perSecond float64, burst int) *Rate {
	buckets, _ := simplelru.NewLRU[Source, *rate.Limiter](remembered, nil) // fails only on a bad size
	return &Rate{perSecond: perSecond, burst: burst, buckets: buckets}
}

// Take counts one event and returns zero, or returns how long until it could.
func (r *Rate) Take(source Source) time.Duration {
	if r.perSecond == 0 || r.burst == 0 {
		return 0
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	bucket, known := r.buckets.Get(source)
	if !known {
		bucket = rate.NewLimiter(rate.Limit(r.perSecond), r.burst)
		r.buckets.Add(source, bucket)
	}
	now := time.Now()
	reservation := bucket.ReserveN(now, 1)
	wait := reservation.DelayFrom(now)
	if wait > 0 {
		reservation.CancelAt(now)
	}
	return wait
}

// Spent reports whether the source's next event would have to wait.
func (r *Rate) Spent(source Source) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	bucket, known := r.buckets.Peek(source)
	return known && bucket.Tokens() < 1
}
