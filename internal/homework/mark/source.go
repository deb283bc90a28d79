package mark

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"example.com/guessh/internal/homework/submission"
)

const sourceFolder = "source"

// keepSource copies a student's files, before any of them has been run. Each version of the work gets a folder of its own.
func (m *marking) keepSource(r *row, unpackedInto string) error {
	r.Source = path.Join(sourceFolder, fileName(r.Name+" "+r.ID)+"-"+r.workID())
	if _, err := m.folder.root.Stat(r.Source); err == nil {
		return nil
	}
	partial, err := os.MkdirTemp(filepath.Join(m.Out, stateFolder), "source-")
	if err != nil {
		return err
	}
	defer RemoveScratch(partial)
	if err := errors.Join(os.CopyFS(partial, os.DirFS(unpackedInto)), filepath.WalkDir(partial, protect)); err != nil {
		return err
	}
	err = os.Rename(partial, filepath.Join(m.Out, r.Source))
	if errors.Is(err, fs.ErrExist) { // a namesake has the same work
		return nil
	}
	return err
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

// workToPlay is the work in the download, or else the folder's copy. It is nil if there is neither.
func (m *marking) workToPlay(r *row) *submission.Submission {
	if r.work != nil || r.Source == "" {
		return r.work
	}
	kept, err := submission.One(filepath.Join(m.Out, r.Source))
	if err != nil {
		return nil
	}
	return kept
}

// takeWithoutSource is for work of which the folder has no copy. Its old result stands unless the assignment has changed.
func (m *marking) takeWithoutSource(r *row) {
	r.reused = true
	if r.Played.Report == nil || r.GameKey == m.gameKey() && r.Played.Report.Covers(m.rubric) {
		m.take(r, r.Played)
		return
	}
	r.done = true
	r.result = Result{NoScoreReason: "it must be marked again, and the folder has no copy of it; give its file with --add"}
}
