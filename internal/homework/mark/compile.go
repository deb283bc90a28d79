package mark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process"
)

// buildPatience is how many times --timeout a build may take.
const buildPatience = 12

// A compilerMessage is the error of a build that ran to its end, and refused the program.
type compilerMessage string

func (c compilerMessage) Error() string { return string(c) }

// build tries each of the recipe's ways, and returns the command that starts the program. If all fail, it returns the first
// one's error.
func (j Job) build(ctx context.Context, command process.Command) (start []string, err error) {
	var before []string
	if len(j.Recipe.Run) == 0 {
		before = executablesIn(j.Scratch)
	}
	for _, way := range j.Recipe.Ways {
		failure := j.buildOneWay(ctx, command, way)
		if !errors.As(failure, new(compilerMessage)) {
			err = failure
			break
		}
		err = cmp.Or(err, failure)
	}
	if err != nil || len(j.Recipe.Run) > 0 {
		return j.Recipe.Run, err
	}
	made := slices.DeleteFunc(executablesIn(j.Scratch), func(path string) bool { return slices.Contains(before, path) })
	if len(made) != 1 {
		return nil, fmt.Errorf("the build made %d executables; say what to start with --run", len(made))
	}
	return made, nil
}

func (j Job) buildOneWay(ctx context.Context, command process.Command, way build.Way) error {
	for _, command.Args = range way {
		output, err := runToEnd(process.New(ctx, command), buildPatience*j.Timeout)
		said := strings.TrimRight(check.WithoutFolder(output.Text+output.Stderr, j.Recipe.Dir), " \n")
		switch {
		case err != nil:
			return fmt.Errorf("the build could not be started: %w", err)
		case output.ExitedCleanly():
		case output.State == process.Exited && output.Exit.Signal == "",
			output.State == process.Flooding && len(said) > process.MaxOutput:
			return compilerMessage(cmp.Or(said, "The build "+output.Exit.String()+"."))
		case output.State == process.Exited:
			return errors.New("the build " + output.Exit.String())
		default:
			return fmt.Errorf("the build did not end within %v", buildPatience*j.Timeout)
		}
	}
	return nil
}

func runToEnd(machine process.Machine, patience time.Duration) (all process.Output, err error) {
	run, err := machine.Start(process.Clock{})
	if err != nil {
		return all, err
	}
	defer run.Stop()
	for range 1 + patience/time.Second { // make and its like seem to wait for input, a second at a time
		output, err := run.Type("", process.Wait{Patience: patience})
		all.Text += output.Text
		all.Stderr += output.Stderr
		all.State, all.Exit = output.State, output.Exit
		if err != nil || output.State != process.Waiting || !output.Assumed {
			return all, err
		}
	}
	return all, nil
}

func executablesIn(folder string) (paths []string) {
	_ = filepath.WalkDir(folder, func(path string, item fs.DirEntry, _ error) error {
		if item != nil && item.IsDir() && slices.Contains([]string{"target", "CMakeFiles"}, item.Name()) {
			return fs.SkipDir
		}
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && info.Mode()&0o100 != 0 {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
