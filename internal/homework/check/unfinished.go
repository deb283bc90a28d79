package check

import (
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// This file is for programs that are not yet a game. Each gets one failure that says how far it gets,
// and that hides all the checks but the few which such a program can show on every run.

var (
	shownByAnyStart = []rubric.Name{rubric.Prompts}
	shownByOneGuess = []rubric.Name{rubric.Runs, rubric.Prompts, rubric.SecretVaries, rubric.Exit}
)

func allBut(shown []rubric.Name) []rubric.Name {
	return slices.DeleteFunc(rubric.Names(), func(name rubric.Name) bool { return slices.Contains(shown, name) })
}

// weighFirstStop is called if not even ordinary rounds get through. It ends all play, unless they break down only at their last
// try.
func (s *session) weighFirstStop(r *record) {
	switch p := r.Problem; {
	case p.Kind == autoplay.NoWin || p.Kind == autoplay.StraySecret:
		s.isNeverWon = !s.seen.has(win)
	case p.Round == nil || p.Round.Left() != 1 || p.Round.Tries == 1:
		s.giveUpAfter(r)
	}
}

func (s *session) giveUpAfter(r *record) {
	i := slices.IndexFunc(r.failures, func(f failure) bool { return f.endsGame })
	if i < 0 {
		s.doubtIf(new(replyIn(r.Game, r.Problem.Exchange)), unknownResponse)
		return
	}
	ending := r.failures[i]
	ending.hides, ending.weight = allBut(shownByAnyStart), 2
	if !s.seen.has(firstPrompt) {
		ending.hides = rubric.Names()
	}
	if ending.fault == endsAtOnce {
		ending.fault = neverPlays
	}
	s.overall = []failure{ending}
}

// playSingleGuesses is for a program whose round always ends with its first guess.
func (s *session) playSingleGuesses() error {
	stopped, err := s.playTrial(trial{name: rubric.Runs, play: func(s *series) error { return s.playToLose(s.usualSetUp()) }})
	if stopped != nil {
		s.giveUpAfter(stopped.record)
	}
	if err != nil || s.isOver() {
		return err
	}
	last := s.lastRecord()
	guess := lastGuess(last.Rounds[0])
	how := failure{fault: endsAfterOne, place: endOf(last.Game, guess.Exchange)}
	switch {
	case autoplay.SideOf(guess.Line) == autoplay.OnTarget:
		how = failure{fault: alwaysWins, place: placeOfGuess(last.Game, guess)}
	case last.Rounds[0].Won(), guess.Exchange.State == process.Waiting && !last.Shows(game.AskAgain):
		s.doubtIf(new(promptIn(last.Game, guess.Exchange)), unknownResponse) // the round may go on after that
		return nil
	}
	return s.playUnfinished(how)
}

func (s *session) neverWins() failure {
	found := failure{fault: neverWins}
	for g, r := range roundsOf(s.records) {
		found.place = placeOfGuess(g, lastGuess(r))
		found.values.Count += len(r.Guesses)
	}
	return found
}

// playUnfinished gives the program its one failure. It still tries secret-varies, which the hints of single guesses can show.
func (s *session) playUnfinished(how failure) (err error) {
	how.hides, how.weight = allBut(shownByOneGuess), 2
	s.overall = []failure{how}
	if rubric.Applies(s.a, rubric.SecretVaries) && !s.player.Counts() {
		_, err = s.playTrial(trial{name: rubric.SecretVaries, play: playUntilSecretChanges})
	}
	for _, name := range []rubric.Name{rubric.SecretVaries, rubric.Exit} {
		if s.statusOf(name) == Undecided {
			s.overall[0].hides = append(s.overall[0].hides, name)
		}
	}
	return err
}
