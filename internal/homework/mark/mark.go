// Package mark builds and checks a whole class's work, takes in the teacher's own points, and writes the marks.
package mark

import (
	"cmp"
	"context"
	"fmt"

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
	Download *submission.Download // it may be empty
	Remove   []string             // students to take out of the class
	// Add leaves out of the zip the feedback that has gone already.
	Add bool
	// AsOne is the same zip or folder, taken for one student's work. It stands in for Download if it names a known student.
	AsOne   *submission.Download
	Out     string
	Jobs    int
	Binary  string // the path of guessh itself
	Version string // a mark is kept only for the version that gave it

	Book      *gradebook.Book // optional
	BookPath  string
	Column    string  // the start of its title; optional
	OutOf     float64 // the column's maximum, if the teacher gives it
	Overwrite bool
	Progress  func(done, all int)
}

// A marking is one run of the command.
type marking struct {
	Config
	folder        *folder
	record        record // of the last run
	rubric        rubric.Scheme
	filler        gradebook.Filler // empty with no Book
	rows, removed []*row
	export        string // a fingerprint of the Book, as it came

	finished map[string]Result // by a run that was stopped
	// outOfBeforeTotals is the checks' maximum in a last run by a release that had no totals. Otherwise it is 0.
	outOfBeforeTotals float64

	scratch       string
	machineFaults map[string]string // by the name of the sample that was tried
}

// Run marks everybody, and returns a summary for the teacher. If ctx ends first, no mark changes.
func Run(ctx context.Context, config Config) (summary string, err error) {
	m := &marking{Config: config, rubric: rubric.For(config.Job.Assignment, config.Job.Marking)}
	m.folder, err = openFolder(config.Out)
	if err != nil {
		return "", err
	}
	defer m.folder.close()
	if err := m.begin(); err != nil {
		return "", err
	}
	if err := m.playAll(ctx); err != nil {
		return "", err
	}
	if len(m.undone()) > 0 {
		return m.keepFinished()
	}
	return m.writeAll()
}

// begin finds out all that could keep the marks from being written, before anything is played.
func (m *marking) begin() (err error) {
	m.record, err = m.folder.readRecord()
	if err != nil {
		return err
	}
	if m.record.Version < recordVersion {
		m.upgradeRecord()
	}
	m.finished = m.folder.readFinished()
	for _, step := range []func() error{m.chooseColumn, m.chooseRows, m.mayWriteAll} {
		if err := step(); err != nil {
			return err
		}
	}
	if _, err := m.readByHand(); err != nil {
		return err
	}
	return m.takeInAll()
}

// chooseColumn takes the column that --column names, or else the last run's. Failing those, it takes the only column for marks,
// or the one with the assignment's title.
func (m *marking) chooseColumn() (err error) {
	if m.Book == nil {
		return nil
	}
	m.export = fingerprint("export", m.Book.Bytes())
	column, err := m.Book.Column(cmp.Or(m.Column, m.record.Column))
	if err != nil && m.Column == "" {
		column, err = m.Book.ColumnFor(m.Job.Assignment.Title)
	}
	if err == nil && column.Title == m.record.Column && column.Maximum == 0 {
		m.OutOf = cmp.Or(m.OutOf, m.record.OutOf)
	}
	if err == nil {
		err = column.SettleScale(m.OutOf)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", m.BookPath, err)
	}
	m.filler = gradebook.Filler{Column: column, Memory: m.folder, Overwrite: m.Overwrite}
	return nil
}

func (m *marking) mayWriteAll() error {
	files := []string{gradesFile, feedbackZip, pageFile}
	if m.Book != nil {
		files = append(files, uploadFile)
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
	var filled filling
	m.findOwners(&filled)
	if err := m.writeByHand(byHand); err != nil {
		return "", err
	}
	m.findLooks()
	if err := m.writeUpload(&filled); err != nil {
		return "", err
	}
	for _, write := range []func() error{m.writeFeedback, m.writeGrades, m.writePage} {
		if err := write(); err != nil {
			return "", err
		}
	}
	leftovers := m.leftovers(byHand, filled)
	summary = m.screen(leftovers, filled)
	return summary, m.writeRecord(fingerprint("leftovers", []byte(leftovers)))
}
