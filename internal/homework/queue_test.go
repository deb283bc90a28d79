package homework

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
)

func TestAQueueIsBoundedAndTellsEachPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := &queue{running: 1, waiting: 2}
		first, second, third := q.join(), q.join(), q.join()
		if q.join() != nil {
			t.Error("a full queue took a fourth")
		}
		var places []int
		go func() { _ = q.await(context.Background(), third, func(place int) { places = append(places, place) }) }()
		for _, leaver := range []*ticket{second, first} {
			synctest.Wait()
			q.leave(leaver)
		}
		synctest.Wait()
		if !slices.Equal(places, []int{2, 1, 0}) || q.join() == nil {
			t.Error(places)
		}
	})
}
