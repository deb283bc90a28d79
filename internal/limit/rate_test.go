package limit

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func source(address string) Source { return SourceOf(netip.MustParseAddr(address)) }

func TestWhatCountsAsOneAddress(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"192.0.2.1", "192.0.2.2", false},
		{"192.0.2.1", "::ffff:192.0.2.1", true},
		{"::ffff:192.0.2.1", "::ffff:192.0.2.2", false},
		{"2001:db8::1", "2001:db8::ffff:0:0:2", true},
		{"2001:db8::1", "2001:db8:0:1::1", false},
	} {
		if same := source(test.a) == source(test.b); same != test.same {
			t.Errorf("%s and %s: same is %t", test.a, test.b, same)
		}
	}
}

func TestARefusalCostsNothingAndSaysWhenToRetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rate, hall := NewRate(0.5, 2), source("192.0.2.1")
		for i, want := range []time.Duration{0, 0, 2 * time.Second, 2 * time.Second} {
			if got := rate.Take(hall); got != want {
				t.Errorf("event %d: wait %v, want %v", i, got, want)
			}
		}
		if rate.Take(source("192.0.2.2")) != 0 {
			t.Error("another address was refused")
		}
		time.Sleep(2 * time.Second) // on synctest's clock
		if rate.Take(hall) != 0 {
			t.Error("still refused after the wait")
		}
	})
}

func TestRateRemembersABoundedNumberOfAddresses(t *testing.T) {
	rate, address := NewRate(1, 1), netip.MustParseAddr("198.18.0.0")
	for range remembered + 100 {
		address = address.Next()
		rate.Take(SourceOf(address))
	}
	if got := rate.buckets.Len(); got != remembered {
		t.Errorf("%d addresses remembered", got)
	}
}
