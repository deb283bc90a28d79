package store

import "time"

// erase deletes rows, and then empties SQLite's log of their old pages. If a
// reader is still using the log, that is pending, and is done once the reader has gone.
func (s *Store) erase(c change, statement string, args ...any) (pending bool, err error) {
	if err := s.exec(c, statement, args...); err != nil {
		return false, err
	}
	s.erasePending.Store(true)
	for range 10 { // our own readers and writes take only a moment
		if s.finishErasing() {
			return false, nil
		}
		time.Sleep(20 * time.Millisecond)
	}
	return true, nil
}

// finishErasing never waits, because students' guesses would wait behind it.
func (s *Store) finishErasing() (done bool) {
	s.erasing.Lock()
	defer s.erasing.Unlock()
	if !s.erasePending.Swap(false) {
		return true
	}
	var busy, pages, copied int
	if err := s.eraser.QueryRow("PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &pages, &copied); err != nil || busy != 0 {
		s.erasePending.Store(true)
		return false
	}
	return true
}

func (s *Store) keepErasing() {
	for ticks := time.Tick(time.Second); ; {
		select {
		case <-ticks:
			s.finishErasing()
		case <-s.closing:
			return
		}
	}
}
