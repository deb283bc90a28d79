package check_test

import (
	"strings"
	"testing"

	"example.com/guessh/internal/homework/check"
)

func TestJUnitCountsEachKindOfVerdict(t *testing.T) {
	checks := []check.Check{{Status: check.Passed}, {Status: check.Failed}, {Status: check.Skipped}, {Status: check.Undecided}}
	for reason, want := range map[string]string{
		"":             `tests="4" failures="1" errors="0" skipped="2"`,
		"no such file": `tests="1" failures="0" errors="1" skipped="0"`,
	} {
		report := check.Report{Checks: checks, Error: reason}
		if text, err := report.In("junit"); err != nil || !strings.Contains(text, want) {
			t.Errorf("with the error %q, want %s: %v\n%s", reason, want, err, text)
		}
	}
}
