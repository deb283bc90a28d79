package class

import (
	"cmp"
	"sync"

	"example.com/guessh/internal/class/store"
	"example.com/guessh/internal/cli/console"
)

// A room is a class as its connected students see it. They share one copy, and hear of each change at once.
type room struct {
	// mu is read-locked while a guess is saved, so that no guess is saved after the teacher is told that play has paused.
	mu       sync.RWMutex
	class    store.Class
	changed  chan struct{} // closed when the teacher changes the class
	students int           // the school's lock guards it
}

// rooms holds the room of each class that has a student connected.
type rooms struct {
	mu   sync.Mutex // also lets only one teacher change a class at a time
	open map[int64]*room
}

func (school *School) enter(classID int64) (r *room, leave func(), err error) {
	all := &school.rooms
	all.mu.Lock()
	defer all.mu.Unlock()
	r = all.open[classID]
	if r == nil {
		r = &room{changed: make(chan struct{})}
		r.class, err = school.store.ClassByID(classID)
		if err != nil {
			return nil, nil, err
		}
		all.open[classID] = r
	}
	r.students++
	return r, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		r.students--
		if r.students == 0 {
			delete(all.open, classID)
		}
	}, nil
}

func (r *room) now() (class store.Class, changed <-chan struct{}) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.class, r.changed
}

// unlessChanged saves something only if the class is still as it was.
func (r *room) unlessChanged(changed <-chan struct{}, save func() error) error {
	r.mu.RLock()
	defer r.mu.RUnlock()
	select {
	case <-changed:
		return console.ErrInterrupted
	default:
		return save()
	}
}

// change edits a class, stores it, and then tells its students.
func (school *School) change(code string, edit func(*store.Class) error) (store.Class, error) {
	school.rooms.mu.Lock()
	defer school.rooms.mu.Unlock()
	before, err := school.find(code)
	class := before
	if err == nil {
		err = edit(&class)
	}
	if err != nil {
		return class, err
	}
	r := cmp.Or(school.rooms.open[class.ID], &room{changed: make(chan struct{})})
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := school.store.UpdateClass(class); err != nil {
		return class, school.failure(err)
	}
	r.class = class
	movedOn := class.Pace != before.Pace || class.Closed != before.Closed || len(class.Activities) != len(before.Activities)
	if class.Pace != store.OwnPace && movedOn {
		close(r.changed)
		r.changed = make(chan struct{})
	}
	return class, nil
}
