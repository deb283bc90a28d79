package check

import (
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/usertext"
)

// A Status is a check's verdict.
type Status string

// The verdicts.
const (
	Passed    Status = "passed"
	Failed    Status = "failed"
	Skipped   Status = "skipped"   // a fault of the program's kept it from being tried
	Undecided Status = "undecided" // it could not be seen, and gets its points
)

// A Check is one named verdict. Its detail is already escaped.
type Check struct {
	Name     rubric.Name `json:"name"`
	Title    string      `json:"title"`
	Status   Status      `json:"status"`
	Detail   string      `json:"detail"`
	Score    float64     `json:"score"`
	MaxScore float64     `json:"max_score"`
}

// A Report is the verdict on a program.
type Report struct {
	Rules    string   `json:"rules"`
	Program  string   `json:"program"`
	Passed   bool     `json:"passed"`
	Checks   []Check  `json:"checks"`
	Warnings []string `json:"warnings"`
	// Error says why the program could not be run, or the checks not finished.
	Error    string  `json:"error,omitempty"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	// OtherAssignment is set if the program seems to be for a different one.
	OtherAssignment bool `json:"other_assignment,omitempty"`
	// MendFirst is the one thing to start with, in a beginner's words.
	MendFirst string `json:"mend_first,omitempty"`
	// Rewordings and PrintsSecret are for a teacher to judge.
	Rewordings   []Rewording `json:"rewordings,omitempty"`
	PrintsSecret bool        `json:"prints_secret,omitempty"`
	// Crashed is set if any run ended badly, and DiesAtOnce if one ended before it took an answer, with LastWords on stderr.
	Crashed    bool   `json:"crashed,omitempty"`
	DiesAtOnce bool   `json:"dies_at_once,omitempty"`
	LastWords  string `json:"-"`

	seconds float64
}

// NewReport returns one in which every check is skipped.
func NewReport(a *game.Assignment, marking rubric.Marking, program string) *Report {
	r := &Report{Rules: a.Name, Program: usertext.Escape(program), Warnings: []string{}}
	for _, item := range rubric.For(a, marking) {
		r.Checks = append(r.Checks, Check{Name: item.Name, Title: item.Title, Status: Skipped, MaxScore: item.Points})
	}
	r.conclude()
	return r
}

// FailToBuild records that there was no program to play. message must be safe to show.
func (r *Report) FailToBuild(message string) {
	for i := range r.Checks {
		r.Checks[i].Detail = "Skipped because the program was not built."
	}
	r.Checks[0].Status, r.Checks[0].Detail = Failed, message
}

// Weighed returns the same verdicts under other points. The report must have every one of the items.
func (r *Report) Weighed(items []rubric.Item) *Report {
	weighed := *r
	weighed.Checks = nil
	for _, c := range r.Checks {
		if i := slices.IndexFunc(items, func(item rubric.Item) bool { return item.Name == c.Name }); i >= 0 {
			c.Score, c.MaxScore = 0, items[i].Points
			weighed.Checks = append(weighed.Checks, c)
		}
	}
	if r.MendFirst == DoesNotCompile {
		weighed.FailToBuild(r.Checks[0].Detail)
	}
	weighed.conclude()
	return &weighed
}

// With returns the checks that have a status.
func (r *Report) With(status Status) []Check {
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return c.Status != status })
}

func (r *Report) conclude() {
	r.chooseAdvice()
	r.Passed, r.Score, r.MaxScore = r.Error == "", 0, 0
	for i, c := range r.Checks {
		r.MaxScore += c.MaxScore
		if c.Status == Passed || c.Status == Undecided {
			r.Checks[i].Score = c.MaxScore
		} else {
			r.Passed = false
		}
		r.Score += r.Checks[i].Score
	}
	r.Score, r.MaxScore = rubric.Rounded(r.Score), rubric.Rounded(r.MaxScore)
}
