package homework

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/guessh/internal/assignment"
	"example.com/guessh/internal/cli"
	"example.com/guessh/internal/cli/exit"
	"example.com/guessh/internal/gradebook"
	"example.com/guessh/internal/gradebook/sheet"
	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/mark"
	"example.com/guessh/internal/homework/sandbox"
	"example.com/guessh/internal/homework/submission"
	"example.com/guessh/internal/usertext"
)

func markCommand(version string) cli.Command {
	return cli.Command{
		Name:     "mark",
		For:      cli.Marking,
		Summary:  "Mark a whole class's work, and fill in the gradebook",
		Examples: []string{"mark mine.toml submissions.zip --out marks --gradebook export.csv", "mark range work --out marks --run 'ruby *.rb'"},
		Usage:    " RULES [SUBMISSIONS] --out DIR [OPTIONS]",
		New:      func() cli.Runner { return &markOptions{version: version} },
	}
}

type markOptions struct {
	Rules       string        `arg:"" help:"A built-in game, or an assignment file"`
	Submissions string        `arg:"" optional:"" help:"A zip or a folder, as your learning system gives it, or one student's file"`
	Out         string        `required:"" placeholder:"DIR" help:"The folder for the marks and the feedback"`
	Add         bool          `help:"Leave the feedback that has gone already out of feedback.zip"`
	Remove      []string      `sep:"none" placeholder:"STUDENT" help:"Take a student out of the class, by name or id"`
	Gradebook   string        `placeholder:"FILE" help:"Your system's gradebook or worksheet, as CSV, to fill in"`
	Column      string        `placeholder:"NAME" help:"The start of that column's title, if there is a choice"`
	OutOf       float64       `placeholder:"POINTS" help:"That column's maximum, if the file does not give it"`
	Overwrite   bool          `help:"Replace marks and comments that the gradebook already has"`
	Build       string        `placeholder:"COMMAND" help:"A shell command that builds each program"`
	Start       string        `name:"run" placeholder:"COMMAND" help:"A shell command that starts each program"`
	Jobs        *int          `placeholder:"N" help:"Students at once; usually four for each processor"`
	Worth       worthOption   `embed:""`
	Timeout     timeoutOption `embed:""`
	NoSandbox   bool          `help:"Run students' code with all your own rights"`

	version string
}

func (o *markOptions) Validate() error {
	switch {
	case o.Jobs != nil && (*o.Jobs < 1 || *o.Jobs > 256):
		return errors.New("--jobs must be from 1 to 256")
	case (o.Column != "" || o.OutOf != 0 || o.Overwrite) && o.Gradebook == "":
		return errors.New("--column, --out-of and --overwrite need --gradebook")
	case !(o.OutOf >= 0 && o.OutOf <= 1e6):
		return errors.New("--out-of must be a number of points, such as 10")
	}
	return o.Timeout.check()
}

func (o *markOptions) Run(s *cli.Session) error {
	file, err := s.Assignment(o.Rules)
	if err != nil {
		return err
	}
	config, err := o.config(file)
	if err != nil {
		return exit.BadUsage.Errorf("%v", err)
	}
	defer func() { _ = config.Download.Close() }()
	ctx, stop := untilSignal()
	defer stop()
	status := statusLine(os.Stderr)
	config.Progress = func(done, all int) { status(fmt.Sprintf("Marked %d of %d", done, all)) }
	summary, err := mark.Run(ctx, config)
	status("")
	s.Console.Print(summary)
	if err != nil {
		return exit.BadUsage.Errorf("%v", err)
	} else if ctx.Err() != nil {
		return exit.Error{Outcome: exit.Interrupt}
	}
	return nil
}

func (o *markOptions) config(file *assignment.File) (config mark.Config, err error) {
	if err := sandbox.Available(); err != nil && !o.NoSandbox {
		return config, fmt.Errorf("students' code cannot be confined here: %w; to run it with all your own rights, add --no-sandbox", err)
	}
	own := slices.DeleteFunc([]string{o.Out, o.Gradebook, file.Path}, func(path string) bool { return path == "" })
	config = mark.Config{
		Job: mark.Job{
			Assignment: file.Assignment, Marking: file.Marking, Timeout: o.Timeout.Timeout, Parallel: 1,
			Sandbox: !o.NoSandbox, Private: teachersPaths(append(slices.Clip(own), cmp.Or(o.Submissions, o.Out))...),
		},
		// More than the processors, since some programs only sleep.
		Jobs:    *cmp.Or(o.Jobs, new(min(4*runtime.NumCPU(), 32))),
		Planner: &build.Planner{Build: o.Build, Run: o.Start}, Out: o.Out, Version: o.version,
		ByHand: file.ByHand, Add: o.Add, Remove: o.Remove,
		BookPath: o.Gradebook, Column: o.Column, OutOf: o.OutOf, Overwrite: o.Overwrite,
	}
	config.Job.Marking, err = o.Worth.marking(file)
	if err != nil {
		return config, err
	}
	config.Binary, err = os.Executable()
	if err != nil {
		return config, err
	}
	if info, err := os.Stat(config.Binary); err == nil { // builds from one working tree share a version
		config.Version += fmt.Sprint(" ", info.Size())
	}
	if o.Gradebook != "" {
		config.Book, err = readGradebook(o.Gradebook)
		if err != nil {
			return config, fmt.Errorf("%s: %w", o.Gradebook, err)
		}
	}
	if o.Submissions == "" {
		config.Download = &submission.Download{Closer: io.NopCloser(nil)}
		return config, nil
	}
	config.AsOne, _ = submission.OpenOne(o.Submissions, own...) // what cannot be one student's work may be a whole download
	config.Download, err = submission.Open(o.Submissions, own...)
	return config, err
}

// teachersPaths are kept from students' code even if they lie among the system's files, as /usr/src/app does.
func teachersPaths(named ...string) (paths []string) {
	home, _ := os.UserHomeDir()
	for _, path := range append(named, ".", home, os.TempDir()) {
		if whole, err := filepath.Abs(path); err == nil && strings.Count(whole, string(filepath.Separator)) > 1 {
			paths = append(paths, whole)
		}
	}
	return paths
}

func readGradebook(path string) (*gradebook.Book, error) {
	data, err := usertext.ReadFile(path, sheet.MaxSize)
	if errors.Is(err, usertext.ErrTooLarge) {
		return nil, errors.New("it is over 16 MiB; export one section at a time")
	} else if err != nil {
		return nil, err
	}
	return gradebook.Read(data)
}
