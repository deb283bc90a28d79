package check

import (
	"slices"
	"strings"

	"example.com/guessh/internal/safetext"
)

// A Status is a check's verdict.
type Status string

const (
	passed  Status = "passed"
	failed  Status = "failed"
	skipped Status = "skipped"
)

// A Check is one named verdict. Its detail is already escaped.
type Check struct {
	Name   Name   `json:"name"`
	Title  string `json:"title"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
}

// A Report is the verdict on a program.
type Report struct {
	Rules    string   `json:"rules"`
	Program  string   `json:"program"`
	Passed   bool     `json:"passed"`
	Checks   []Check  `json:"checks"`
	Warnings []string `json:"warnings"`
	// Error says why the program could not be run, or the checks not finished.
	Error string `json:"error,omitempty"`
}

func newReport(config Config) *Report {
	r := &Report{Rules: config.Rules.String(), Program: safetext.Escape(strings.Join(config.Program, " ")), Checks: checksOf(config.Rules), Warnings: []string{}}
	for i := range r.Checks {
		r.Checks[i].Status = skipped
	}
	return r
}

// pass does not undo a failure.
func (r *Report) pass(names ...Name) {
	for i, check := range r.Checks {
		if slices.Contains(names, check.Name) && check.Status == skipped {
			r.Checks[i].Status = passed
		}
	}
}

// fail keeps a check's first failure, which is usually the simplest.
func (r *Report) fail(name Name, detail string) {
	for i, check := range r.Checks {
		if check.Name == name && check.Status != failed {
			r.Checks[i].Status, r.Checks[i].Detail = failed, detail
		}
	}
}

func (r *Report) warn(warning string) {
	if !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

func (r *Report) passed(name Name) bool { return slices.Contains(r.names(passed), name) }
func (r *Report) failed(name Name) bool { return slices.Contains(r.names(failed), name) }

func (r *Report) names(status Status) (names []Name) {
	for _, check := range r.Checks {
		if check.Status == status {
			names = append(names, check.Name)
		}
	}
	return names
}

// conclude settles the verdict, and says what stood in the way of each skipped check.
func (r *Report) conclude() {
	r.Passed = len(r.names(passed)) == len(r.Checks)
	var causes []string
	for _, name := range r.names(failed) {
		causes = append(causes, string(name))
	}
	for i, check := range r.Checks {
		if check.Status == skipped {
			r.Checks[i].Detail = "Skipped because of: " + strings.Join(causes, ", ") + "."
		}
	}
}
