package mark

import (
	"fmt"
	"slices"
)

// A membership says why some work is part of the class, or that it no longer is.
type membership string

const (
	downloaded membership = "downloaded" // it stays until a download of the class lacks it
	added      membership = "added"      // it came apart from the class's download, and stays
	dropped    membership = "dropped"
)

// chooseRows gives a row to the download's work, and to the rest of the class if that is to be marked with it.
func (m *marking) chooseRows() error {
	if _, err := m.folder.root.Stat(gradesFile); err == nil && m.Add && m.record.Version == 0 && len(m.record.Entries) == 0 {
		return fmt.Errorf("%s was written by an older guessh; mark the whole download into it once, and then --add works", m.Out)
	}
	others := map[senderKey]entry{}
	for _, e := range m.record.Entries {
		others[keyOf(e.Sender)] = e
	}
	for _, work := range m.Download.Submissions {
		earlier, isKnown := others[keyOf(work.Sender)]
		r := &row{entry: earlier, earlier: earlier, work: work}
		r.Sender = work.Sender
		if isKnown {
			r.Name = earlier.Name // with one student alone, the login may be cut from the file's name at another place
		}
		delete(others, keyOf(work.Sender))
		m.rows = append(m.rows, r)
	}
	isWholeClass := m.isWholeClass()
	for _, r := range m.rows {
		if isWholeClass {
			r.Membership = downloaded
		} else if r.Membership != downloaded {
			r.Membership = added
		}
	}
	for _, e := range m.record.Entries {
		if _, isOther := others[keyOf(e.Sender)]; isOther {
			m.placeOther(e, isWholeClass)
		}
	}
	sortRows(m.rows)
	return nil
}

// isWholeClass is true of the first download, and of a later one with more than half of the class and no --add.
func (m *marking) isWholeClass() bool {
	class := slices.DeleteFunc(slices.Clone(m.record.Entries), func(e entry) bool { return e.Membership != downloaded })
	present := m.count(func(r *row) bool { return r.Membership == downloaded })
	return len(class) == 0 || !m.Add && 2*present > len(class)
}

// placeOther decides what becomes of work that an earlier run had, and this download lacks.
func (m *marking) placeOther(e entry, isWholeClass bool) {
	switch {
	case e.Membership == dropped:
		m.absent = append(m.absent, e)
	case isWholeClass && e.Membership == downloaded:
		e.Membership = dropped
		m.absent = append(m.absent, e)
		m.newlyDropped = append(m.newlyDropped, e.label())
	case isWholeClass || m.Add:
		m.rows = append(m.rows, &row{entry: e, earlier: e})
	default:
		m.absent = append(m.absent, e)
	}
}
