package mark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/guessh/internal/homework/build"
	"example.com/guessh/internal/homework/check"
	"example.com/guessh/internal/homework/process"
)

// buildPatience is how many times --timeout a build may take.
const buildPatience = 12

const mostRestarts = 20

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
		// Cargo runs programs that it has just linked, and goes on from there when it is started again.
		for range mostRestarts {
			if !j.allowToRun() || err != nil || output.ExitedCleanly() {
				break
			}
			output, err = runToEnd(process.New(ctx, command), buildPatience*j.Timeout)
		}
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

// startOfProgram matches a linked program, but not an object file.
var startOfProgram = regexp.MustCompile(`(?s)^\x7fELF.{12}[\x02\x03]`)

// allowToRun does what chmod cannot in the sandbox, and reports whether it found any such file.
// Scripts count only if the recipe says what to run, since otherwise the build must make exactly one program.
func (j Job) allowToRun() (found bool) {
	if !j.Sandbox {
		return false
	}
	root, err := os.OpenRoot(j.Scratch)
	if err != nil {
		return false
	}
	defer func() { _ = root.Close() }()
	_ = fs.WalkDir(root.FS(), ".", func(name string, item fs.DirEntry, err error) error {
		if err != nil {
			return fs.SkipDir
		}
		if info, err := item.Info(); err == nil && info.Mode().IsRegular() && info.Mode()&0o100 == 0 {
			start := startOf(root, name)
			if startOfProgram.MatchString(start) || len(j.Recipe.Run) > 0 && strings.HasPrefix(start, "#!/") {
				found = root.Chmod(name, 0o700) == nil || found
			}
		}
		return nil
	})
	return found
}

func startOf(root *os.Root, name string) string {
	file, err := root.Open(name)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 18)) // what cannot be read cannot be run
	return string(start)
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
