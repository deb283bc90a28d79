package mark

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/homework/submission"
)

const sourceFolder = "source"

// chooseRows gives a row to everybody whom the folder has, and to anybody new in the download.
func (m *marking) chooseRows() error {
	known := map[senderKey]*row{}
	for _, e := range m.record.Entries {
		r := &row{entry: e, earlier: e}
		m.rows, known[keyOf(e.Sender)] = append(m.rows, r), r
	}
	isKnown := func(work *submission.Submission) bool {
		return known[keyOf(work.Sender)] != nil ||
			m.Book != nil && m.Book.Match([]gradebook.Claim{work.Claim}, nil)[0].Doubt == ""
	}
	if m.AsOne != nil && isKnown(m.AsOne.Submissions[0]) && !slices.ContainsFunc(m.Download.Submissions, isKnown) {
		m.Download = m.AsOne
	}
	byName := newRowFinder(m.rows)
	for _, work := range m.Download.Submissions {
		r := known[keyOf(work.Sender)]
		if named, _ := byName.find(nameCell(work.Name), work.ID); r == nil && named != nil && named.Digest == unknownDigest {
			r = named
		}
		if r == nil {
			r = &row{entry: entry{Sender: work.Sender}}
			m.rows = append(m.rows, r)
		}
		r.work = work
	}
	if len(m.rows) == 0 {
		return fmt.Errorf("%s has no work in it yet; name the download after the assignment", m.Out)
	}
	return m.noteRemovals()
}

// noteRemovals finds each student whom --remove names, by name or by id.
func (m *marking) noteRemovals() error {
	for _, typed := range m.Remove {
		found := slices.DeleteFunc(slices.Clone(m.rows), func(r *row) bool {
			return !slices.Contains([]string{cellKey(r.Name), cellKey(r.ID), cellKey(r.label())}, cellKey(typed))
		})
		if len(found) != 1 || typed == "" {
			return fmt.Errorf("--remove %s fits %d students; give the student or the id as %s has it", shown(typed), len(found), byHandFile)
		}
		found[0].isToRemove = true
	}
	return nil
}

// takeInAll keeps the download's work where it is a student's latest, and then sets aside those who have been removed.
func (m *marking) takeInAll() error {
	for _, r := range m.rows {
		if err := m.takeIn(r); err != nil {
			return err
		}
		r.IsRemoved = r.IsRemoved || r.isToRemove
		if r.IsRemoved {
			r.work = nil
			m.removed = append(m.removed, r)
		}
	}
	m.rows = slices.DeleteFunc(m.rows, func(r *row) bool { return r.IsRemoved })
	sortRows(m.rows)
	return nil
}

// takeIn copies the work before any of it is built or run, so that the copy has the student's own bytes.
func (m *marking) takeIn(r *row) error {
	if r.work == nil {
		return nil
	}
	copied, err := os.MkdirTemp(filepath.Join(m.Out, stateFolder), "source-")
	if err != nil {
		return err
	}
	defer RemoveScratch(copied)
	unpacked, unreadable := r.work.Unpack(copied) // playing it gives the same error, as the reason for no score
	digest := hex.EncodeToString(unpacked.Digest[:])
	r.leftOutBecause = r.whyLeaveOut(digest, len(m.Download.Submissions) == 1)
	if r.leftOutBecause != "" {
		r.work = nil
		return nil
	}
	r.replaceWork(digest)
	r.Skipped = unpacked.Skipped
	if len(unpacked.Files) == 0 || unreadable != nil {
		return nil //nolint:nilerr // there is nothing to keep
	}
	r.Source = r.sourcePrefix() + r.workID()
	return m.keepSource(copied, r.Source)
}

// whyLeaveOut is "" if the download's work is to count. The learning system's own order of attempts comes first.
func (r *row) whyLeaveOut(digest string, isAlone bool) string {
	isOlder := false
	switch work := r.work; {
	case r.IsRemoved && digest == r.Digest && !isAlone:
		return "you removed this student; to undo that, mark their file alone"
	case r.IsRemoved, r.Digest == unknownDigest:
	case work.Attempt != 0 && r.Attempt != 0 && work.Attempt != r.Attempt:
		isOlder = work.Attempt < r.Attempt
	case digest != r.Digest:
		isOlder = slices.Contains(r.Replaced, workID(digest)) || work.Modified.Before(r.Modified)
	}
	if isOlder {
		return "the folder has later work; to go back, use --remove first"
	}
	return ""
}

func (r *row) replaceWork(digest string) {
	if r.Digest == unknownDigest && !r.work.Modified.After(r.Modified) {
		r.earlier.Digest = digest // it is older than its marks, so they are about this work
	}
	if r.isKnownWork() && r.Digest != digest {
		r.Replaced = append(slices.Clip(r.Replaced), r.workID())
	}
	if r.Digest != digest || r.Modified.IsZero() { // a new copy of the same work is no later
		r.Modified = r.work.Modified
	}
	name := r.Name // with one student alone, a login may be cut from the file's name at another place
	r.Sender, r.Name = r.work.Sender, name
	r.Digest, r.Attempt, r.Source, r.IsRemoved = digest, r.work.Attempt, "", false
}

func (e *entry) sourcePrefix() string {
	return path.Join(sourceFolder, fileName(e.Name+" "+e.ID)) + "-"
}

// keepSource gives each version of the work a folder of its own.
func (m *marking) keepSource(copied, name string) error {
	if _, err := m.folder.root.Stat(name); err == nil {
		return nil
	}
	return errors.Join(filepath.WalkDir(copied, protect), os.Rename(copied, filepath.Join(m.Out, name)))
}

// protect keeps a copy from other users, and its files from being edited by mistake.
func protect(name string, item fs.DirEntry, err error) error {
	if err != nil {
		return err
	} else if item.IsDir() {
		return os.Chmod(name, 0o700)
	}
	return os.Chmod(name, 0o400)
}
