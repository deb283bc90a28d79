package mark

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/homework/submission"
)

const (
	recordFile    = stateFolder + "/record.json"
	recordVersion = 2
	finishedFile  = stateFolder + "/finished.json"
)

// A record is what the folder remembers of the last run. Teachers keep it for a term, so its fields never change their meaning.
type record struct {
	Version int     `json:"version"` // 0 if it was made from the files of an earlier release
	Column  string  `json:"gradebook_column,omitempty"`
	OutOf   float64 `json:"gradebook_out_of,omitempty"` // as the teacher gave it
	Worth   float64 `json:"worth,omitempty"`
	// Export and Leftovers are fingerprints of the gradebook that was given, and of that part of the screen.
	Export    string  `json:"export,omitempty"`
	Leftovers string  `json:"leftovers,omitempty"`
	Entries   []entry `json:"work"`
}

// An entry is one student's latest work, and what became of it.
type entry struct {
	submission.Sender
	IsRemoved bool `json:"removed,omitempty"`

	// Attempt, Modified and the ids of the work that this has Replaced tell which of two pieces is the later.
	Attempt  int64     `json:"attempt,omitempty"`
	Modified time.Time `json:"modified,omitzero"`
	Replaced []string  `json:"replaced,omitempty"`

	Digest   string   `json:"digest"`
	Likeness string   `json:"likeness,omitempty"`
	Source   string   `json:"source,omitempty"`  // the folder with our copy
	Skipped  []string `json:"skipped,omitempty"` // what that copy lacks

	Played    Result `json:"played"` // with every check at its usual cost
	GameKey   string `json:"game_key"`
	ResultKey string `json:"result_key,omitempty"`

	Total      string `json:"total,omitempty"` // empty if there was none
	HasNewWork bool   `json:"held,omitempty"`  // since the teacher's judgement, and is held for that
	// CellsOfMark has, for each mark that was ever filled in, the teacher's points that went into it. LastMark is the latest.
	CellsOfMark map[string]map[string]float64 `json:"cells_of_mark,omitempty"`
	LastMark    string                        `json:"last_mark,omitempty"`

	// AwaitsUpload is set from a change of the mark until an export shows it.
	AwaitsUpload  bool   `json:"awaits_upload,omitempty"`
	IsFeedbackDue bool   `json:"feedback_due,omitempty"`
	Feedback      string `json:"feedback,omitempty"` // a fingerprint of the text
	// FeedbackTotal is the total when guessh last wrote the file of feedback itself.
	FeedbackTotal string `json:"feedback_total,omitempty"`
	// Told has a fingerprint of each look that the teacher has been shown.
	Told []string `json:"told,omitempty"`
}

// workID begins with a letter, so that no spreadsheet takes it for a number.
func workID(digest string) string { return "w" + digest[:min(len(digest), 8)] }

func (e *entry) workID() string { return workID(e.Digest) }

func (e *entry) isKnownWork() bool { return e.Digest != "" && e.Digest != unknownDigest }

// A senderKey is the same for one student's work in every download.
type senderKey struct {
	claim gradebook.Claim
	id    string
}

func keyOf(s submission.Sender) senderKey { return senderKey{s.Claim, s.ID} }

func (f *folder) readRecord() (r record, err error) {
	data, err := f.root.ReadFile(recordFile)
	if errors.Is(err, fs.ErrNotExist) {
		return f.readOlderLedger()
	}
	if err == nil {
		err = json.Unmarshal(data, &r) // it reads the version even if other fields have changed their types
	}
	if r.Version > recordVersion {
		return r, fmt.Errorf("%s was written by a newer guessh; use that one, or choose another --out", f.path)
	}
	return r, f.explainDamage(recordFile, err)
}

func (f *folder) explainDamage(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s/%s cannot be read (%w); remove it, and mark the whole download again", f.path, name, err)
}

// writeRecord is the last step of a run, so that a run that is killed is simply done again.
func (m *marking) writeRecord(leftovers string) error {
	next := m.record
	next.Version, next.Worth, next.Leftovers, next.Entries = recordVersion, m.checksOutOf(), leftovers, nil
	for _, r := range m.rows {
		r.Total, r.Told = pointsIfKnown(m.total(r)), r.lookFingerprints()
	}
	for _, r := range slices.Concat(m.rows, m.removed) {
		next.Entries = append(next.Entries, r.entry)
	}
	if m.Book != nil {
		next.Column, next.OutOf, next.Export = m.filler.Title, m.OutOf, m.export
	}
	_ = m.folder.root.Remove(finishedFile) // there is one only after Ctrl-C
	return m.folder.replaceJSON(recordFile, next)
}

// keepFinished saves the results of a run that was stopped, by their keys. The marks and the record stay as they were.
func (m *marking) keepFinished() (summary string, err error) {
	for _, r := range m.rows {
		if r.done && r.ResultKey != "" {
			m.finished[r.ResultKey] = r.Played
		}
	}
	summary = fmt.Sprintf("Stopped with %d to go, so no mark has changed. The same command goes on from here.\n", len(m.undone()))
	return summary, m.folder.replaceJSON(finishedFile, m.finished)
}

func (f *folder) readFinished() map[string]Result {
	finished := map[string]Result{}
	if data, err := f.root.ReadFile(finishedFile); err == nil {
		_ = json.Unmarshal(data, &finished) // whatever cannot be read is played again
	}
	return finished
}

func (f *folder) replaceJSON(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return f.replace(name, data)
}
