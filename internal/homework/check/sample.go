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
	// missedByChance is how often a correct program may fail to pick an end in a sample.
	missedByChance = 3e-5
	// drawsPerNumber is how long a sample goes on, even with both ends seen, to catch a secret just outside the range.
	drawsPerNumber = 4
	largestSampled = 1000
	// mostSleeps lets a range of two be decided on the true clock.
	mostSleeps = 20
	// spareTime, of the program's own, is for draws that cannot be needed or cannot be enough.
	spareTime = 10 * time.Second
)

// A sample is many secrets, drawn until each end has been one, or should have been.
type sample struct {
	*session
	setUp      game.Settings
	byComputer bool
	inOneRun   bool // a run can play many rounds
	needed     int
	begun      time.Duration
	seeding    autoplay.Seeding // if this changes, draws that seemed fresh may not have been

	mu             sync.Mutex
	draws, strays  int
	sleeps         int
	sawMin, sawMax bool
	err            error
}

func sampleSecrets(s *session) error {
	if s.results.status(rubric.SecretVaries) == Failed && s.player.Seeding() != autoplay.ShiftedClock {
		s.decide(Undecided, "This cannot be seen while the secret does not change.")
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
	p := &sample{
		session: s, setUp: s.setUp(game.Span{Min: 1, Max: 2}), byComputer: byComputer,
		begun: s.player.Spent(), seeding: s.player.Seeding(),
	}
	span := p.setUp.Range
	if span.Width() >= largestSampled {
		p.conclude(Undecided, fmt.Sprintf("The range has more than %d numbers, so its ends would take too many runs to turn up.", largestSampled))
		return nil
	}
	p.inOneRun = s.results.status(rubric.PlayAgain) == Passed || s.results.status(rubric.Menus) == Passed
	p.needed = int(math.Ceil(math.Log(missedByChance/2) / math.Log(1-1/p.size())))
	if p.setUp.Tries == 1 { // a round can try only one end
		p.needed *= 2
	}
	budget := s.budget
	s.budget = math.MaxInt64 // a sample has its own
	p.drawAll()
	s.budget = budget + s.player.Spent() - p.begun

	end, rounds := span.Max, "rounds"
	if p.sawMax {
		end = span.Min
	}
	if byComputer {
		rounds += " of the computer's"
	}
	switch {
	case p.err != nil:
		return p.err
	case p.seeding != s.player.Seeding():
		return s.sample(byComputer)
	case p.sawMin && p.sawMax:
		p.conclude(Passed, "")
	case p.draws >= p.needed:
		p.conclude(Failed, fmt.Sprintf("In %d %s with the range %d to %d, the secret was never %d. A range holds largest - smallest + 1 numbers.",
			p.draws, rounds, span.Min, span.Max, end))
	case p.sleeps > 0:
		p.conclude(
			Undecided,
			"The program picks a new secret only once a second, so too few were seen. With libfaketime installed, most such programs can be tried.",
		)
	default:
		p.conclude(
			Undecided,
			fmt.Sprintf("There was time for only %d secrets, and %d was not among them. It takes %d to be sure.", p.draws, end, p.needed),
		)
	}
	return nil
}

// conclude takes only a failure from the computer's rounds, which are sampled mainly for its guesses.
func (p *sample) conclude(status Status, detail string) {
	if !p.byComputer || status == Failed {
		p.results.record([]finding{{check: rubric.BothEnds, status: status, detail: detail}}, nil, p.trial)
	}
}

func (p *sample) size() float64 { return float64(p.setUp.Range.Width()) + 1 }

func (p *sample) drawAll() {
	workers := p.parallel
	if p.seeding == autoplay.EachSecond {
		workers = 1
	}
	var running sync.WaitGroup
	for range workers {
		running.Go(func() {
			for w := (sampler{sample: p}); !p.isEnough(); {
				w.playGame()
			}
		})
	}
	running.Wait()
}

func (p *sample) isEnough() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	spent, budget := p.player.Spent()-p.begun, 60*p.timeout
	switch {
	case p.err != nil || p.draws >= p.needed || p.sleeps >= mostSleeps || p.seeding != p.player.Seeding():
		return true
	case p.sawMin && p.sawMax:
		return p.byComputer || p.sleeps > 0 || float64(p.draws) >= drawsPerNumber*p.size() || spent > spareTime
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
	rounds   int
}

func (w *sampler) playGame() {
	const longestGame = 300
	isFresh := w.seeding != autoplay.EachSecond
	when, isNewDraw := autoplay.AnyTime, isFresh || w.previous == nil || w.repeats > 1
	if isFresh && w.inOneRun {
		when = autoplay.Hurried
	} else if w.repeats > 1 {
		when = autoplay.Afresh
	}
	g, err := w.play(when, func(g *autoplay.Game) error {
		for begun := w.player.Now(); ; {
			r, err := w.playRound(g, !w.inOneRun && isFresh)
			if err != nil {
				return err
			}
			w.count(r, len(g.Rounds) == 1 && isNewDraw)
			if !w.inOneRun || w.repeats > 1 || len(g.Rounds) >= longestGame || w.isEnough() || w.player.Now().Sub(begun) > spareTime {
				return nil
			}
		}
	})
	w.mu.Lock()
	defer w.mu.Unlock()
	if g != nil && g.Slept {
		w.sleeps++
	}
	// A secret outside the range is a draw like any other, unless that is all there is.
	if err != nil && g != nil && g.Problem.Kind == autoplay.Contradiction && (isFresh || w.inOneRun) && w.strays < 8+w.draws*3/4 {
		w.draws, w.strays, err = w.draws+1, w.strays+1, nil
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
	w.rounds++
	if w.rounds%2 == 0 {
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
	w.previous, w.repeats = r, w.repeats+1
	if isNew {
		w.repeats = 0
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if isNew && r.Outcome != autoplay.EndedSomehow {
		w.draws++
	} else if r.Outcome == autoplay.EndedSomehow && w.strays > w.needed {
		w.err = errOutOfTime
	} else if r.Outcome == autoplay.EndedSomehow {
		w.strays++
	}
	if secret, known := r.Secret(); known {
		w.sawMin, w.sawMax = w.sawMin || secret == r.Range.Min, w.sawMax || secret == r.Range.Max
	}
}
