// Package mark builds and checks a whole class's work, and writes the marks.
package mark

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/build"
	"example.com/guessh/internal/check"
	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/names"
	"example.com/guessh/internal/safetext"
	"example.com/guessh/internal/submission"
)

// Config says what to mark.
type Config struct {
	// Job has what is the same for every student.
	Job      Job
	Planner  *build.Planner
	Download *submission.Download
	Out      string
	Jobs     int
	Binary   string // our own
	Version  string // a mark is kept only for the version that gave it

	Book     *gradebook.Book // optional
	Column   *gradebook.Column
	Progress func(done, all int)
}

// A row is what is kept in memory of one student's result.
type row struct {
	*submission.Submission
	feedbackFile string

	done, reused bool
	doubt        string
	unbuilt      bool
	remarks      []string
	score, outOf float64
	verdicts     []verdict // in the rubric's order
}

type verdict struct {
	status check.Status
	score  float64
}

// A marking is one run of the command.
type marking struct {
	Config
	folder *folder
	rubric []check.Item
	rows   []row

	mu   sync.Mutex
	done int
	err  error
}

// Run marks everybody, or as many as it can before ctx ends, and returns a summary for the teacher.
func Run(ctx context.Context, config Config) (summary string, err error) {
	m := &marking{Config: config, rubric: check.Rubric(config.Job.Assignment, config.Job.Marking), rows: rowsFor(config.Download.Submissions)}
	if m.folder, err = openFolder(config.Out); err != nil {
		return "", err
	}
	defer m.folder.close()
	for _, name := range m.tables() {
		if err := m.folder.mayWrite(name); err != nil {
			return "", err
		}
	}
	m.markAll(ctx)
	if m.err != nil {
		return "", m.err
	}
	unmatched, err := m.writeTables()
	return m.summary() + unmatched, err
}

func rowsFor(submissions []*submission.Submission) []row {
	rows, taken := make([]row, len(submissions)), map[string]bool{}
	for i, s := range submissions {
		base := fileName(s.Name + " " + s.ID)
		name := base
		for n := 2; taken[names.Key(name)]; n++ {
			name = fmt.Sprint(base, "_", n)
		}
		rows[i], taken[names.Key(name)] = row{Submission: s, feedbackFile: path.Join("feedback", name+".txt")}, true
	}
	return rows
}

// fileName keeps only letters and digits of a student's words.
func fileName(words string) string {
	name := []rune(strings.Join(strings.FieldsFunc(words, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }), "_"))
	return cmp.Or(string(name[max(0, len(name)-56):]), "student")
}

func (m *marking) markAll(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(m.Jobs, len(m.rows)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; int(i) < len(m.rows) && ctx.Err() == nil; i = next.Add(1) - 1 {
				err := m.markOne(ctx, &m.rows[i])
				m.mu.Lock()
				if m.err = cmp.Or(m.err, err); err != nil {
					cancel()
				}
				m.done++
				m.Progress(m.done, len(m.rows))
				m.mu.Unlock()
			}
		})
	}
	workers.Wait()
}

// markOne returns an error only if our own folders fail.
func (m *marking) markOne(ctx context.Context, r *row) (err error) {
	job := m.Job
	if job.Scratch, err = os.MkdirTemp("", "guessh-mark-"); err != nil {
		return err
	}
	defer RemoveScratch(job.Scratch)
	unpacked, doubt := job.Prepare(r.Submission, m.Planner)
	key := m.resultKey(unpacked)
	var result Result
	if doubt != nil {
		result.Doubt = doubt.Error()
	} else if result, r.reused = m.folder.recall(key); !r.reused {
		if result = job.inWorker(ctx, m.Binary); ctx.Err() != nil {
			return nil //nolint:nilerr // the caller knows that it was stopped
		}
		if result.Remarks = unpacked.Skipped; result.Unbuilt && len(unpacked.Skipped) > 0 {
			result.Doubt = "it does not compile, but " + strings.Join(unpacked.Skipped, "; ")
		}
		if result.Doubt == "" { // a doubt may be gone next time
			err = m.folder.remember(key, result)
		}
	}
	r.take(result)
	return cmp.Or(err, m.writeFeedback(r, result))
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

func (r *row) take(result Result) {
	r.done, r.doubt, r.unbuilt, r.remarks = true, result.Doubt, result.Unbuilt, result.Remarks
	if r.doubt != "" {
		return
	}
	r.score, r.outOf = result.Report.Score, result.Report.MaxScore
	for _, c := range result.Report.Checks {
		r.verdicts = append(r.verdicts, verdict{c.Status, c.Score})
	}
}

func (r *row) hasScore() bool { return r.done && r.doubt == "" }

func (r *row) label() string {
	label := safetext.Escape(safetext.Cut(r.Name, 60))
	if r.ID != "" {
		label += " (" + r.ID + ")"
	}
	return label
}

func (m *marking) writeFeedback(r *row, result Result) error {
	text := fmt.Sprintf("%s\n%s\n\n", r.label(), m.Job.Assignment.Title)
	if r.doubt != "" {
		text += "This has no mark yet, because " + r.doubt + ".\n"
	} else {
		text += result.Report.Text()
	}
	for _, remark := range r.remarks {
		text += "Left out: " + remark + ".\n"
	}
	err := m.folder.write(r.feedbackFile, []byte(text))
	if errors.As(err, new(notOurs)) {
		r.remarks, err = append(r.remarks, r.feedbackFile+" was not written by guessh, or has been edited, so it is left as it is"), nil
	}
	return err
}
