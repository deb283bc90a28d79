package check

import (
	"cmp"
	"errors"
	"slices"

	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
	"example.com/guessh/internal/homework/process"
)

// A trial is the games that one check needs. Every game is judged for every check, so some need none.
type trial struct {
	name rubric.Name
	play func(*series) error
	// isSpecial is set if its games have something that ordinary ones do not.
	isSpecial bool
	// isBasis is set if other trials build on this one, so that it is played even for no points.
	isBasis bool
	// needsLoss has it played at the first level at which a round can be lost.
	needsLoss bool
}

// keeperTrials are for a program that keeps the secret. They are played in this order.
var keeperTrials = []trial{
	{name: rubric.Runs, play: playOrdinaryGames, isBasis: true},
	{name: rubric.SecretVaries, play: playUntilSecretChanges, isBasis: true},
	{name: rubric.Tries, play: playToTheLimit, isBasis: true, needsLoss: true},
	{name: rubric.PlayAgain, play: playSeveralRounds, isSpecial: true, isBasis: true},
	{name: rubric.Menus, play: playMenus, isSpecial: true, isBasis: true},
	{name: rubric.Replies, play: playAwayFromOne},
	{name: rubric.PlayerName, play: playFullName, isSpecial: true},
	{name: rubric.BothEnds, play: sampleSecrets},
	{name: rubric.Result, play: playLargeNumbers},
	{name: rubric.EqualEnds, play: playEqualEnds, isSpecial: true},
	{name: rubric.Zero, play: playZero, isSpecial: true},
	{name: rubric.Negative, play: playNegative, isSpecial: true},
	{name: rubric.OutsideRange, play: playOutsideRange, isSpecial: true},
	{name: rubric.BadAnswer, play: playWords, isSpecial: true},
	{name: rubric.Lost, play: playKnownLoss, needsLoss: true},
	{name: rubric.Promise, play: playPromises},
	{name: rubric.Close, play: playEdgesOfClose},
	{name: rubric.ComputerGuesses, play: sampleComputer, isSpecial: true},
	{name: rubric.BadSetting, play: playBadSettings, isSpecial: true},
	{name: rubric.Levels, play: atOtherLevels(playOrdinaryGames, playToTheLimit, sampleSecrets), isSpecial: true},
}

// guesserTrials are for a program that does the guessing.
var guesserTrials = []trial{
	{name: rubric.Runs, play: playFirstSecrets, isBasis: true},
	{name: rubric.ComputerGuesses, play: playEverySecret, isBasis: true},
	{name: rubric.Tries, play: playOutOfTries, isBasis: true, needsLoss: true},
	{name: rubric.PlayAgain, play: playSeveralSecrets, isSpecial: true, isBasis: true},
	{name: rubric.PlayerName, play: playFullName, isSpecial: true},
	{name: rubric.EqualEnds, play: playEqualEnds, isSpecial: true},
	{name: rubric.Zero, play: playZero, isSpecial: true},
	{name: rubric.Negative, play: playNegative, isSpecial: true},
	{name: rubric.BadAnswer, play: playWordsForReplies, isSpecial: true},
	{name: rubric.Promise, play: playPromises},
	{name: rubric.Contradiction, play: playContradictions, isSpecial: true},
	{name: rubric.BadSetting, play: playBadSettings, isSpecial: true},
	{name: rubric.Levels, play: atOtherLevels(playFirstSecrets, playOutOfTries, playEverySecret), isSpecial: true},
}

// trials leaves out the games of a check with no points, unless others build on them.
func (s *session) trials() []trial {
	all := keeperTrials
	if s.a.ComputerGuesses {
		all = guesserTrials
	}
	return slices.DeleteFunc(slices.Clone(all), func(t trial) bool {
		points, given := s.Marking.Points[t.name]
		return !rubric.Applies(s.a, t.name) || given && points == 0 && !t.isBasis
	})
}

// atOtherLevels plays the same games at each level but the first.
func atOtherLevels(plays ...func(*series) error) func(*series) error {
	return func(s *series) error {
		for _, level := range s.a.EachLevel()[1:] {
			for _, play := range plays {
				at := s.newSeries(s.trial, level)
				if err := play(at); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

func (s *session) playTrials() error {
	trials := s.trials()
	for i, t := range trials {
		if s.Progress != nil {
			s.Progress(i+1, len(trials), t.name)
		}
		err := s.playTrial(t)
		if err == nil && !s.player.ExpectsNoWins() && tallyReplies(s.records).isNeverWon() {
			s.player.ExpectNoWins()
			for _, earlier := range trials[:i+1] { // their games were misread, and count for nothing
				err = cmp.Or(err, s.playTrial(earlier))
			}
		}
		if err != nil || s.isUnplayable() {
			return err
		}
	}
	return nil
}

// playTrial returns an error only if the program could not be run. A game that one secret may have spoilt is played again.
func (s *session) playTrial(t trial) error {
	const attempts = 3
	level := s.a
	if levels := s.a.EachLevel(); t.needsLoss {
		level = levels[max(0, slices.IndexFunc(levels, rubric.CanBeLost))]
	}
	for attempt := 1; ; attempt++ {
		err := t.play(s.newSeries(t, level))
		problem, wasStopped := errors.AsType[*autoplay.Problem](err)
		switch {
		case errors.Is(err, errOutOfTime):
			s.ranOutOfTime = true
			return nil
		case !wasStopped:
			return err
		case attempt == attempts || !mayDependOnSecret(problem):
			return nil
		case attempt == attempts-1 && (t.name == rubric.Runs || s.seen.has(laterGuess)):
			s.player.AwaitNewSecret()
		}
	}
}

// mayDependOnSecret is true of a secret that cannot be guessed or that the computer cannot find, and of a crash in mid-round.
func mayDependOnSecret(p *autoplay.Problem) bool {
	crashed := p.Kind == autoplay.Stopped && p.Exchange.State == process.Exited
	cannotBeGuessed := p.Kind == autoplay.Contradiction || p.Kind == autoplay.Refused
	return cannotBeGuessed || p.Round != nil && (p.Round.ByComputer || crashed && p.Due.Line == "")
}

// isUnplayable is true once the first trial has ended in a fault, without one round of several guesses having been played.
func (h *history) isUnplayable() bool {
	if len(h.records) == 0 {
		return false
	}
	last := h.records[len(h.records)-1]
	if last.trial != rubric.Runs || last.Problem == nil || last.Problem.EndsRound || last.Problem.Kind == autoplay.Contradiction {
		return false
	}
	return !slices.ContainsFunc(h.records, func(r *record) bool { return r.seen.has(longRound) })
}
