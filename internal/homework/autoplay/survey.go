package autoplay

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/homework/process"
)

// A Survey finds out how a program takes guesses, before any round is read. Each of its games
// answers the opening questions, and then types a low number or a high one, twice.
type Survey struct {
	player           *Player
	settings         game.Settings
	probes           []*probe
	takesOnlyNumbers bool // a word does not get the reply that numbers get
}

// A probe is one game of a survey.
type probe struct {
	game    *Game
	start   *Exchange // at which the first number was typed
	isLow   bool
	replies []reply
}

// A reply is the response to one of a probe's numbers.
type reply struct {
	*Exchange
	line game.Line // of the assignment, if it is one
}

// A kind is the same for replies that say the same: by the side that they name, or else by their words.
type kind struct {
	side  Side
	words normalized
}

func (r reply) kind() kind {
	if side := saidSide(r.line, r.Text); side != UnknownSide {
		return kind{side: side}
	}
	return kind{words: r.normalized}
}

func (r reply) isAnswer() bool {
	return r.State == process.Waiting || r.State == process.Exited && !r.hasCrashed()
}

// mostToFit is how many games a survey plays to find where the guessing begins.
const mostToFit = 6

// Survey plays as few games as it takes to tell whether the guessing begins where the player's assignment has it.
func (p *Player) Survey(settings game.Settings) (*Survey, error) {
	s := &Survey{player: p, settings: settings}
	if err := s.firstProbe(); err != nil {
		return nil, err
	}
	for len(s.probes) < mostToFit && s.Game().Problem == nil && !s.isHung() && !s.Fits() {
		if err := s.probe(); err != nil {
			return nil, err
		}
	}
	if s.Fits() || settings.Tries == 1 || !s.repeatsAtBothEnds() {
		return s, nil
	}
	return s, s.tryWord()
}

// firstProbe tries again if the program exits before it reads anything, since one secret may make it do that.
func (s *Survey) firstProbe() error {
	const attempts, attemptsPerSecret = 6, 2
	for attempt := 1; ; attempt++ {
		s.probes = nil
		if err := s.probe(); err != nil {
			return err
		}
		if g := s.Game(); len(g.Exchanges) > 1 || g.last().State != process.Exited || attempt == attempts {
			return nil
		}
		if attempt%attemptsPerSecret == 0 {
			s.player.AwaitNewSecret()
		}
	}
}

func (s *Survey) repeatsAtBothEnds() bool {
	repeatsAt := func(isLow bool) bool {
		return slices.ContainsFunc(s.probes, func(p *probe) bool {
			return p.isLow == isLow && p.repeats() && (p.endsAlikeTwice() || s.settings.Tries == 2)
		})
	}
	return repeatsAt(true) && repeatsAt(false)
}

// endsAlikeTwice is false if the second reply goes on to end the round.
func (p *probe) endsAlikeTwice() bool {
	first, second := p.replies[0].normalized, p.replies[1].normalized
	return len(first.lines()) == len(second.lines()) && first.lastLine().beginsLike(second.lastLine())
}

// tryWord types a word where every number got the same reply. If the word gets that reply too, it was a refusal and not a hint.
func (s *Survey) tryWord() error {
	_, err := s.player.Play(AnyTime, func(g *Game) error {
		if _, err := g.Round(s.settings); err != nil {
			return err
		}
		e, err := g.Say(usualName)
		repliesAlike := func(p *probe) bool { return p.repeats() && p.replies[0].ReadsLike(e) }
		s.takesOnlyNumbers = !slices.ContainsFunc(s.probes, repliesAlike)
		return err
	})
	return err
}

// Game is the survey's first.
func (s *Survey) Game() *Game { return s.probes[0].game }

// isHung reports whether the latest game timed out. Such a game takes too long to play again.
func (s *Survey) isHung() bool { return s.probes[len(s.probes)-1].game.last().State == process.Silent }

// probe plays one more game. The first two guess the range's ends, which can only be too low and too high. The next two guess
// their neighbours, since a program may refuse the ends, and so on by turns.
func (s *Survey) probe() error {
	low, high := s.settings.Range.Min, s.settings.Range.Max
	if len(s.probes)%4 >= 2 && s.settings.Range.Width() >= 5 {
		low, high = low+1, high-1
	}
	isLow := len(s.probes)%2 == 0
	if !isLow {
		low, high = high, low
	}
	p, err := s.typeNumbers(low, low, high)
	p.isLow = isLow
	s.probes = append(s.probes, p)
	return err
}

func (s *Survey) typeNumbers(numbers ...int64) (p *probe, err error) {
	p = &probe{}
	p.game, err = s.player.Play(AnyTime, func(g *Game) error {
		p.replies = nil
		if _, err := g.Round(s.settings); err != nil || g.a.ComputerGuesses {
			return err
		}
		p.start = g.last()
		return p.typeAll(g, numbers)
	})
	return p, err
}

func (p *probe) typeAll(g *Game, numbers []int64) error {
	for i, number := range numbers {
		if g.last().State != process.Waiting {
			break
		}
		e, err := g.Say(fmt.Sprint(number))
		if err != nil {
			return err
		}
		g.values.Guess, g.values.Secret, g.values.Count = number, number, i+1
		line, _ := g.replyIn(e)
		p.replies = append(p.replies, reply{e, line})
	}
	return nil
}

func (p *probe) beginsWithHint() bool {
	return len(p.replies) > 0 && p.replies[0].kind().side.IsWrong()
}

func (p *probe) beginsWithLoss() bool {
	return len(p.replies) > 0 && p.replies[0].line == game.SayLost
}

// isRefused is true if the program would not take the first number, which says nothing of its loop or its hints.
func (p *probe) isRefused() bool {
	return len(p.replies) > 0 && p.replies[0].line.Role() == game.Refuses
}

// repeats reports whether the same number got the same reply twice.
func (p *probe) repeats() bool {
	if len(p.replies) < 2 || !p.replies[1].isAnswer() {
		return false
	}
	first, second := p.replies[0], p.replies[1]
	areHints := first.kind().side.IsWrong() && second.kind().side.IsWrong()
	hasWordsOrGoesOn := first.normalized != "" || second.State == process.Waiting
	return areHints || first.normalized.beginsLike(second.normalized) && hasWordsOrGoesOn
}

// loops reports whether the program took a second guess.
func (p *probe) loops() bool {
	if len(p.replies) < 2 || p.isRefused() {
		return false
	}
	prompt := p.replies[0].normalized.lastLine()
	isSamePrompt := prompt != "" && prompt == p.start.normalized.lastLine()
	return p.repeats() || isSamePrompt && p.replies[1].isAnswer()
}

// misreadsSetUp reports whether an answer to an opening question was asked for again, or was treated like a guess.
func (s *Survey) misreadsSetUp() bool {
	first := s.probes[0]
	setUp := first.game.Exchanges[:slices.Index(first.game.Exchanges, first.start)+1]
	for i, e := range setUp[1:] {
		isSamePrompt := e.Prompt() == setUp[i].Prompt() && lastPrintedLine(e.Text) == lastPrintedLine(setUp[i].Text)
		if isSamePrompt && e.normalized.lastLine().isDistinctive() || s.readsLikeReply(e) {
			return true
		}
	}
	return false
}

// readsLikeReply reports whether a response has a reply to a guess, in the assignment's words or in the program's.
func (s *Survey) readsLikeReply(e *Exchange) bool {
	w, g := s.player.wording, *s.Game()
	g.values.Guess, _ = strconv.ParseInt(e.Typed, 10, 64) // a name is no guess, and then 0 does no harm
	g.values.Count = 1
	line, _ := g.replyIn(new(*e))
	if line != "" && !normalize(e.ExpectedText(w.a)).hasLines(w.expected[line], false) {
		return true
	}
	isAlike, mayBePrompt := false, true
	for _, p := range s.probes {
		for i, r := range p.replies {
			isToGuess := i == 0 || p.loops() // after a lucky win, the set-up may come again
			isAlike = isAlike || isToGuess && r.ReadsLike(e)
		}
		endsInIt := func(r reply) bool { return strings.HasSuffix(string(r.normalized), string(e.normalized)) }
		if p.loops() && !slices.ContainsFunc(p.replies[:2], endsInIt) {
			mayBePrompt = false // a prompt comes after any guess
		}
	}
	return isAlike && !mayBePrompt
}

// Fits reports whether the guessing surely begins where it should:
// every prompt is the assignment's, or numbers get replies there.
func (s *Survey) Fits() bool {
	first := s.probes[0]
	switch {
	case first.game.Problem != nil, first.start != nil && first.game.asksOutOfTurn(first.start):
		return false
	case first.start == nil || first.game.askedExactly(first.start):
		return true
	}
	isGuess := s.takesOnlyNumbers || s.repliesDiffer() || slices.ContainsFunc(s.probes, (*probe).beginsWithHint)
	return isGuess && !s.misreadsSetUp()
}

// EndsAtFirstNumber reports whether the program always exits after one number, so that no question can be yet to come.
func (s *Survey) EndsAtFirstNumber() bool {
	return !slices.ContainsFunc(s.probes, func(p *probe) bool {
		return len(p.replies) != 1 || !p.replies[0].isAnswer() || p.game.asksOutOfTurn(p.start)
	})
}

// repliesDiffer reports whether first numbers got more than one kind of reply. A reply counts if the program then took another
// guess or, if it never does, if the round ended.
func (s *Survey) repliesDiffer() bool {
	kinds := map[kind]bool{}
	for _, p := range s.probes {
		endsRound := len(p.replies) == 1 || len(p.replies) > 1 && p.replies[1].ExitedCleanly()
		if p.loops() || !s.anyLoops() && endsRound && p.replies[0].isAnswer() {
			kinds[p.replies[0].kind()] = true
		}
	}
	return len(kinds) > 1 && s.player.assignment.GivesDirection()
}

// KnowsAnyLine reports whether the program has printed any of the assignment's prompts or replies.
func (s *Survey) KnowsAnyLine() bool { return s.player.wording.sawExpected.Load() }
