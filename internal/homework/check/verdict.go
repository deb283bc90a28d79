package check

import (
	"cmp"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// Blame moves in two ways. A failure that only a special game has goes to that game's check (blameSpecialGames).
// A check that a failure kept from being tried is skipped, and points at that failure (obstacleTo).

// A verdict is what the games show of one check.
type verdict struct {
	rule
	status   Status
	failures []failure   // the one to show comes first: by weight, then by advice, then from the shortest game
	follows  rubric.Name // the failed check that a skipped one points at
	isMoot   bool        // a skipped one has lost its meaning
	unseen   string      // the sights that an undecided check lacks
}

// allFindings are those of all games, with each failure under the check that it belongs to.
type allFindings struct {
	findings
	a          *game.Assignment
	rules      []rule
	hasOneHint bool
	recordOf   map[*autoplay.Game]*record
}

// verdicts is a pure function of the history.
func (h *history) verdicts() map[rubric.Name]verdict {
	c := h.gather()
	verdicts := map[rubric.Name]verdict{}
	for _, r := range c.rules {
		verdicts[r.name] = c.verdictOn(r)
	}
	return verdicts
}

func (h *history) gather() *allFindings {
	c := &allFindings{a: h.set, rules: rulesFor(h.set), recordOf: map[*autoplay.Game]*record{}}
	for _, r := range h.records {
		c.recordOf[r.Game] = r
		c.failures = append(c.failures, r.failures...)
	}
	if shown := shownSecret(h.records); shown != nil {
		c.failures = append(slices.DeleteFunc(c.failures, failure.isShownSecret), *shown)
	}
	across := judgeAcross(h)
	c.failures = append(c.failures, across.failures...)
	slices.SortStableFunc(c.failures, func(a, b failure) int { return a.answersBefore() - b.answersBefore() })
	spoilt := c.blameSpecialGames()
	c.seen = across.seen
	for _, r := range h.records {
		if !spoilt[r.Game] {
			c.seen.add(r.seen)
		}
	}
	if len(h.overall) > 0 { // it alone says what is hidden, since an unfinished program shows its other faults by luck
		for i := range c.failures {
			c.failures[i].hides, c.failures[i].voids = nil, nil
		}
	}
	c.failures = slices.Concat(h.overall, c.failures)
	applying := everyCheck(c.a)
	for i, f := range c.failures {
		// The assignment may lack the check, as it does for a refusal that it never asked for.
		if !slices.ContainsFunc(applying, func(c Check) bool { return c.Name == f.check }) {
			c.failures[i].check = rubric.Text
		}
	}
	c.dropHiddenFailures()
	c.hasOneHint = h.hasOneHint
	c.nameClassicSlips()
	return c
}

// blameSpecialGames compares special games with ordinary ones. A crash that only negative numbers cause fails negative, not
// runs, and so does all else that goes wrong only in that game. It returns such games, whose sights do not count.
func (c *allFindings) blameSpecialGames() (spoilt map[*autoplay.Game]bool) {
	failsInControl, seenInControl := map[rubric.Name]bool{}, evidence{}
	for _, f := range c.failures {
		if !c.recordOf[f.game].trial.isSpecial {
			for _, name := range slices.Concat([]rubric.Name{f.check}, f.hides, f.voids) {
				failsInControl[name] = true
			}
		}
	}
	for _, r := range c.recordOf {
		if !r.trial.isSpecial {
			seenInControl.add(r.seen)
		}
	}
	spoilt = map[*autoplay.Game]bool{}
	for _, f := range c.failures {
		hasControl := !f.isOfAnyGame && !isSpecial(c.a, c.ruleFor(f.check).shownBy())
		spoilt[f.game] = spoilt[f.game] || hasControl && !failsInControl[f.check]
	}
	for i, f := range c.failures {
		isOfNewLine := f.check == rubric.Text && f.due.Line != "" && !seenInControl.has(printed(f.due.Line))
		if spoilt[f.game] && !failsInControl[f.check] && !isOfNewLine {
			c.failures[i] = f.movedTo(c.recordOf[f.game].trial.name)
		}
	}
	return spoilt
}

// movedTo is the failure under another check. Which symptom shows first is luck, so only a crash or the like keeps its advice.
func (f failure) movedTo(check rubric.Name) failure {
	if f.check != rubric.Runs {
		f.advice = ""
	}
	f.check, f.hides, f.voids, f.isMinor, f.endsGame = check, nil, nil, false, true
	return f
}

func (c *allFindings) ruleFor(name rubric.Name) rule {
	return c.rules[slices.IndexFunc(c.rules, func(r rule) bool { return r.name == name })]
}

// dropHiddenFailures drops the failures of each check that another failure hides, since they may be misreadings. Those of text
// stay, because wrong words are wrong in any case.
func (c *allFindings) dropHiddenFailures() {
	for _, r := range c.rules {
		if r.name != rubric.Text && slices.ContainsFunc(c.failures, func(f failure) bool { return f.hidesWhole(r.name) }) {
			c.failures = slices.DeleteFunc(c.failures, func(f failure) bool { return f.check == r.name })
		}
	}
}

func (f failure) hidesWhole(name rubric.Name) bool {
	return f.check != name && (slices.Contains(f.hides, name) || slices.Contains(f.voids, name))
}

func (c *allFindings) verdictOn(r rule) verdict {
	v := verdict{rule: r, status: Passed, unseen: c.seen.lacks(r.needs)}
	for _, f := range c.failures {
		if f.check == r.name {
			v.failures = append(v.failures, f)
		}
	}
	slices.SortStableFunc(v.failures, func(a, b failure) int {
		byClassic := classicRank(a.advice) - classicRank(b.advice)
		return cmp.Or(b.rank()-a.rank(), byClassic, cmp.Compare(b.advice, a.advice))
	})
	obstacle := c.obstacleTo(r, v.unseen != "")
	switch {
	case len(v.failures) > 0:
		v.status = Failed
	case obstacle != "":
		v.status, v.follows = Skipped, obstacle
		v.isMoot = slices.ContainsFunc(c.failures, func(f failure) bool { return slices.Contains(f.voids, r.name) })
	case v.unseen != "":
		v.status = Undecided
	}
	return v
}

// obstacleTo names the check of the failure that kept another from being tried, if there is one.
func (c *allFindings) obstacleTo(r rule, lacksSights bool) (name rubric.Name) {
	for _, f := range slices.Backward(c.failures) {
		if f.hidesWhole(r.name) {
			name = f.check
		}
	}
	for _, f := range c.failures {
		keepsLineAway := slices.ContainsFunc(f.linesLeftOut(), func(line game.Line) bool {
			return !c.seen.has(printed(line)) && c.checksLine(line, r)
		})
		if lacksSights && (keepsLineAway || f.endsGame && c.recordOf[f.game].endsTrial(r.shownBy())) {
			name = cmp.Or(name, f.check)
		}
	}
	return name
}

// checksLine reports whether a rule's check looks at something in a line.
func (c *allFindings) checksLine(line game.Line, r rule) bool {
	return hasValueFor(c.a, line, r.name) || line == game.SayLost && r.name == rubric.Lost
}

// rank is highest for the failure that should stand for its check.
func (f failure) rank() int {
	if f.isMinor {
		return -1
	}
	return f.weight
}
