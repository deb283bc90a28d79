// Package mark builds and checks a whole class's work, takes in the teacher's own points, and writes the marks.
package mark

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/submission"
)

// Config says what to mark.
type Config struct {
	// Job has what is the same for every student.
	Job      Job
	ByHand   []assignment.Criterion
	Planner  *build.Planner
	Download *submission.Download
	Out      string
	Jobs     int
	Binary   string // our own
	Version  string // a mark is kept only for the version that gave it

	Book      *gradebook.Book // optional
	Column    *gradebook.Column
	Overwrite bool
	Progress  func(done, all int)
}

// A marking is one run of the command.
type marking struct {
	Config
	folder *folder
	rubric []rubric.Item
	rows   []*row
}

// Run marks everybody, or as many as it can before ctx ends, and returns a summary for the teacher.
func Run(ctx context.Context, config Config) (summary string, err error) {
	m := &marking{
		Config: config,
		rubric: rubric.For(config.Job.Assignment, config.Job.Marking),
		rows:   rowsFor(config.Download.Submissions),
	}
	m.folder, err = openFolder(config.Out)
	if err != nil {
		return "", err
	}
	defer m.folder.close()
	if err := m.mayWriteAll(); err != nil {
		return "", err
	}
	if _, err := m.readByHand(); err != nil {
		return "", err
	}
	if err := m.markAll(ctx); err != nil {
		return "", err
	}
	return m.writeAll()
}

func (m *marking) mayWriteAll() error {
	files := []string{gradesFile, feedbackZip}
	if m.Book != nil {
		files = append(files, gradebookFile, uploadFile)
	}
	for _, name := range files {
		if err := m.folder.mayWrite(name); err != nil {
			return err
		}
	}
	return nil
}

func (m *marking) writeAll() (summary string, err error) {
	byHand, err := m.readByHand() // again, since the teacher may have been at it meanwhile
	if err != nil {
		return "", err
	}
	if err := m.writeByHand(byHand); err != nil {
		return "", err
	}
	previous := m.readPreviousGrades()
	var aboutGradebook string
	if m.Book != nil {
		aboutGradebook, err = m.fillGradebook(previous)
		if err != nil {
			return "", err
		}
	}
	if err := m.writeFeedback(); err != nil {
		return "", err
	}
	if err := m.writeGrades(); err != nil {
		return "", err
	}
	return m.summary(previous, byHand) + aboutGradebook, nil
}

func (m *marking) markAll(ctx context.Context) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(m.Jobs)
	var mu sync.Mutex
	done := 0
	for _, r := range m.rows {
		workers.Go(func() error {
			err := m.markOne(ctx, r)
			mu.Lock()
			defer mu.Unlock()
			done++
			m.Progress(done, len(m.rows))
			return err
		})
		if ctx.Err() != nil {
			break
		}
	}
	return workers.Wait()
}

// markOne returns an error only if our own folders fail.
func (m *marking) markOne(ctx context.Context, r *row) (err error) {
	job := m.Job
	job.Scratch, err = os.MkdirTemp("", "guessh-mark-")
	if err != nil {
		return err
	}
	defer RemoveScratch(job.Scratch)
	unpacked, doubt := job.Prepare(r.Submission, m.Planner)
	r.likeness = build.Likeness(job.filesFolder(), unpacked.Files)
	if doubt != nil {
		r.done, r.result = true, Result{NoScoreReason: doubt.Error()}
		return nil
	}
	key := m.resultKey(unpacked)
	saved, found := m.folder.recall(key)
	_, settled := r.ruling.points[assignment.InsteadColumn]
	if found && (saved.NoScoreReason == "" || settled) { // a doubt may be gone this time
		r.done, r.reused, r.result = true, true, saved
		return nil
	}
	result := job.inWorker(ctx, m.Binary)
	if ctx.Err() != nil {
		return nil //nolint:nilerr // the caller knows that it was stopped
	}
	result.Remarks = unpacked.Skipped
	if result.Unbuilt && len(unpacked.Skipped) > 0 {
		result.NoScoreReason = "it does not compile, but " + strings.Join(unpacked.Skipped, "; ")
	}
	r.done, r.result = true, result
	return m.folder.remember(key, result)
}

// RemoveScratch removes a folder in which a program may have made others that it cannot enter.
func RemoveScratch(folder string) {
	if os.RemoveAll(folder) == nil {
		return
	}
	_ = filepath.WalkDir(folder, func(path string, item fs.DirEntry, _ error) error {
		if item != nil && item.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(folder)
}

// resultKey changes with the work, and with anything else that could change its mark.
func (m *marking) resultKey(unpacked submission.Unpacked) string {
	settings, _ := json.Marshal(m.Job.Marking) // plain data
	digest := sha256.Sum256(fmt.Appendf(settings, "%x %q %q %q %v %v %s", unpacked.Digest, assignment.Write(m.Job.Assignment),
		m.Planner.Build, m.Planner.Run, m.Job.Timeout, m.Job.Sandbox, m.Version))
	return hex.EncodeToString(digest[:16])
}
