package check

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/usertext"
)

// A Status is a check's verdict.
type Status string

const (
	Passed    Status = "passed"
	Failed    Status = "failed"
	Skipped   Status = "skipped"   // a fault of the program's kept it from being seen
	Undecided Status = "undecided" // it could not be seen, and costs nothing
)

// A Check is one named verdict. Its text is already escaped.
type Check struct {
	Name   rubric.Name `json:"name"`
	Title  string      `json:"title"`
	Status Status      `json:"status"`
	Detail string      `json:"detail"`
	// MaxScore is the most that the check can cost, Cost is what it did, and Score is the rest.
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	Cost     float64 `json:"cost"`
	// IsMinor is set for a failure that costs half, and IsMoot for a skipped check that has lost its meaning.
	IsMinor bool `json:"minor,omitempty"`
	IsMoot  bool `json:"moot,omitempty"`
	// Advice says what a failure means to a beginner. It has nothing that the program printed.
	Advice string `json:"advice,omitempty"`
	// Follows names the failed check that explains this one's verdict.
	Follows rubric.Name `json:"follows,omitempty"`
}

// A Report is the verdict on a program.
type Report struct {
	Rules    string   `json:"rules"`
	Program  string   `json:"program"`
	Passed   bool     `json:"passed"`
	Checks   []Check  `json:"checks"`
	Warnings []string `json:"warnings"`
	// Error says why there is no score. Unplaced then shows the game up to a response that could not be read, if there was one.
	Error    string  `json:"error,omitempty"`
	Cause    Cause   `json:"no_score,omitempty"`
	Unplaced string  `json:"unplaced,omitempty"`
	Score    float64 `json:"score"` // it means nothing if there is an Error
	MaxScore float64 `json:"max_score"`
	// OtherAssignment is set if the program seems to be for a different one.
	OtherAssignment bool `json:"other_assignment,omitempty"`
	// MendFirst is the one thing to start with, in a beginner's words.
	MendFirst string `json:"mend_first,omitempty"`
	// Rewordings are for a teacher to read.
	Rewordings   []Rewording `json:"rewordings,omitempty"`
	PrintsSecret bool        `json:"prints_secret,omitempty"`
	ReadsGuess   bool        `json:"reads_guess,omitempty"`
	// LacksFaketime is set if the program takes its secret from a clock that could not be shifted.
	LacksFaketime bool `json:"lacks_faketime,omitempty"`
	// Crashed is set if any run ended badly, with LastWords on stderr, and DiesAtOnce if it never took an answer.
	Crashed    bool   `json:"crashed,omitempty"`
	DiesAtOnce bool   `json:"dies_at_once,omitempty"`
	LastWords  string `json:"-"`
	// MayBeFromLoad is set for a crash that a busy machine could have caused.
	MayBeFromLoad bool `json:"may_be_from_load,omitempty"`
	// Title is the assignment's.
	Title string `json:"title"`
	// TimedOut is set if the program was silent for too long, or too slow for all of its games.
	TimedOut bool `json:"timed_out,omitempty"`

	seconds float64
}

// newReport has no checks yet.
func newReport(config Config) *Report {
	a := config.Assignment
	return &Report{
		Rules: a.Name, Title: cmp.Or(a.Title, a.Name), Program: usertext.Escape(config.Program),
		Checks: []Check{}, Warnings: []string{}, MaxScore: rubric.For(a, config.Marking).Worth,
	}
}

// everyCheck lists all that the assignment has, whatever they cost, with no verdicts. The first is runs.
func everyCheck(a *game.Assignment) (checks []Check) {
	for _, item := range rubric.For(a, rubric.Marking{}).Items {
		checks = append(checks, Check{Name: item.Name, Title: item.Title})
	}
	return checks
}

var syntaxError = regexp.MustCompile(`(Syntax|Indentation|Tab)Error`)

// Unbuilt returns the report on a program that its compiler refused. message is the compiler's.
func Unbuilt(config Config, message string) *Report {
	const mostLines = 30
	lines := slices.Collect(strings.Lines(message))
	why, advice := "The program does not compile.", "Your program does not compile"
	if syntaxError.MatchString(message) {
		why, advice = "The program cannot start, because of the error above.", "Your program cannot start"
	}
	if details := errorDetails(firstError(message)); details != "" {
		advice += ": " + details
	}
	advice += ". Begin with the first message."
	var detail string
	for _, line := range lines[:min(len(lines), mostLines)] {
		detail += "  " + printable(line) + "\n"
	}
	r := newReport(config)
	r.Checks = everyCheck(config.Assignment)
	for i := range r.Checks[1:] {
		r.Checks[1+i].skipAfter(rubric.Runs)
	}
	r.Checks[0].Status, r.Checks[0].Advice = Failed, advice
	r.Checks[0].Detail = detail + "  " + why + config.compilerNote()
	return r.Weighed(rubric.For(config.Assignment, config.Marking))
}

// compilerNote is for work that does not build or start, since a newer compiler may take it.
func (c Config) compilerNote() string {
	if c.Compiler == "" {
		return ""
	}
	return "\n" + paragraph("  ", "This machine has "+c.Compiler+". If the program works on your own computer, tell your teacher.")
}

// firstError passes over a compiler's warnings.
func firstError(message string) string {
	for line := range strings.Lines(message) {
		if strings.Contains(line, ": error") || strings.Contains(line, ": fatal error") {
			return line
		}
	}
	return message
}

func (c *Check) skipAfter(cause rubric.Name) {
	c.Status, c.Follows = Skipped, cause
	c.Detail = "  This could not be seen, because of the fault under " + string(cause) + "."
}

// report turns the verdicts into words.
func (h *history) report(config Config) *Report {
	r := newReport(config)
	r.noteBreakdowns(h.records)
	if h.doubt != nil {
		return h.withhold(r, *h.doubt, config)
	}
	verdicts := h.verdicts()
	switch replies := verdicts[rubric.Replies]; { // every other verdict rests on that one
	case replies.status == Undecided && !h.a.ComputerGuesses:
		return h.withhold(r, doubt{reason: "guessh never saw " + replies.unseen}, config)
	case replies.status == Passed && h.hasOneHint:
		return h.withhold(r, doubt{reason: unknownRange}, config)
	}
	r.Checks = everyCheck(h.set)
	for i, c := range r.Checks {
		r.Checks[i].describe(verdicts[c.Name], config.Folder)
	}
	if r.DiesAtOnce && r.Crashed {
		r.Checks[0].Detail += config.compilerNote()
	}
	r.Rewordings, r.PrintsSecret = rewordings(h.records), shownSecret(h.records) != nil
	r.ReadsGuess, r.LacksFaketime = h.seen.has(firstPrompt), h.lacksFaketime
	return r.Weighed(rubric.For(h.set, config.Marking))
}

func (c *Check) describe(v verdict, folder string) {
	const mostDrawings = 5
	c.Status, c.Follows = v.status, v.follows
	switch v.status {
	case Skipped:
		c.skipAfter(v.follows)
		c.IsMoot = v.isMoot
	case Undecided:
		c.Detail = paragraph("  ", strings.TrimSpace("Not seen: "+v.unseen+". "+v.hint))
	case Failed:
		c.Advice = cmp.Or(v.failures[0].advice, v.advice)
		c.IsMinor = v.failures[0].isMinor
		shown := v.failures[:1:1]
		for _, f := range v.failures { // each wrong line takes a change of its own
			if c.Name == rubric.Text && len(shown) < mostDrawings && !slices.ContainsFunc(shown, f.isAboutSameLine) {
				shown = append(shown, f)
			}
		}
		var drawings []string
		for _, f := range shown {
			drawings = append(drawings, f.draw(folder))
		}
		c.Detail = strings.Join(drawings, "\n\n")
	}
}

func (r *Report) indexOf(name rubric.Name) int {
	return slices.IndexFunc(r.Checks, func(c Check) bool { return c.Name == name })
}

// With returns the checks that have a status.
func (r *Report) With(status Status) []Check {
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return c.Status != status })
}
