// Package mark builds and checks a whole class's work, takes in the teacher's own points, and writes the marks.
package mark

import (
	"context"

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

	scratch       string
	machineFaults map[string]string // by the name of the sample that was tried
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
	if err := m.playAll(ctx); err != nil {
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
