package mark

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/submission"
)

// playAll plays many programs at once, and then, one at a time, those that the crowd may have made fail.
func (m *marking) playAll(ctx context.Context) error {
	scratch, removeScratch, err := NewScratch()
	if err != nil {
		return err
	}
	defer removeScratch()
	m.scratch, m.machineFaults = scratch, map[string]string{}
	if m.Jobs > 1 && len(m.rows) > 1 {
		if err := m.playEach(ctx, m.rows, m.Jobs); err != nil {
			return err
		}
	}
	return m.playEach(ctx, slices.DeleteFunc(slices.Clone(m.rows), func(r *row) bool { return r.done }), 1)
}

func (m *marking) playEach(ctx context.Context, rows []*row, atOnce int) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(atOnce)
	var mu sync.Mutex
	done := len(m.rows) - len(rows)
	for _, r := range rows {
		workers.Go(func() error {
			if ctx.Err() != nil {
				return nil //nolint:nilerr // the caller knows that it was stopped
			}
			err := m.playOne(ctx, r, atOnce == 1)
			mu.Lock()
			defer mu.Unlock()
			if r.done {
				done++
				m.Progress(done, len(m.rows))
			}
			return err
		})
	}
	return workers.Wait()
}

// playOne returns an error only if our own folders fail.
func (m *marking) playOne(ctx context.Context, r *row, isAlone bool) (err error) {
	job := m.Job
	job.Marking.Points, job.Marking.Worth = nil, 0 // every check is played, so that a change of points needs no new games
	job.Scratch, err = os.MkdirTemp(m.scratch, "")
	if err != nil {
		return err
	}
	defer RemoveScratch(job.Scratch)
	unpacked, unplanned := job.Prepare(r.Submission, m.Planner)
	r.likeness = build.Likeness(job.filesFolder(), unpacked.Files)
	if unplanned != nil {
		r.done, r.result = isAlone, Result{NoScoreReason: unplanned.Error()}
		return nil
	}
	key := m.resultKey(unpacked, job.Recipe)
	saved, found := m.folder.recall(key)
	_, settled := r.ruling.points[assignment.InsteadColumn]
	if found && (saved.NoScoreReason == "" || settled) { // that reason may be gone this time
		r.reused = true
		m.take(r, saved)
		return nil
	}
	result := job.inWorker(ctx, m.Binary)
	if result.mayBeFromLoad() && !isAlone {
		return nil
	}
	result.Remarks = unpacked.Skipped
	if result.Unbuilt && len(unpacked.Skipped) > 0 {
		result.NoScoreReason = "it does not compile, but " + strings.Join(unpacked.Skipped, "; ")
	}
	if result.NeverStarted() {
		if fault := m.machineFault(ctx, job); fault != "" {
			result = Result{NoScoreReason: fault}
		}
	}
	if ctx.Err() != nil {
		return nil //nolint:nilerr // the caller knows that it was stopped
	}
	m.take(r, result)
	return m.folder.remember(key, result)
}

// machineFault tries each sample once. It is called only while nothing else is played.
func (m *marking) machineFault(ctx context.Context, job Job) string {
	name := job.Recipe.Sample.Name
	if _, tried := m.machineFaults[name]; !tried {
		m.machineFaults[name] = job.MachineFault(m.Planner, func(sample Job) Result { return sample.inWorker(ctx, m.Binary) })
	}
	return m.machineFaults[name]
}

// take gives a result the assignment's points.
func (m *marking) take(r *row, result Result) {
	if result.Report != nil {
		result.Report = result.Report.Weighed(m.rubric)
	}
	r.done, r.result = true, result
}

// resultKey changes with the work, and with anything else that could change a verdict.
func (m *marking) resultKey(unpacked submission.Unpacked, recipe build.Recipe) string {
	job := m.Job
	digest := sha256.Sum256(fmt.Appendf(nil, "%x %q %q %v %q %q %q %v %v %s",
		unpacked.Digest, assignment.Write(job.Assignment), job.Marking.Spacing, job.Marking.ExtraLines,
		m.Planner.Build, m.Planner.Run, recipe.Tools.Identity, job.Timeout, job.Sandbox, m.Version))
	return hex.EncodeToString(digest[:16])
}
