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
	Undecided Status = "undecided" // it could not be seen, and gets its points
)

// A Check is one named verdict. Its text is already escaped.
type Check struct {
	Name     rubric.Name `json:"name"`
	Title    string      `json:"title"`
	Status   Status      `json:"status"`
	Detail   string      `json:"detail"`
	Score    float64     `json:"score"`
	MaxScore float64     `json:"max_score"`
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
	// Title is the assignment's.
	Title string `json:"title"`
	// TimedOut is set if the program was silent for too long, or too slow for all of its games.
	TimedOut bool `json:"timed_out,omitempty"`

	seconds float64
}

// newReport has every check that the assignment has, at one point each and with no verdict.
func newReport(config Config) *Report {
	a := config.Assignment
	r := &Report{Rules: a.Name, Title: cmp.Or(a.Title, a.Name), Program: usertext.Escape(config.Program), Warnings: []string{}}
	for _, item := range rubric.For(a, rubric.Marking{}) {
		r.Checks = append(r.Checks, Check{Name: item.Name, Title: item.Title})
	}
	return r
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
	r.stopAt(detail+"  "+why, advice)
	return r.Weighed(rubric.For(config.Assignment, config.Marking))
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

// Unchecked returns the report on a program that could not be tried, through no fault that is known to be its own.
// reason must be safe to show.
func Unchecked(config Config, reason string) *Report {
	r := newReport(config)
	r.Error = reason
	r.stopAt(paragraph("  ", "The program could not be checked: "+reason+"."), "")
	return r.Weighed(rubric.For(config.Assignment, config.Marking))
}

// stopAt fails the first check, which is runs, and skips the others.
func (r *Report) stopAt(detail, advice string) {
	for i := range r.Checks {
		r.Checks[i].skipAfter(rubric.Runs)
	}
	r.Checks[0] = Check{Name: r.Checks[0].Name, Title: r.Checks[0].Title, Status: Failed, Detail: detail, Advice: advice}
}

func (c *Check) skipAfter(cause rubric.Name) {
	c.Status, c.Follows = Skipped, cause
	c.Detail = "  This could not be seen, because of the fault under " + string(cause) + "."
}

// report turns the verdicts into words. err is why play was stopped, if it was.
func (h *history) report(config Config, err error) *Report {
	if err != nil {
		return Unchecked(config, usertext.Escape(err.Error()))
	}
	r, verdicts := newReport(config), h.verdicts()
	for i, c := range r.Checks {
		r.Checks[i].describe(verdicts[c.Name], config.Folder, h.ranOutOfTime)
	}
	r.TimedOut, r.OtherAssignment = h.ranOutOfTime, h.isOtherAssignment
	r.addRemarks(h.records)
	return r.Weighed(rubric.For(config.Assignment, config.Marking))
}

func (c *Check) describe(v verdict, folder string, ranOutOfTime bool) {
	const mostDrawings = 5
	c.Status, c.Follows = v.status, v.follows
	switch {
	case v.status == Skipped:
		c.skipAfter(v.follows)
	case v.status == Undecided && ranOutOfTime:
		c.Detail = paragraph("  ", "Not seen: "+v.unseen+". The time ran out before everything was tried. If the program has pauses, take them out.")
	case v.status == Undecided:
		c.Detail = paragraph("  ", strings.TrimSpace("Not seen: "+v.unseen+". "+v.hint))
	case v.status == Failed:
		c.Advice = cmp.Or(v.failures[0].advice, v.advice)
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

// Weighed returns the same verdicts under other points. The report must have every one of the items.
func (r *Report) Weighed(items []rubric.Item) *Report {
	weighed := *r
	weighed.Checks = nil
	for _, item := range items {
		c := r.Checks[r.indexOf(item.Name)]
		c.Score, c.MaxScore = 0, item.Points
		if c.Status == Passed || c.Status == Undecided {
			c.Score = item.Points
		}
		weighed.Checks = append(weighed.Checks, c)
	}
	weighed.showUnmarkedCauses(r)
	weighed.conclude()
	return &weighed
}

// Covers reports whether Weighed can be given these items. A report from an older release may lack a check.
func (r *Report) Covers(items []rubric.Item) bool {
	return !slices.ContainsFunc(items, func(item rubric.Item) bool { return r.indexOf(item.Name) < 0 })
}

func (r *Report) indexOf(name rubric.Name) int {
	return slices.IndexFunc(r.Checks, func(c Check) bool { return c.Name == name })
}

// showUnmarkedCauses is for a failed check that is left out for having no points, but that kept others from being tried. The
// first of those others takes over its failure, and the rest point at that one.
func (r *Report) showUnmarkedCauses(whole *Report) {
	shownUnder := map[rubric.Name]rubric.Name{}
	for i, c := range r.Checks {
		switch cause := whole.indexOf(c.Follows); {
		case cause < 0 || r.indexOf(c.Follows) >= 0:
		case shownUnder[c.Follows] != "":
			r.Checks[i].skipAfter(shownUnder[c.Follows])
		default:
			shownUnder[c.Follows] = c.Name
			r.Checks[i].Status, r.Checks[i].Follows = Failed, ""
			r.Checks[i].Detail, r.Checks[i].Advice = whole.Checks[cause].Detail, whole.Checks[cause].Advice
		}
	}
}

// With returns the checks that have a status.
func (r *Report) With(status Status) []Check {
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return c.Status != status })
}

func (r *Report) conclude() {
	r.Passed = r.Error == "" && len(r.With(Failed))+len(r.With(Skipped)) == 0
	r.Score, r.MaxScore, r.MendFirst = 0, 0, ""
	for _, c := range r.Checks {
		r.Score, r.MaxScore = rubric.Rounded(r.Score+c.Score), rubric.Rounded(r.MaxScore+c.MaxScore)
	}
	var advice []string
	for _, rule := range rulesFor(game.Range.Assignment()) { // their order is the same for any assignment
		i := r.indexOf(rule.name)
		if i < 0 || r.Checks[i].Advice == "" {
			continue
		}
		if rule.name == rubric.Runs || rule.name == rubric.Replies {
			r.MendFirst = r.Checks[i].Advice
			return
		}
		advice = append(advice, r.Checks[i].Advice)
	}
	if len(advice) > 0 { // once the game works, a classic slip is the quickest to mend
		r.MendFirst = slices.MinFunc(advice, func(a, b string) int { return classicRank(a) - classicRank(b) })
	}
}
