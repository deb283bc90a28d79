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
