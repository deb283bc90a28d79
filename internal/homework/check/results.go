package check

import (
	"slices"
	"strings"
	"sync"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/usertext"
)

// A finding is what one moment of play says about one check.
type finding struct {
	check  rubric.Name
	status Status
	detail string
	// topic is set where a check lists each different fault, and is the same for repeats of one.
	topic string
}

func failure(check rubric.Name, detail string) finding {
	return finding{check: check, status: Failed, detail: detail}
}

// results gathers findings into verdicts. A failure outweighs a doubt, and a doubt a pass.
type results struct {
	mu       sync.Mutex
	verdicts map[rubric.Name]finding
	topics   map[string]bool
	warnings []string
	close    closeness

	wholeRound, unplayable, otherAssignment, tooSlow bool
}

func newResults() *results {
	return &results{verdicts: map[rubric.Name]finding{}, topics: map[string]bool{}}
}

// record takes in a game's findings, from a trial. g may be nil.
func (l *results) record(findings []finding, g *autoplay.Game, during trial) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if g != nil {
		findings = append(findings, l.close.judge(g)...)
		isWhole := func(r *autoplay.Round) bool { return r.Over() && len(r.Guesses) > 1 }
		l.wholeRound = l.wholeRound || slices.ContainsFunc(g.Rounds, isWhole)
		if g.Problem != nil && g.Problem.Kind == autoplay.OtherAssignment {
			l.unplayable, l.otherAssignment = true, true
		}
	}
	for _, f := range findings {
		if f.status == Failed && slices.Contains(during.takesBlameFor, f.check) && l.verdicts[f.check].status != Failed {
			f.check = during.name
		}
		l.add(f)
	}
}

// add keeps a check's first failure, which is usually the simplest.
func (l *results) add(f finding) {
	const mostTopics = 10
	weight := func(s Status) int { return slices.Index([]Status{Passed, Undecided, Failed}, s) }
	known := l.verdicts[f.check]
	switch {
	case weight(f.status) > weight(known.status):
		l.verdicts[f.check] = f
	case f.topic != "" && !l.topics[f.topic] && len(l.topics) < mostTopics:
		_, rest, _ := strings.Cut(f.detail, "\n")
		known.detail += "\n\n" + rest
		l.verdicts[f.check] = known
	}
	if f.topic != "" && len(l.topics) < mostTopics {
		l.topics[f.topic] = true
	}
}

func (l *results) status(name rubric.Name) Status {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.verdicts[name].status
}

// These are for between games, when nothing else uses results.

func (l *results) sawWholeRound() bool { return l.wholeRound }
func (l *results) isUnplayable() bool  { return l.unplayable }
func (l *results) giveUp()             { l.unplayable = true }
func (l *results) warn(warning string) { l.warnings = append(l.warnings, warning) }

func (l *results) runOutOfTime(name rubric.Name) {
	l.tooSlow = true
	if l.verdicts[name].status == "" {
		l.add(finding{check: name, status: Undecided, detail: tooSlow})
	}
}

func (l *results) report(config Config, knowsAnyLine bool, err error) *Report {
	r := NewReport(config.Assignment, config.Marking, config.Program)
	r.Warnings, r.OtherAssignment = append(r.Warnings, l.warnings...), l.otherAssignment
	if err != nil {
		r.Error = usertext.Escape(err.Error())
		l.add(finding{check: rubric.Runs, status: Failed, detail: "The program could not be checked: " + r.Error})
	}
	var obstacles []string
	for _, name := range []rubric.Name{rubric.Runs, rubric.Prompts, rubric.Replies} {
		if l.verdicts[name].status == Failed {
			obstacles = append(obstacles, string(name))
		}
	}
	if l.unplayable && len(obstacles) == 0 {
		obstacles = []string{"the first game's fault"}
	}
	for i := range r.Checks {
		c := &r.Checks[i]
		switch verdict := l.verdicts[c.Name]; {
		case verdict.status != "":
			c.Status, c.Detail = verdict.status, verdict.detail
		case len(obstacles) > 0:
			c.Detail = "Skipped because of: " + strings.Join(obstacles, ", ") + "."
		case l.tooSlow:
			c.Status, c.Detail = Undecided, tooSlow
		default:
			c.Status, c.Detail = Undecided, "No game gave a chance to see this."
		}
		isUnknown := l.unplayable && !l.otherAssignment && !knowsAnyLine
		if c.Status == Failed && isUnknown && slices.Contains(playing, c.Name) {
			c.Detail += "\nNo prompt or reply of this assignment was seen. If the program is for another one, see: guessh help assignment draft"
		}
	}
	r.conclude()
	return r
}
