package mark

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/process"
	"example.com/guessh/internal/homework/submission"
)

// playAll plays many programs at once. Those that may have failed from the load are then played again, one at a time.
func (m *marking) playAll(ctx context.Context) error {
	scratch, removeScratch, err := NewScratch()
	if err != nil {
		return err
	}
	defer removeScratch()
	m.scratch, m.machineFaults = scratch, map[string]string{}
	if toPlay := m.undone(); m.Jobs > 1 && len(toPlay) > 1 {
		if err := m.playEach(ctx, toPlay, m.Jobs); err != nil {
			return err
		}
	}
	return m.playEach(ctx, m.undone(), 1)
}

func (m *marking) undone() []*row {
	return slices.DeleteFunc(slices.Clone(m.rows), func(r *row) bool { return r.done })
}

func (m *marking) playEach(ctx context.Context, rows []*row, atOnce int) error {
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(atOnce)
	var mu sync.Mutex
	done := len(m.rows) - len(rows)
	m.Progress(done, len(m.rows))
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

// playOne leaves the row undone if it must be played again alone. It returns an error only if our own folders fail.
func (m *marking) playOne(ctx context.Context, r *row, isAlone bool) (err error) {
	work := m.workToPlay(r)
	if work == nil {
		m.takeWithoutSource(r)
		return nil
	}
	job := m.Job
	job.Marking.Points, job.Marking.Worth = nil, 0 // every check is played, so that a change of points needs no new games
	job.Scratch, err = os.MkdirTemp(m.scratch, "")
	if err != nil {
		return err
	}
	defer RemoveScratch(job.Scratch)
	unpacked, unplanned := job.Prepare(work, m.Planner)
	r.Likeness = build.Likeness(job.filesFolder(), unpacked.Files)
	r.GameKey, r.ResultKey = m.gameKey(), ""
	if unplanned != nil {
		if isAlone {
			m.take(r, Result{NoScoreReason: unplanned.Error()})
		}
		return nil
	}
	r.ResultKey = m.resultKey(r.Digest, append(job.Others, job.Recipe)...)
	if m.reuse(r) {
		return nil
	}
	result := job.inWorker(ctx, m.Binary)
	if result.mayBeFromLoad() && !isAlone {
		return nil
	}
	result = m.withoutUnfairBlame(ctx, job, result, r.Skipped)
	if ctx.Err() != nil {
		return nil //nolint:nilerr // the caller knows that it was stopped
	}
	m.take(r, result)
	return nil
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
	r.reused, r.done = true, true
	r.result = Result{NoScoreReason: "it must be marked again, and the folder has no copy of it; give its file once more"}
	if saved := r.Played; saved.NoScoreReason != "" ||
		saved.Report != nil && r.GameKey == m.gameKey() && saved.Report.Covers(m.rubric) {
		m.take(r, saved)
	}
}

// reuse takes the last run's result, if nothing has changed that could affect it. So a program that was not followed cannot get a
// score by luck. Work that could not be tried is tried again, since the reason may be gone, unless the teacher has scored it.
func (m *marking) reuse(r *row) bool {
	saved, isSaved := m.finished[r.ResultKey]
	if r.earlier.ResultKey == r.ResultKey {
		saved, isSaved = r.earlier.Played, true
	}
	_, isScoredByHand := r.instead()
	isWhole := saved.Report == nil || saved.Report.Covers(m.rubric)
	r.reused = isSaved && isWhole && (saved.NoScoreReason == "" || isScoredByHand)
	if r.reused {
		m.take(r, saved)
	}
	return r.reused
}

// withoutUnfairBlame withholds a score that may be due to files that we left out, or to this machine.
func (m *marking) withoutUnfairBlame(ctx context.Context, job Job, result Result, skipped []string) Result {
	result.Remarks = skipped
	if result.Unbuilt && len(skipped) > 0 {
		result.NoScoreReason = "it does not compile, but " + strings.Join(skipped, "; ")
	}
	if result.NeverStarted() {
		if fault := m.machineFault(ctx, job); fault != "" {
			return Result{NoScoreReason: fault}
		}
	}
	return result
}

// machineFault tries each language's sample once in a run. It is called only while nothing else is played.
func (m *marking) machineFault(ctx context.Context, job Job) string {
	name := job.Recipe.Sample.Name
	if _, tried := m.machineFaults[name]; !tried {
		m.machineFaults[name] = job.MachineFault(m.Planner, func(sample Job) Result { return sample.inWorker(ctx, m.Binary) })
	}
	return m.machineFaults[name]
}

// take gives a result the assignment's points.
func (m *marking) take(r *row, result Result) {
	r.Played = result
	if result.Report != nil {
		result.Report = result.Report.Weighed(m.rubric)
		result.NoScoreReason = result.whyNoScore()
	}
	r.done, r.result = true, result
}

// resultKey changes with the work, and with anything else that could change a verdict.
func (m *marking) resultKey(digest string, recipes ...build.Recipe) string {
	settings := fmt.Appendf(nil, "%s %s %q %q %v %v %s %v",
		digest, m.gameKey(), m.Planner.Build, m.Planner.Run, m.Job.Timeout, m.Job.Sandbox, m.Version, process.HasFaketime())
	for _, recipe := range recipes {
		settings = fmt.Appendf(settings, " %q", recipe.Tools.Identity)
	}
	return fingerprint("result", settings)
}

// gameKey changes with the assignment, but not with its points.
func (m *marking) gameKey() string {
	job := m.Job
	described := fmt.Appendf(nil, "%q %q %v", assignment.Write(job.Assignment), job.Marking.Spacing, job.Marking.ExtraLines)
	return fingerprint("game", described)
}
