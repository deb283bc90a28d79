package check

import (
	"cmp"
	"slices"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// A verdict is what the games show of one check.
type verdict struct {
	rule
	status   Status
	failures []failure   // the shortest game first
	follows  rubric.Name // the check whose failure explains this verdict
	unseen   string      // the sights that an undecided check lacks
}

// ownedByAnyGame lists the checks that keep their failures, whichever game shows them.
// Some of their lines come only in special games.
var ownedByAnyGame = []rubric.Name{
	rubric.Text, rubric.PlayerName, rubric.Totals, rubric.Exit, rubric.OutsideRange, rubric.BadAnswer, rubric.BadSetting,
	rubric.PlayAgain, rubric.Menus, rubric.ComputerGuesses, rubric.ComputerReplies, rubric.Contradiction, rubric.Levels,
}

// verdicts is a pure function of the history.
func (h *history) verdicts() map[rubric.Name]verdict {
	c := h.gather()
	verdicts := map[rubric.Name]verdict{}
	rules := rulesFor(h.a)
	for _, r := range rules {
		verdicts[r.name] = c.verdictOn(r, verdicts)
	}
	return verdicts
}

// A casebook is all the findings, with each failure under the check that it belongs to.
type casebook struct {
	findings
	records []*record
	trialOf map[*autoplay.Game]*record
	// isSecretHidden is set if the replies fail in a way that leaves the secret unknown.
	isSecretHidden bool
}

func (h *history) gather() *casebook {
	c := &casebook{findings: findings{seen: evidence{}}, records: h.records, trialOf: map[*autoplay.Game]*record{}}
	for _, r := range h.records {
		c.trialOf[r.Game] = r
	}
	replies := tallyReplies(h.records)
	if replies.isNeverWon() { // games played before that was known were misread
		c.records = slices.DeleteFunc(slices.Clone(h.records), func(r *record) bool { return !r.ExpectsNoWin && r.trial != "" })
	}
	for _, r := range c.records {
		c.seen.add(r.seen)
		c.failures = append(c.failures, r.failures...)
	}
	c.failures = append(c.failures, judgeAcross(h.a, c.records, c.seen).failures...)
	slices.SortStableFunc(c.failures, func(a, b failure) int { return a.length() - b.length() })
	ofAllGames := replies.failures()
	failsAnyway := c.checksFailedAnyway(ofAllGames)
	c.isSecretHidden = failsAnyway[rubric.Replies] && slices.ContainsFunc(slices.Concat(ofAllGames, c.failures), hidesSecret)
	c.blameSpecialCases(failsAnyway)
	c.failures = slices.Concat(ofAllGames, c.failures)
	return c
}

// checksFailedAnyway has the checks that fail without the help of a special game.
func (c *casebook) checksFailedAnyway(ofAllGames []failure) map[rubric.Name]bool {
	failsAnyway := map[rubric.Name]bool{}
	for _, f := range ofAllGames {
		failsAnyway[f.check] = true
	}
	for _, f := range c.failures {
		failsAnyway[f.check] = failsAnyway[f.check] || !c.trialOf[f.game].isSpecial
	}
	return failsAnyway
}

// blameSpecialCases gives a failure that shows only in special games to the check of those games:
// a crash on negative numbers alone fails negative, not runs.
func (c *casebook) blameSpecialCases(failsAnyway map[rubric.Name]bool) {
	for i, f := range c.failures {
		if !failsAnyway[f.check] && f.follows == "" && !c.isUnfounded(f) && !slices.Contains(ownedByAnyGame, f.check) {
			c.failures[i].check, c.failures[i].advice = c.trialOf[f.game].trial, ""
		}
	}
}

func hidesSecret(f failure) bool { return f.check == rubric.Replies && f.hidesSecret }

// isUnfounded reports whether a failure rests on a secret that the replies did not truly tell.
func (c *casebook) isUnfounded(f failure) bool { return f.needsSecret && c.isSecretHidden }

func (c *casebook) verdictOn(r rule, earlier map[rubric.Name]verdict) verdict {
	v := verdict{rule: r, unseen: c.seen.lacks(r.needs)}
	own := slices.DeleteFunc(slices.Clone(c.failures), func(f failure) bool { return f.check != r.name })
	v.failures = slices.DeleteFunc(slices.Clone(own), c.isUnfounded)
	switch {
	case slices.ContainsFunc(v.failures, func(f failure) bool { return f.follows == "" }):
		v.status = Failed
		v.failures = slices.DeleteFunc(v.failures, func(f failure) bool { return f.follows != "" })
	case len(v.failures) > 0:
		v.status, v.follows = Failed, v.failures[0].follows
	case len(own) > 0:
		v.status, v.follows = Skipped, rubric.Replies
	case v.unseen == "":
		v.status = Passed
	default:
		v.status, v.follows = Skipped, c.obstacleTo(r, earlier)
		if v.follows == "" {
			v.status = Undecided
		}
	}
	return v
}

// obstacleTo names the check whose failure kept another's sights from being seen, if there is one.
func (c *casebook) obstacleTo(r rule, earlier map[rubric.Name]verdict) rubric.Name {
	for _, name := range r.after {
		if cause := earlier[name].follows; cause != "" || c.fails(name) {
			return cmp.Or(cause, name)
		}
	}
	trial := r.name
	if !slices.ContainsFunc(c.records, func(record *record) bool { return record.trial == trial }) {
		trial = rubric.Runs // it has no games of its own, or play never got that far
	}
	for _, f := range c.failures {
		hidesLine := (f.endsGame || f.isGap) && f.hasValueFor(r.name)
		if f.fault == neverWins || f.fault == neverSays || hidesLine || f.endsGame && c.trialOf[f.game].trial == trial {
			return cmp.Or(f.follows, f.check)
		}
	}
	return ""
}
