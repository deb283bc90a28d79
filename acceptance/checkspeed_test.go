//go:build linux

package acceptance

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// releasedCommit is the release that the checker's speed is held against.
const releasedCommit = "c4478e8"

func releasedBinary(b *testing.B) string {
	b.Helper()
	binary := filepath.Join(os.Getenv("GUESSH_TEST_BIN"), "guessh-released")
	if _, err := os.Stat(binary); err != nil {
		const script = `git -C .. archive "$1" | tar -x -C "$2" && cd "$2" && go build -o "$3" ./cmd/guessh`
		run(b, "", "sh", "-c", script, "sh", releasedCommit, b.TempDir(), binary).Want(b, 0, "", "")
	}
	return binary
}

func timed(b *testing.B, status int, command ...string) float64 {
	b.Helper()
	begun := time.Now()
	run(b, "", command...).Want(b, status, "", "")
	return time.Since(begun).Seconds()
}

// BenchmarkCheck times one check, and the released binary's where that knows the assignment.
func BenchmarkCheck(b *testing.B) {
	needFaketime(b)
	for name, status := range map[string]int{
		"range.cpp": 0, "hints.cpp": 0, "classic.cpp": 0, "range.cpp never-max": 1,
		"fixed.cpp": 0, "fixed.cpp 1-99": 1, "fixed.py": 0,
	} {
		b.Run(name, func(b *testing.B) {
			rules, command := program(b, name)
			for b.Loop() {
				if rules == "fixed" {
					b.ReportMetric(timed(b, status, append([]string{
						"guessh", "check", fixedAssignment(), "--",
					}, command...)...), "seconds")
					continue
				}
				b.ReportMetric(timed(b, status, append([]string{"guessh", "check", rules, "--"}, command...)...), "seconds")
				b.ReportMetric(timed(b, status, append([]string{
					releasedBinary(b), "check", rules, "--",
				}, command...)...), "released-seconds")
			}
		})
	}
}
