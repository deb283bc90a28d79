package limit

import "testing"

func takeAll(quota *Quota, address string) (count int, last Verdict) {
	for last = quota.Take(source(address)); last == Granted; last = quota.Take(source(address)) {
		count++
	}
	return count, last
}

func TestQuota(t *testing.T) {
	quota := &Quota{PerSource: 3, InAll: 5}
	if count, verdict := takeAll(quota, "192.0.2.1"); count != 3 || verdict != SourceFull {
		t.Errorf("first address: %d, verdict %d", count, verdict)
	}
	if count, verdict := takeAll(quota, "192.0.2.2"); count != 2 || verdict != AllFull {
		t.Errorf("second address: %d, verdict %d", count, verdict)
	}
	quota.Release(source("192.0.2.2"))
	quota.Release(source("192.0.2.2"))
	if quota.Total() != 3 || len(quota.held) != 1 {
		t.Errorf("still held: %v", quota.held)
	}
}

func TestASharedQuotaLeavesRoomForTheNextAddress(t *testing.T) {
	quota := &Quota{InAll: 64, Shared: true}
	for i, address := range []string{"192.0.2.1", "192.0.2.2", "192.0.2.3"} {
		if count, _ := takeAll(quota, address); count != 32>>i {
			t.Errorf("%s got %d", address, count)
		}
	}
}
