//go:build linux

package acceptance

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment"
)

// mixedClass is solutions to range, half in C++ and half in Python. A tenth are faulty, and a quarter of those hang.
func mixedClass(b *testing.B, size int) string {
	cpp, python := page(b, "acceptance/testdata/programs/range.cpp"), page(b, "acceptance/testdata/programs/range.py")
	files := map[string]string{}
	for i := range size {
		name, source := fmt.Sprintf("s%04d.py", i), fmt.Sprintf("# %d\n%s", i, python)
		if i%2 == 0 {
			name, source = fmt.Sprintf("s%04d.cpp", i), fmt.Sprintf("// %d\n%s", i, cpp)
		}
		if i%10 == 0 {
			fault := []string{`"never-max"`, `"count"`, `"swapped"`, `""; for (;;) sleep(9)`}[i/10%4]
			source = "#include <unistd.h>\n" + strings.Replace(source, `argc > 1 ? argv[1] : ""`, fault, 1)
		}
		files[name] = source
	}
	return folderOf(b, files)
}

type cost struct{ seconds, cpuSeconds float64 }

func measure(b *testing.B, wantStatus int, command ...string) cost {
	cmd, begun := exec.Command(command[0], command[1:]...), time.Now()
	if output, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != wantStatus {
		b.Fatalf("%v\n%s", err, output)
	}
	return cost{time.Since(begun).Seconds(), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()}
}

func markRange(submissions, out string, options ...string) []string {
	return append([]string{"guessh", "mark", "range", submissions, "--out", out}, options...)
}

// BenchmarkMark200 runs mark, mark with one job, mark again with other points, and a plain loop that builds and checks each.
func BenchmarkMark200(b *testing.B) {
	needFaketime(b)
	const loop = `for source in "$1"/*; do case $source in
		*.cpp) g++ -o "$2/guess" "$source" && "$0" check range -- "$2/guess";;
		*) "$0" check range -- "$3" "$source";;
	esac; done > /dev/null; true`
	class := mixedClass(b, 200)
	_, python := program(b, "range.py")
	for b.Loop() {
		together, alone := b.TempDir(), b.TempDir()
		ours := measure(b, 0, markRange(class, together)...)
		measure(b, 0, markRange(class, alone, "--jobs", "1")...)
		if contents(b, together, "grades.csv") != contents(b, alone, "grades.csv") {
			b.Fatalf("one job gives other verdicts:\n%v\n%v", grades(b, together), grades(b, alone))
		}
		b.ReportMetric(ours.seconds, "seconds")
		b.ReportMetric(ours.cpuSeconds, "CPU-seconds")
		again := markRange(class, together)
		again[2] = save(b, filepath.Join(b.TempDir(), "range.toml"), assignment.BuiltIn(game.Range).
			Show()+"[marking.points]\ntext = 3\n")
		b.ReportMetric(measure(b, 0, again...).seconds, "seconds-for-new-points")
		b.ReportMetric(ours.seconds/(ours.cpuSeconds/float64(runtime.NumCPU())), "time/(CPU/cores)")
		b.ReportMetric(measure(b, 0, "sh", "-c", loop, "guessh", class,
			b.TempDir(), python[0]).seconds/ours.seconds, "times-as-fast")
	}
}

// BenchmarkMarkTenfold marks 200 and 2,000 small C programs, and watches the memory of mark itself.
func BenchmarkMarkTenfold(b *testing.B) {
	for b.Loop() {
		var seconds, peak [2]float64
		for i, size := range []int{200, 2000} {
			files := map[string]string{}
			for n := range size {
				files[fmt.Sprintf("s%04d.c", n)] = fmt.Sprintf("// %d\n%s", n, solution(b, "guess.c"))
			}
			begun, marking := time.Now(), background(b, markCommand(b, folderOf(b, files), b.TempDir())...)
			for ticks := time.Tick(100 * time.Millisecond); marking.stdout.String() == ""; <-ticks {
				if status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status",
					marking.Process.Pid)); bytes.Contains(status, []byte("VmHWM")) {
					peak[i] = figure(b, string(status), "VmHWM:") / 1024
				} else {
					break
				}
			}
			marking.stdout.Want(b, fmt.Sprintf("full marks  %4d", size), 1)
			seconds[i] = time.Since(begun).Seconds()
		}
		b.ReportMetric(seconds[1]/seconds[0], "times-as-long")
		b.ReportMetric(peak[0], "MiB-for-200")
		b.ReportMetric(peak[1], "MiB-for-2000")
	}
}
