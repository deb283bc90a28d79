package mark

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/homework/submission"
)

const (
	recordFile    = stateFolder + "/record.json"
	recordVersion = 1
)

// A record is what the folder remembers of the last run. Teachers keep it for a term, so its fields never change their meaning.
type record struct {
	Version int    `json:"version"` // 0 if it was made from the files of an earlier release
	Column  string `json:"gradebook_column,omitempty"`
	// Export and Leftovers are fingerprints of the gradebook that was given, and of that part of the screen.
	Export    string  `json:"export,omitempty"`
	Leftovers string  `json:"leftovers,omitempty"`
	Entries   []entry `json:"work"`
}

// An entry is one student's latest work, and what became of it.
type entry struct {
	submission.Sender
	Membership membership `json:"membership"`

	Digest   string   `json:"digest"`
	Likeness string   `json:"likeness,omitempty"`
	Source   string   `json:"source,omitempty"`  // the folder with our copy
	Skipped  []string `json:"skipped,omitempty"` // what that copy lacks

	Played    Result `json:"played"` // with every check at one point
	GameKey   string `json:"game_key"`
	ResultKey string `json:"result_key,omitempty"`

	// Score is what the checks gave, and Total is the mark. Either is empty if there was none.
	Score  string `json:"score,omitempty"`
	Total  string `json:"total,omitempty"`
	IsHeld bool   `json:"held,omitempty"`
	// ScoreBefore is the checks' score for the work that this has replaced.
	ScoreBefore string `json:"score_before,omitempty"`

	// AwaitsUpload is set from a change of the mark until an export shows it.
	AwaitsUpload  bool   `json:"awaits_upload,omitempty"`
	IsFeedbackDue bool   `json:"feedback_due,omitempty"`
	Feedback      string `json:"feedback,omitempty"` // a fingerprint of the text
	// Told has a fingerprint of each look that the teacher has been shown.
	Told []string `json:"told,omitempty"`
}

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
	next := record{
		Version: recordVersion, Column: m.record.Column, Export: m.record.Export, Leftovers: leftovers, Entries: m.absent,
	}
	if m.column != nil {
		next.Column, next.Export = m.column.Title, m.export
	}
	for _, r := range m.rows {
		if r.done {
			r.Score, r.Total, r.IsHeld = pointsIfKnown(r.checksScore()), pointsIfKnown(m.total(r)), r.isHeld()
			r.Told = r.lookFingerprints()
			next.Entries = append(next.Entries, r.entry)
		} else if r.earlier.Digest != "" {
			r.earlier.Membership = r.Membership
			next.Entries = append(next.Entries, r.earlier)
		}
	}
	data, err := json.Marshal(next)
	if err != nil {
		return err
	}
	return m.folder.replace(recordFile, data)
}
