package check

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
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
	wins     winRecord
	remarks  remarks
	// firstWords is the response of a run that ended or misbehaved before it took any answer.
	firstWords *autoplay.Exchange

	// These are set and read between games.
	wholeRound, unplayable, wasCutShort, cannotBeWon, otherAssignment, tooSlow bool
	crashed, crashedOnLoss                                                     bool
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
		l.learnFrom(g)
	}
	for _, f := range findings {
		if l.cannotBeWon && slices.Contains(needWin, f.check) {
			continue
		}
		if f.status == Failed && slices.Contains(during.takesBlameFor, f.check) && l.verdicts[f.check].status != Failed {
			f.check = during.name
		}
		l.add(f)
	}
}

func (l *results) learnFrom(g *autoplay.Game) {
	l.wins.add(g)
	l.remarks.add(g)
	isWhole := func(r *autoplay.Round) bool { return r.Over() && len(r.Guesses) > 1 }
	l.wholeRound = l.wholeRound || slices.ContainsFunc(g.Rounds, isWhole)
	last := g.Exchanges[len(g.Exchanges)-1]
	l.crashed = l.crashed || last.State == process.Exited && !last.Exit.Clean()
	switch p := g.Problem; {
	case p == nil:
	case p.Kind == autoplay.OtherAssignment:
		l.unplayable, l.otherAssignment = true, true
	case p.EndsRound:
		l.wasCutShort = true
		l.crashedOnLoss = l.crashedOnLoss || p.Kind == autoplay.Stopped && p.Round.Lost()
	case p.Kind == autoplay.Stopped && len(g.Exchanges) == 1:
		l.firstWords = last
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

func (l *results) warn(warning string) { l.warnings = append(l.warnings, warning) }

func (l *results) runOutOfTime(name rubric.Name) {
	l.tooSlow = true
	if l.verdicts[name].status == "" {
		l.add(finding{check: name, status: Undecided, detail: tooSlow})
	}
}

func (l *results) report(config Config, knowsAnyLine bool, err error) *Report {
	r := NewReport(config.Assignment, config.Marking, config.Program)
	r.Warnings = append(r.Warnings, l.warnings...)
	r.OtherAssignment, r.Crashed = l.otherAssignment, l.crashed
	r.Rewordings, r.PrintsSecret = l.remarks.rewordings, l.remarks.printsSecret()
	if err != nil {
		r.Error = usertext.Escape(err.Error())
		l.add(failure(rubric.Runs, "The program could not be checked: "+r.Error))
	}
	if l.cannotBeWon {
		r.MendFirst = cannotBeWon
	}
	if e := l.firstWords; e != nil && e.State == process.Exited {
		r.DiesAtOnce, r.LastWords = true, e.Stderr
		if e.ExitedCleanly() && strings.TrimSpace(e.Text+e.Stderr) == "" {
			r.MendFirst = printsNothing
		}
	}
	for i := range r.Checks {
		c := &r.Checks[i]
		c.Status, c.Detail = l.verdict(c.Name, err != nil)
		mayBeAnother := l.unplayable && !l.otherAssignment && !knowsAnyLine && l.firstWords == nil
		if c.Status == Failed && mayBeAnother && slices.Contains(playing, c.Name) {
			c.Detail += "\nNo prompt or reply of this assignment was seen. If the program is for another one, see: guessh help assignment draft"
		}
	}
	r.conclude()
	return r
}

// verdict gives a check that was never seen its points, unless a fault of the program's stood in the way.
func (l *results) verdict(name rubric.Name, wasStopped bool) (Status, string) {
	var obstacles []string
	for _, name := range []rubric.Name{rubric.Runs, rubric.Prompts, rubric.Replies} {
		if l.verdicts[name].status == Failed {
			obstacles = append(obstacles, string(name))
		}
	}
	known := l.verdicts[name]
	switch {
	case l.cannotEarn(name) && (known.status != Failed || l.cannotBeWon):
		return Skipped, "Skipped because it needs a round to be won."
	case known.status != "":
		return known.status, known.detail
	case l.unplayable || len(obstacles) > 0 && (l.wasCutShort || wasStopped):
		return Skipped, "Skipped because of: " + cmp.Or(strings.Join(obstacles, ", "), "the first game's fault") + "."
	case l.tooSlow:
		return Undecided, tooSlow
	default:
		return Undecided, "No game gave a chance to see this."
	}
}
