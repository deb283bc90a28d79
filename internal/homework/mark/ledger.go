package mark

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/homework/submission"
)

const ledgerFile = stateFolder + "/ledger.json"

// A ledger is what the folder remembers from run to run.
type ledger struct {
	Runs    int
	Game    string // the gameKey of the last run
	Column  string // its title in the gradebook
	Entries []entry
}

// An entry is one piece of work, as it was last seen.
type entry struct {
	submission.Sender
	Digest, Likeness string
	Played           Result // with every check at one point
	// Judged is the checks' score when the teacher last had their say, while new work waits for them.
	Judged string
	// Run is the last in which the work was part of the class. It is 0 for work that has never been marked.
	Run int
}

// A senderKey is the same for one student's work in every download.
type senderKey struct {
	claim gradebook.Claim
	id    string
}

func keyOf(s submission.Sender) senderKey { return senderKey{s.Claim, s.ID} }

func (f *folder) readLedger() (l ledger, err error) {
	data, err := f.root.ReadFile(ledgerFile)
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &l)
	}
	if err != nil {
		return l, fmt.Errorf("%s/%s cannot be read (%w); remove it, and mark the whole download again", f.path, ledgerFile, err)
	}
	return l, nil
}

// chooseRows gives the download's work a row, and with Add the work of earlier runs too.
func (m *marking) chooseRows() error {
	earlier := map[senderKey]*entry{}
	for i, e := range m.ledger.Entries {
		earlier[keyOf(e.Sender)] = &m.ledger.Entries[i]
	}
	for _, work := range m.Download.Submissions {
		r := &row{entry: entry{Sender: work.Sender}, work: work, earlier: earlier[keyOf(work.Sender)]}
		if r.earlier != nil {
			r.Name = r.earlier.Name // with one student alone, the login may be cut from the file's name at another place
		}
		delete(earlier, keyOf(work.Sender))
		m.rows = append(m.rows, r)
	}
	// If the last run had only this download, it lacked --add. The class is then that of the run before.
	lastClass := 0
	for _, e := range earlier {
		lastClass = max(lastClass, e.Run)
	}
	for _, e := range m.ledger.Entries {
		switch {
		case earlier[keyOf(e.Sender)] == nil:
		case m.Add && e.Run == lastClass:
			m.rows = append(m.rows, &row{entry: e, earlier: earlier[keyOf(e.Sender)], reused: true})
		default:
			m.absent = append(m.absent, e)
		}
	}
	sortRows(m.rows)
	return m.takeEarlierResults()
}

func (m *marking) takeEarlierResults() error {
	_, statErr := m.folder.root.Stat(gradesFile)
	switch {
	case !m.Add:
		return nil
	case m.ledger.Runs == 0 && statErr == nil:
		return fmt.Errorf("%s was written by an older guessh; mark the whole download into it once, and then --add works", m.Out)
	}
	for _, r := range m.rows {
		if r.work == nil && m.ledger.Game != m.gameKey() {
			return errors.New("the assignment has changed since the others were marked; mark the whole download again, without --add")
		} else if r.work == nil {
			m.take(r, r.Played)
		}
	}
	return nil
}

// newlyAbsent counts the work of the last run that this one does not have.
func (m *marking) newlyAbsent() int {
	return len(slices.DeleteFunc(slices.Clone(m.absent), func(e entry) bool { return e.Run != m.ledger.Runs }))
}

// writeLedger must come after by-hand.csv is written: work that it calls known is never held again.
func (m *marking) writeLedger() error {
	next := ledger{Runs: m.ledger.Runs + 1, Game: m.gameKey(), Column: m.ledger.Column}
	if m.column != nil {
		next.Column = m.column.Title
	}
	keep := func(e entry) {
		if next.Game != m.ledger.Game {
			e.Played = Result{NoScoreReason: "the assignment has changed since it was marked"}
		}
		next.Entries = append(next.Entries, e)
	}
	for _, e := range m.absent {
		keep(e)
	}
	for _, r := range m.rows {
		if r.done {
			r.Run = next.Runs
			next.Entries = append(next.Entries, r.entry)
		} else if r.earlier != nil {
			r.earlier.Run = next.Runs
			keep(*r.earlier)
		}
	}
	data, err := json.Marshal(next)
	if err != nil {
		return err
	}
	return m.folder.replace(ledgerFile, data)
}
