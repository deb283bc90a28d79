package check

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

const (
	// missedByChance is how often a correct program may fail to pick one end in a confirming sample.
	missedByChance = 1.5e-5
	// drawsPerNumber is how long the first sample goes on, even with both ends seen, to catch a secret just outside the range.
	drawsPerNumber = 4
	largestSampled = 1000
	// mostSleeps lets a small range be decided on the true clock.
	mostSleeps = 50
	// spareTime, of the program's own, is for draws that cannot be needed or cannot be enough.
	spareTime = 10 * time.Second
)

// A sample is many secrets, drawn to see whether each end can be one.
//
// The first is quick, and trusts each run to draw afresh. That can be wrong: Java's first nextInt(2) stays the same
// for seconds. So only a second, confirming one can fail a program, and it counts a draw only if that was made
// at a scattered time, or differs from the one before.
type sample struct {
	*session
	setUp      game.Settings
	byComputer bool
	confirming bool
	inOneRun   bool // a run can play many rounds
	needed     int
	begun      time.Duration
	seeding    autoplay.Seeding // if this changes, draws that seemed fresh may not have been

	mu             sync.Mutex
	rounds, draws  int
	strays, sleeps int
	sawMin, sawMax bool
	err            error
}

func sampleSecrets(s *session) error {
	if s.results.status(rubric.SecretVaries) != Passed && s.player.Seeding() == autoplay.EachSecond {
		s.decide(Undecided, "This cannot be seen while the secret is not seen to change.")
		return nil
	}
	return s.sample(false)
}

func sampleComputer(s *session) error {
	if s.results.status(rubric.SecretVaries) == Failed {
		return nil
	}
	return s.sample(true)
}

func (s *session) sample(byComputer bool) error {
	quick := s.newSample(2, byComputer)
	if quick.setUp.Range.Width() >= largestSampled {
		const tooWide = "The range has more than %d numbers, so its ends would take too many runs to turn up."
		quick.conclude(Undecided, fmt.Sprintf(tooWide, largestSampled))
		return nil
	}
	quick.drawUpTo(drawsPerNumber * quick.size())
	last := quick
	if quick.err == nil && !quick.sawBothEnds() && quick.draws >= quick.needed {
		last = quick.confirm()
	}
	switch {
	case last.err != nil:
		return last.err
	case quick.seeding != s.player.Seeding():
		return s.sample(byComputer)
	case last.sawBothEnds():
		last.conclude(Passed, "")
	case last.confirming && last.draws >= last.needed:
		detail := quick.missed()
		if last.setUp != quick.setUp {
			detail += " " + last.missed()
		} else {
			last.rounds += quick.rounds
			detail = last.missed()
		}
		last.conclude(Failed, detail+" A range holds largest - smallest + 1 numbers.")
	case last.sleeps > 0:
		last.conclude(Undecided, "The program picks a new secret only once a second, so too few were seen. "+
			"With libfaketime installed, most such programs can be tried.")
	default:
		last.conclude(Undecided, last.missed()+" There was no time for enough different secrets to be sure.")
	}
	return nil
}

func (s *session) newSample(numbers int64, byComputer bool) *sample {
	return &sample{
		session: s, setUp: s.setUp(game.Span{Min: 1, Max: numbers}), byComputer: byComputer,
		begun: s.player.Spent(), seeding: s.player.Seeding(),
		inOneRun: s.results.status(rubric.PlayAgain) == Passed || s.results.status(rubric.Menus) == Passed,
	}
}

// confirm needs a range in which a faulty program's secret can still change.
func (p *sample) confirm() *sample {
	second := p.newSample(5, p.byComputer)
	others := second.size()
	if p.seeding == autoplay.EachSecond { // each draw takes a second, and is one of the numbers that the last was not
		second = p.newSample(3, p.byComputer)
		others = max(2, second.size()-1)
	}
	second.confirming = true
	if second.setUp == p.setUp {
		second.sawMin, second.sawMax = p.sawMin, p.sawMax
	}
	second.drawUpTo(math.Log(missedByChance) / math.Log(1-1/others))
	return second
}

func (p *sample) missed() string {
	span, rounds := p.setUp.Range, "rounds"
	end := span.Max
	if p.sawMax {
		end = span.Min
	}
	if p.byComputer {
		rounds += " of the computer's"
	}
	return fmt.Sprintf("In %d %s with the range %d to %d, the secret was never %d.", p.rounds, rounds, span.Min, span.Max, end)
}

// conclude takes only a failure from the computer's rounds, which are sampled mainly for its guesses, or from a later level.
func (p *sample) conclude(status Status, detail string) {
	if (!p.byComputer && p.trial.name != rubric.Levels) || status == Failed {
		p.results.record([]finding{{check: rubric.BothEnds, status: status, detail: detail}}, nil, p.trial)
	}
}

func (p *sample) size() float64 { return float64(p.setUp.Range.Width()) + 1 }

func (p *sample) sawBothEnds() bool { return p.sawMin && p.sawMax }

func (p *sample) drawUpTo(draws float64) {
	p.needed = int(math.Ceil(draws))
	if p.setUp.Tries == 1 { // a round can try only one end
		p.needed *= 2
	}
	workers := p.parallel
	if p.seeding == autoplay.EachSecond {
		workers = 1
	}
	budget := p.budget
	p.budget = math.MaxInt64 // a sample has its own
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			for w := (sampler{sample: p}); !p.isEnough(); {
				w.playGame()
			}
		})
	}
	running.Wait()
	p.budget = budget + p.player.Spent() - p.begun
}

func (p *sample) isEnough() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	spent, budget := p.player.Spent()-p.begun, 60*p.timeout
	switch {
	case p.err != nil || p.draws >= p.needed || p.sleeps >= mostSleeps || p.seeding != p.player.Seeding():
		return true
	case p.sawBothEnds():
		return p.confirming || p.byComputer || p.sleeps > 0 || spent > spareTime
	case p.sleeps > 1 && p.needed-p.draws > mostSleeps:
		return true
	default:
		return spent > budget || spent > spareTime && spent/time.Duration(max(1, p.draws)) > budget/time.Duration(p.needed)
	}
}

// A sampler plays a sample's games one after another.
type sampler struct {
	*sample
	previous *autoplay.Round
	repeats  int // in a row
	played   int
}

func (w *sampler) playGame() {
	const longestGame = 300
	needsNoWait := w.seeding != autoplay.EachSecond
	when := autoplay.AnyTime
	switch {
	case needsNoWait && w.confirming:
		when = autoplay.Scattered
	case needsNoWait && w.inOneRun:
		when = autoplay.Hurried
	case w.repeats > 1:
		when = autoplay.Afresh
	}
	g, err := w.play(when, func(g *autoplay.Game) error {
		isFresh := g.Scattered || !w.confirming && (needsNoWait || w.previous == nil || when == autoplay.Afresh)
		inOneRun := w.inOneRun && (when != autoplay.Scattered || !g.Scattered)
		for begun := w.player.Now(); ; isFresh = false {
			r, err := w.playRound(g, isFresh && needsNoWait && !inOneRun)
			if err == nil || r != nil && r.Over() && r.Possible().Min <= r.Possible().Max {
				w.count(r, isFresh)
			}
			isLong := len(g.Rounds) >= longestGame || w.player.Now().Sub(begun) > spareTime
			if err != nil || !inOneRun || w.repeats > 1 || isLong || w.isEnough() {
				return err
			}
		}
	})
	w.mu.Lock()
	defer w.mu.Unlock()
	if g != nil && g.Slept {
		w.sleeps++
	}
	// A secret outside the range is a draw like any other, unless that is all there is.
	isStray := err != nil && g != nil && g.Problem.Kind == autoplay.Contradiction
	if isStray && (needsNoWait || w.inOneRun) && w.strays < 8+w.draws*3/4 {
		w.draws++
		w.strays++
		err = nil
	}
	w.err = cmp.Or(w.err, err)
}

// playRound needs only two guesses to try both ends, if the secret need not be found.
func (w *sampler) playRound(g *autoplay.Game, endsOnly bool) (*autoplay.Round, error) {
	if w.byComputer {
		return g.Watch(w.setUp)
	}
	r, err := g.Round(w.setUp)
	if err != nil {
		return nil, err
	}
	ends := []int64{r.Range.Min, r.Range.Max}
	w.played++
	if w.played%2 == 0 {
		slices.Reverse(ends)
	}
	for _, end := range ends {
		if err == nil && !r.Over() && (endsOnly || r.Tries > 0) {
			err = r.Guess(end)
		}
	}
	if err == nil && !endsOnly {
		err = r.Finish()
	}
	return r, err
}

// count takes a round as a new draw if its run was fresh, or if its secret is not the last one's.
func (w *sampler) count(r *autoplay.Round, isFresh bool) {
	isNew := isFresh || w.previous != nil && r.Differs(w.previous)
	w.previous = r
	w.repeats++
	if isNew {
		w.repeats = 0
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.rounds++
	switch {
	case r.Outcome == autoplay.EndedSomehow && w.strays > 3*w.needed:
		w.err = errOutOfTime
	case r.Outcome == autoplay.EndedSomehow:
		w.strays++
	case isNew:
		w.draws++
	}
	if secret, known := r.Secret(); known {
		w.sawMin = w.sawMin || secret == r.Range.Min
		w.sawMax = w.sawMax || secret == r.Range.Max
	} else if r.ByComputer && r.Lost() { // with too few tries, halving never reaches an end that is the secret
		w.sawMin = w.sawMin || r.Possible().Contains(r.Range.Min)
		w.sawMax = w.sawMax || r.Possible().Contains(r.Range.Max)
	}
}
