package store

import (
	"cmp"
	"errors"
	"maps"
	"slices"
)

// A change says whose results a write alters. With no student, it is the class itself.
type change struct{ classID, studentID int64 }

// everyStudent stands in a change that may alter any of them.
const everyStudent = -1

// A Follower is a copy of one class that is kept up to date by reading only what has changed in it.
type Follower struct {
	Class    Class
	Students []Student // in the order that they joined

	store   *Store
	classID int64
	detail  Detail
	stale   map[int64]bool // student IDs, and 0 for the class; the store's lock guards it
	loaded  bool
}

// Follow returns a follower that is empty until its first Refresh.
func (s *Store) Follow(class Class, detail Detail) *Follower {
	f := &Follower{store: s, classID: class.ID, detail: detail, stale: map[int64]bool{0: true}}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.followers = append(s.followers, f)
	return f
}

func (f *Follower) Close() {
	f.store.mu.Lock()
	defer f.store.mu.Unlock()
	f.store.followers = slices.DeleteFunc(f.store.followers, func(other *Follower) bool { return other == f })
}

func (s *Store) announce(c change) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.followers {
		if f.classID == c.classID {
			f.stale[c.studentID] = true
		}
	}
}

// Refresh reports whether anything had changed.
func (f *Follower) Refresh() (changed bool, err error) {
	f.store.mu.Lock()
	stale := slices.Sorted(maps.Keys(f.stale))
	clear(f.stale)
	f.store.mu.Unlock()
	if len(stale) == 0 {
		return false, nil
	}
	if err := f.readStudents(stale); err != nil {
		return false, err
	}
	f.Class, err = f.store.ClassByID(f.classID) // last, so that it has the activity of every round
	return err == nil, err
}

func (f *Follower) readStudents(stale []int64) (err error) {
	if !f.loaded || stale[0] == everyStudent {
		f.Students, err = f.store.Students(f.classID, f.detail)
		f.loaded = err == nil
		return err
	}
	for _, id := range stale {
		if err := f.reread(id); err != nil {
			return err
		}
	}
	return nil
}

func (f *Follower) reread(id int64) error {
	i, known := slices.BinarySearchFunc(f.Students, id, func(s Student, id int64) int { return cmp.Compare(s.ID, id) })
	student, err := f.store.Student(id)
	switch {
	case errors.Is(err, ErrNotFound):
		if known {
			f.Students = slices.Delete(f.Students, i, i+1)
		}
	case err != nil:
		return err
	case known:
		f.Students[i] = student
	default:
		f.Students = slices.Insert(f.Students, i, student)
	}
	return nil
}
