package autoplay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// Habits are ways in which a program differs from the assignment, and that a player goes along with.
type Habits struct {
	// ExtraQuestions has the answer to each prompt that the assignment does not have, by its Exchange.Prompt.
	ExtraQuestions map[string]string
	// Spellings are typed in place of the assignment's own answers.
	Spellings map[Answer]string

	Hints             Hints
	SecretMayMove     bool // so that a guess which was wrong once can be right later
	StopsAtFirstGuess bool

	sides       map[normalized]Side // of its usual responses to a wrong guess
	firstPrompt normalized          // at which it takes a round's first guess
}

// Hints says what a program's replies to wrong guesses are good for.
type Hints int

// The kinds of hints.
const (
	TrueHints    Hints = iota
	SwappedHints       // the assignment's "too low" is printed for too high, and the other way round
	UselessHints       // the secret must be found by counting through the range
)

// An Answer is a word that the assignment takes at one of its questions.
type Answer struct {
	Question game.Line
	Word     string
}

// Afresh returns a player of the same program that goes along with its habits, and has learned nothing else of it.
func (p *Player) Afresh(a *game.Assignment, habits Habits) *Player {
	fresh := New(a, p.machine, p.patience)
	fresh.habits, fresh.pauses = habits, p.pauses
	w := fresh.wording
	w.swapped = habits.Hints == SwappedHints
	if habits.firstPrompt != "" {
		w.guessPrompts[habits.firstPrompt] = true
	}
	for words, side := range habits.sides {
		if habits.StopsAtFirstGuess || a.Tries == 1 {
			w.sides[words] = side // these responses end the round, so they have no prompt to learn
		} else {
			w.noteWrong(words, side)
		}
	}
	return fresh
}

// Counts reports whether the player must try numbers one by one, for want of hints.
func (p *Player) Counts() bool {
	return !p.assignment.GivesDirection() || p.habits.Hints == UselessHints
}

// mostProbes is how many games a survey plays with a program whose hints stay unclear.
const mostProbes = 40

// Habits plays on until it knows how the program's hints read, and returns the player's habits with that added.
func (s *Survey) Habits() (Habits, error) {
	const probesPerSecret = 8
	habits := s.player.habits
	if s.player.assignment.ComputerGuesses || s.settings.Range.Width() == 0 {
		return habits, nil
	}
	for len(s.probes) < mostProbes && !s.isSettled() {
		if s.isHung() || s.stops() >= probesPerSecret {
			return habits, nil // ordinary play will show what is wrong
		}
		if len(s.probes)%probesPerSecret == 0 {
			s.player.AwaitNewSecret()
		}
		if err := s.probe(); err != nil {
			return habits, err
		}
	}
	habits.StopsAtFirstGuess = s.settings.Tries != 1 && !s.anyLoops()
	habits.sides = map[normalized]Side{}
	if s.Fits() {
		habits.firstPrompt = s.probes[0].start.normalized.lastLine()
	}
	switch low, high := s.count().usualKinds(); {
	case !s.player.assignment.GivesDirection():
		s.teach(habits.sides, low, Missed)
	case low == high && s.settings.Tries != 1:
		habits.Hints = UselessHints
		s.teach(habits.sides, low, Missed)
	default:
		if low.side == Above || high.side == Below {
			habits.Hints = SwappedHints
		}
		s.teach(habits.sides, low, Below)
		s.teach(habits.sides, high, Above)
	}
	return habits, nil
}

// OtherHint is for a program that gives both ends of the range the same hint. If a number far outside gets another, the secret
// may only lie outside the range. It returns that game and that response, or nil.
func (s *Survey) OtherHint() (*Game, *Exchange, error) {
	usual, _ := s.count().usualKinds()
	span := s.settings.Range
	far := 100 * int64(min(span.Width(), 1_000_000)+1)
	for _, number := range []int64{span.Max + far, span.Min - far} {
		p, err := s.typeNumbers(number)
		if err != nil {
			return nil, nil, err
		}
		for _, r := range p.replies {
			if r.isAnswer() && r.line.Role() != game.Refuses && r.kind() != usual {
				return p.game, r.Exchange, nil
			}
		}
	}
	return nil, nil, nil
}

// stops counts the games that did not get as far as a reply.
func (s *Survey) stops() (count int) {
	for _, p := range s.probes {
		if len(p.replies) == 0 || !p.replies[0].isAnswer() {
			count++
		}
	}
	return count
}

// A count has how often each kind of reply came to a wrong guess, for a low number and for a high one.
type count struct {
	low, high map[kind]int
	// hasWins is set if right guesses may be among them, since every guess ends its round.
	hasWins bool
}

func (s *Survey) count() count {
	c := count{low: map[kind]int{}, high: map[kind]int{}}
	add := func(r reply, isLow bool) {
		if isLow {
			c.low[r.kind()]++
		} else {
			c.high[r.kind()]++
		}
	}
	if slices.ContainsFunc(s.probes, (*probe).beginsWithLoss) {
		return c // the loss is in the assignment's words, so any others are the win
	}
	anyLoops := s.anyLoops()
	c.hasWins = !anyLoops
	for _, p := range s.probes {
		if len(p.replies) == 0 || !p.replies[0].isAnswer() || p.isRefused() || anyLoops && !p.loops() {
			continue
		}
		if first := p.replies[0]; first.line == "" || SideOf(first.line).IsWrong() {
			add(first, p.isLow)
		}
		if len(p.replies) == 3 && SideOf(p.replies[2].line).IsWrong() {
			add(p.replies[2], !p.isLow)
		}
	}
	return c
}

// usualKinds returns the kind of reply that low numbers get more than high ones, and the kind that high numbers get more. If no
// kinds differ like that, both results are the commonest kind.
func (c count) usualKinds() (low, high kind) {
	const leastLead = 3 // a lucky guess of the secret gives a smaller one
	kinds := slices.Concat(slices.Collect(maps.Keys(c.low)), slices.Collect(maps.Keys(c.high)))
	if len(kinds) == 0 {
		return kind{}, kind{}
	}
	lead := func(k kind) int { return c.low[k] - c.high[k] }
	byLead := func(a, b kind) int { return cmp.Compare(lead(a), lead(b)) }
	low, high = slices.MaxFunc(kinds, byLead), slices.MinFunc(kinds, byLead)
	isCommonAtBothEnds := func(k kind) bool {
		return k.side == UnknownSide && 3*min(c.low[k], c.high[k]) > max(c.low[k], c.high[k])
	}
	mayBeLuck := c.hasWins && (isCommonAtBothEnds(low) || isCommonAtBothEnds(high))
	if c.isUnanimous() || lead(low) >= leastLead && lead(high) <= -leastLead && !mayBeLuck {
		return low, high
	}
	commonest := slices.MaxFunc(kinds, func(a, b kind) int { return c.low[a] + c.high[a] - c.low[b] - c.high[b] })
	return commonest, commonest
}

func (c count) isUnanimous() bool { return len(c.low) == 1 && len(c.high) == 1 }

// isSettled reports whether there are probes enough. The assignment's own hints, the right way round, need one on each side.
// Any others need three.
func (s *Survey) isSettled() bool {
	c := s.count()
	low, high := c.usualKinds()
	loops := s.settings.Tries == 1 || s.anyLoops()
	differ := low != high || !s.player.assignment.GivesDirection()
	enough := 3
	if low.side == Below && high.side == Above || low.side == Missed {
		enough = 1
	}
	return loops && differ && c.low[low]-c.high[low] >= enough && c.high[high]-c.low[high] >= enough ||
		loops && low == high && differ && min(c.low[low], c.high[low]) >= enough
}

func (s *Survey) teach(sides map[normalized]Side, wanted kind, side Side) {
	w := s.player.wording
	for _, p := range s.probes {
		for i, r := range p.replies {
			offersAgain := w.endsIn(r.Exchange, game.AskAgain) && !w.endsIn(r.Exchange, game.AskGuess)
			goesOn := r.State == process.Waiting && p.loops() && i+1 != s.settings.Tries && !offersAgain
			if r.kind() == wanted && (goesOn || i == 0 && r.isAnswer() && !s.anyLoops()) {
				sides[r.normalized] = side
			}
		}
	}
}

func (s *Survey) anyLoops() bool { return slices.ContainsFunc(s.probes, (*probe).loops) }

func (g *Game) answer(question game.Line, word string) (*Exchange, error) {
	return g.Say(cmp.Or(g.player.habits.Spellings[Answer{question, word}], word))
}

// ExtraAnswers are worth trying at a question that the assignment does not have. Unless it is a menu, it may ask for anything.
func ExtraAnswers(a *game.Assignment, question *Exchange) []string {
	if offered := Numbers(question.Text); slices.Contains(offered, 1) && slices.Contains(offered, 2) {
		return []string{"1", "y"}
	}
	return []string{"y", fmt.Sprint(a.Range.Max), "1", "yes"}
}
