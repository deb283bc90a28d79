package check

import (
	"slices"

	"github.com/dustin/go-humanize/english"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
)

// Weighed returns the same verdicts under a scheme. r must have every check that the scheme has.
func (r *Report) Weighed(scheme rubric.Scheme) *Report {
	weighed := *r
	weighed.MaxScore = scheme.Worth
	if r.Error != "" && r.Cause != Unsure {
		return &weighed
	}
	weighed.Checks = nil
	for _, item := range scheme.Items {
		weighed.Checks = append(weighed.Checks, r.Checks[r.indexOf(item.Name)])
	}
	weighed.showUnmarkedCauses(r)
	weighed.takeOff(scheme, r.floor())
	weighed.Passed = len(weighed.With(Failed))+len(weighed.With(Skipped)) == 0
	weighed.MendFirst = weighed.dearestAdvice()
	weighed.weighDoubt()
	return &weighed
}

// Covers reports whether Weighed can be given a scheme. A report from an older release may lack a check.
func (r *Report) Covers(scheme rubric.Scheme) bool {
	lacks := func(item rubric.Item) bool { return r.indexOf(item.Name) < 0 }
	return r.Error != "" || !slices.ContainsFunc(scheme.Items, lacks)
}

// showUnmarkedCauses is for a failed check that is left out for costing nothing, but that kept others from being tried. The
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

// floor is the least that the program keeps, of 10.
func (r *Report) floor() float64 {
	game := r.indexOf(rubric.Replies)
	if game < 0 {
		game = r.indexOf(rubric.ComputerGuesses)
	}
	switch {
	case game >= 0 && r.Checks[game].Status == Passed:
		return rubric.FloorIfWon
	case r.ReadsGuess:
		return rubric.FloorIfGuessIsRead
	default:
		return 0
	}
}

// takeOff gives each check its cost, and the report its score. A floor never softens a cost that the teacher has named.
func (r *Report) takeOff(scheme rubric.Scheme, floor float64) {
	var all, named float64
	for i, item := range scheme.Items {
		c := &r.Checks[i]
		c.Cost = c.costOf(item, scheme)
		c.Score, c.MaxScore = item.Cost-c.Cost, item.Cost
		all += c.Cost
		if item.IsNamed || scheme.IsOwn {
			named += c.Cost
		}
	}
	least := min(scheme.Scaled(floor), scheme.Worth-named)
	if !r.ReadsGuess && !scheme.IsOwn && len(r.With(Passed)) == 0 { // it does nothing, however little that costs
		all = scheme.Worth
	}
	r.Score = rubric.Rounded(max(0, least, scheme.Worth-all))
}

func (c Check) costOf(item rubric.Item, scheme rubric.Scheme) float64 {
	switch {
	case c.Status == Passed || c.Status == Undecided:
		return 0
	case scheme.IsOwn:
		return item.Cost
	case c.IsMoot:
		return 0
	case c.IsMinor:
		return item.Cost / 2
	default:
		return item.Cost
	}
}

// dearestAdvice is that of the failure which costs most, together with the checks that it kept from being tried.
func (r *Report) dearestAdvice() (advice string) {
	most := -1.0
	for _, rule := range rulesFor(game.Range.Assignment()) { // their order breaks ties, and is the same for any assignment
		i := r.indexOf(rule.name)
		if i < 0 || r.Checks[i].Advice == "" {
			continue
		}
		if cost := r.Checks[i].Cost + costOfAll(r.followersOf(rule.name)); cost > most {
			most, advice = cost, r.Checks[i].Advice
		}
	}
	return advice
}

func (r *Report) followersOf(name rubric.Name) []Check {
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return c.Follows != name })
}

func costOfAll(checks []Check) (cost float64) {
	for _, c := range checks {
		cost += c.Cost
	}
	return rubric.Rounded(cost)
}

// weighDoubt gives the student the benefit of the doubt up to a tenth of the worth. Past that there is no score.
func (r *Report) weighDoubt() {
	var names []string
	var atStake float64
	for _, c := range r.With(Undecided) {
		names = append(names, string(c.Name))
		atStake += c.MaxScore
	}
	r.Cause, r.Error = "", ""
	if rubric.Rounded(atStake) > rubric.Rounded(r.MaxScore/10) {
		r.Cause, r.Passed, r.MendFirst = Unsure, false, ""
		r.Error = "guessh could not decide " + english.WordSeries(names, "and")
		if r.LacksFaketime {
			r.Error += "; installing the package libfaketime on this machine should settle that"
		}
	}
}
