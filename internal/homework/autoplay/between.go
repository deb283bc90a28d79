package autoplay

import (
	"slices"

	"example.com/guessh/internal/homework/process"
)

// This file is the part of a survey that looks for a question between guesses, such as "Try again?".

// Loops reports whether the program takes a second guess. It plays a few more games if it must, since a first guess may win.
func (s *Survey) Loops() (bool, error) {
	for len(s.probes) < mostToFit && !s.anyLoops() && s.Game().Problem == nil && !s.isHung() {
		if err := s.probe(); err != nil {
			return false, err
		}
	}
	return s.anyLoops(), nil
}

// KeepsItsSecret guesses the middle of the range again and again. With a new secret each time, the hint would change at every
// other guess. With one secret it changes seldom, as when the last try has words of its own.
func (s *Survey) KeepsItsSecret() (bool, error) {
	const guesses, mostChanges = 40, 3
	middle := s.settings.Range.Min + int64(s.settings.Range.Width()/2)
	p, err := s.typeNumbers(slices.Repeat([]int64{middle}, guesses)...)
	runs := slices.CompactFunc(p.replies, func(a, b reply) bool { return a.kind() == b.kind() })
	return len(runs)-1 <= mostChanges, err
}

// QuestionAfterHint finds a response that gives a hint, and then waits at a question that the assignment does not have.
// A hint in the program's own words is known by another response that differs from it, but ends in the same question.
func (s *Survey) QuestionAfterHint() (*Game, *Exchange) {
	for _, p := range s.probes {
		if len(p.replies) == 0 {
			continue
		}
		first := p.replies[0]
		isOtherHint := func(other *probe) bool {
			if len(other.replies) == 0 {
				return false
			}
			return other.replies[0].Prompt() == first.Prompt() && !other.replies[0].ReadsLike(first.Exchange)
		}
		isExtra := first.Prompt() != p.start.Prompt() && !s.player.wording.endsInExpectedPrompt(first.normalized)
		if first.State == process.Waiting && isExtra && (p.beginsWithHint() || slices.ContainsFunc(s.probes, isOtherHint)) {
			return p.game, first.Exchange
		}
	}
	return nil, nil
}
