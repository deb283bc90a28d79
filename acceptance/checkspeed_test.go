//go:build linux

package acceptance

import (
	"strings"
	"testing"
)

// BenchmarkCheck times one check.
func BenchmarkCheck(b *testing.B) {
	needFaketime(b)
	for _, name := range []string{
		"range.cpp", "hints.cpp", "classic.cpp", "range.cpp never-max", "fixed.cpp", "fixed.cpp 1-99", "fixed.py",
	} {
		b.Run(name, func(b *testing.B) {
			rules, command := program(b, name)
			if rules == "fixed" {
				rules = fixedAssignment()
			}
			wantStatus := strings.Count(name, " ") // a second word is a fault
			for b.Loop() {
				spent := measure(b, wantStatus, append([]string{"guessh", "check", rules, "--"}, command...)...)
				b.ReportMetric(spent.seconds, "seconds")
				b.ReportMetric(spent.cpuSeconds, "CPU-seconds")
			}
		})
	}
}

// BenchmarkCheckFinder holds the check of a program that guesses against merely starting it 100 times.
func BenchmarkCheckFinder(b *testing.B) {
	_, command := program(b, "finder.py")
	const loop = `for i in $(seq 100); do echo yes | "$@"; done`
	for b.Loop() {
		starts := measure(b, 0, append([]string{"sh", "-c", loop, "sh"}, command...)...)
		check := measure(b, 0, append([]string{"guessh", "check", example("finder"), "--"}, command...)...)
		b.ReportMetric(check.seconds, "seconds")
		b.ReportMetric(check.seconds/starts.seconds, "times-100-starts")
	}
}
