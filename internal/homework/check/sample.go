package check

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

const (
	// fewestRounds are played in a range of our choosing.
	fewestRounds = 32
	// spareTime, of the program's own, is for those rounds, and for a sample that cannot be finished in time.
	spareTime = 10 * time.Second
	// mostSleeps lets a small range be decided on the true clock.
	mostSleeps = 50
	// mostAnswers bounds the memory that a sample's records take.
	mostAnswers = 200_000
)

// A plan says which secrets to draw, and for how long.
type plan struct {
	settings   game.Settings
	parts      []part
	byComputer bool
	inOneRun   bool
	usual      int // rounds
	most       int
	time       time.Duration // of the program's own
}

// A sample draws secrets by a plan, until each part of the range has turned up or is known never to.
type sample struct {
	*series
	plan
	begun time.Duration

	mu sync.Mutex
	// tally has the session's first counted records, in the order in which judgeSamples will read them.
	tally                   *tally
	counted                 int
	answers, spoilt, sleeps int
	hasStray                bool
	err                     error
}

func (s *series) newSample() *sample {
	return &sample{series: s, tally: newTally(), counted: s.first, begun: s.player.Spent()}
}

func sampleSecrets(s *series) error { return s.sample(false) }

func sampleComputer(s *series) error {
	if s.statusOf(rubric.Menus) == Failed && !s.hasSeen(computerRound) {
		return nil // its rounds would only fail in the same way again
	}
	return s.sample(true)
}

// sample draws secrets until both ends have turned up. If the range is asked, it begins with two numbers, where they turn up
// soonest. Then it takes a few more, since a program that never picks one of two has no secret that changes.
func (s *series) sample(byComputer bool) error {
	verdicts, isSlowToChange := s.verdicts(), s.player.Seeding() == autoplay.EachSecond
	if s.keepsItsSecret || !byComputer && s.trial.name == rubric.BothEnds && verdicts[rubric.BothEnds].status == Failed {
		return nil
	}
	sizes := []int64{2, 5}
	if isSlowToChange {
		sizes = []int64{2, 3}
	}
	p := s.newSample()
	for i, size := range sizes {
		p.plan = s.planFor(size, byComputer)
		p.inOneRun = verdicts[againCheck(s.a)].status == Passed
		if i == 0 && !s.a.HasFixedRange() {
			p.most = p.usual
		}
		p.draw()
		if stopped, isStop := errors.AsType[stop](p.err); i == 0 && isStop && isOfSecret(stopped.Problem) {
			p.err, p.spoilt = nil, 0 // it may refuse both numbers
		}
	}
	s.budget += s.player.Spent() - p.begun // a sample has its own time
	return p.err
}

func (s *series) planFor(size int64, byComputer bool) plan {
	p := plan{settings: s.setUp(game.Span{Min: 1, Max: size}), byComputer: byComputer, most: math.MaxInt, time: 60 * s.Timeout}
	p.parts = partsOf(s.a, p.settings.Range)
	switch width := p.settings.Range.Width(); {
	case width >= largestSampled:
		p.parts, p.usual = partsBeyondOtherLevels(s.a, p.settings.Range), 0
	case !s.a.HasFixedRange():
		p.usual = fewestRounds
	case !byComputer:
		p.usual = roundsToMeetStray(int(width + 1))
	}
	return p
}

// roundsToMeetStray is how long a sample goes on even with both ends seen. A secret that can lie one outside the range
// escapes 7 rounds for each number once in 1,000 checks. In a wide range it matters less, and escapes 4 once in 50.
func roundsToMeetStray(numbers int) int { return max(4*numbers, min(7*numbers, 250)) }

func (p *sample) draw() {
	workers := max(1, p.Parallel)
	if p.player.Seeding() == autoplay.EachSecond {
		workers = 1
	}
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			for t := p.tallySoFar(); !p.isEnough(t); t = p.tallySoFar() {
				p.playGame(t)
			}
		})
	}
	running.Wait()
}

// tallySoFar returns a copy, to which a game can add its rounds as it goes.
func (p *sample) tallySoFar() *tally {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.session.mu.Lock()
	defer p.session.mu.Unlock()
	for g, r := range roundsOf(p.records[p.counted:]) {
		p.tally.add(g, r)
	}
	p.counted = len(p.records)
	t := *p.tally
	t.seen, t.odds = maps.Clone(t.seen), maps.Clone(t.odds)
	return &t
}

// isEnough reports whether the sample has its answer, or cannot get one.
func (p *sample) isEnough(t *tally) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	spent, unseen := p.player.Spent()-p.begun, t.unseen(p.parts)
	switch {
	case p.err != nil || p.hasStray || p.isAtLimit(t, spent):
		return true
	case len(unseen) == 0: // more rounds would only look for a secret outside the range
		return p.hasUsualRounds(t) || p.sleeps > 0 || spent > spareTime
	default:
		return slices.ContainsFunc(unseen, t.isNeverPicked) || p.cannotFinish(t, spent)
	}
}

func (p *sample) isAtLimit(t *tally, spent time.Duration) bool {
	return t.rounds >= p.most || p.sleeps >= mostSleeps || p.answers > mostAnswers || spent > p.time
}

// hasUsualRounds waits a little longer for a win with the first guess, since only a sample is likely to show one.
func (p *sample) hasUsualRounds(t *tally) bool {
	return t.rounds >= 4*p.usual || t.rounds >= p.usual && p.hasSeen(firstWin)
}

// cannotFinish reports whether it would take too long to show that a part is never picked.
func (p *sample) cannotFinish(t *tally, spent time.Duration) bool {
	toGo := t.drawsToGo(t.unseen(p.parts), p.settings.Range)
	secondsToGo := toGo * spent.Seconds() / float64(t.draws)
	isTooSlow := spent > spareTime && secondsToGo > (p.time-spent).Seconds()
	return isTooSlow || p.sleeps > 1 && toGo > mostSleeps
}

// when leaves the clock alone until the secret repeats, since Java is slow on a shifted one.
func (p *sample) when(t *tally) autoplay.When {
	switch {
	case t.repeats > 1 && p.player.Seeding() == autoplay.EachSecond:
		return autoplay.Afresh
	case t.repeats > 2 && t.rounds >= p.usual:
		return autoplay.Scattered
	default:
		return autoplay.Hurried
	}
}

func (p *sample) playGame(t *tally) {
	const longestGame = 300
	r, err := p.playAndJudge(p.when(t), true, func(g *autoplay.Game) error {
		for begun := p.player.Now(); ; {
			round, err := p.playRound(g, t)
			if err != nil || !p.inOneRun {
				return err
			}
			t.add(g, round)
			isLong := len(g.Rounds) >= longestGame || p.player.Now().Sub(begun) > spareTime
			if isLong || t.repeats > 2 && len(g.Rounds) > 1 || p.isEnough(t) {
				return nil
			}
		}
	})
	p.mu.Lock()
	defer p.mu.Unlock()
	if err != nil {
		p.err = cmp.Or(p.err, err)
		return
	}
	p.answers += len(r.Exchanges)
	if r.Slept {
		p.sleeps++
	}
	p.hasStray = p.hasStray || r.fails(rubric.BothEnds) || r.Problem != nil && r.Problem.Kind == autoplay.NoWin
	if r.Problem == nil || r.Problem.EndsRound {
		return
	}
	// A round that goes wrong is no reason to stop, unless that is all there is.
	p.spoilt++
	if p.attemptsAfter(r) == 1 || p.spoilt > 40+3*t.rounds {
		p.err = cmp.Or(p.err, error(stop{r}))
	} else if p.player.Seeding() == autoplay.EachSecond {
		p.player.AwaitNewSecret()
		p.sleeps++
	}
}

// playRound guesses the edge of each part, beginning with those that have not turned up. It finishes the round only if the
// secret is needed, or to get to the next round.
func (p *sample) playRound(g *autoplay.Game, t *tally) (*autoplay.Round, error) {
	if p.byComputer {
		return g.Watch(p.settings)
	}
	r, err := g.Round(p.settings)
	if err != nil {
		return nil, err
	}
	ends := partsOf(p.a, r.Range)
	if t.rounds%2 == 1 {
		slices.Reverse(ends)
	}
	for _, part := range append(t.unseen(p.parts), ends...) {
		if err == nil && r.Possible().Contains(part.edge) {
			err = r.Aim(part.edge)
		}
	}
	if err == nil && (p.inOneRun || r.Tries > 0 || p.player.Counts() && t.rounds < p.usual || p.needsSecret(g, t)) {
		err = r.Finish()
	}
	return r, err
}

// needsSecret reports whether only the secret itself can show that a game's draw is a new one.
func (p *sample) needsSecret(g *autoplay.Game, t *tally) bool {
	isCheapToFind := !p.player.Counts() || !p.Machine.CanShiftClock()
	return !g.Scattered && (p.player.Seeding() != autoplay.EachRun || len(t.unseen(p.parts)) > 0 && isCheapToFind)
}
