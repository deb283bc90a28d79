package check

import (
	"errors"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
)

// A trial is the games that one check needs. Every game is judged for every check, so some need none.
type trial struct {
	name rubric.Name
	play func(*series) error
	// isSpecial is set if its games have something that ordinary ones lack, such as negative numbers or a second round.
	isSpecial bool
	// isBasis is set if other trials build on this one, so that it is played even for no points.
	isBasis bool
	// needsLoss has it played at the first level at which a round can be lost.
	needsLoss bool
}

// trialsFor lists them in the order of play.
func trialsFor(a *game.Assignment) []trial {
	if a.ComputerGuesses {
		return guesserTrials()
	}
	return keeperTrials()
}

// keeperTrials are for a program that keeps the secret.
func keeperTrials() []trial {
	return []trial{
		{name: rubric.Runs, play: playOrdinaryGames, isBasis: true},
		{name: rubric.SecretVaries, play: playUntilSecretChanges, isBasis: true},
		{name: rubric.Tries, play: playToTheLimit, isBasis: true, needsLoss: true},
		{name: rubric.PlayAgain, play: playSeveralRounds, isSpecial: true, isBasis: true},
		{name: rubric.Menus, play: playMenus, isSpecial: true, isBasis: true},
		{name: rubric.Replies, play: playBackAndForth},
		{name: rubric.BothEnds, play: playAwayFromOne},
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
		{name: rubric.Replies, play: playEveryWrongNumber},
	}
}

// guesserTrials are for a program that does the guessing.
func guesserTrials() []trial {
	return []trial{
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
}

// trials leaves out the games of a check with no points, unless others build on them.
func (s *session) trials() []trial {
	return slices.DeleteFunc(trialsFor(s.a), func(t trial) bool {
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

// isSpecial reports whether a check has a trial of special games.
func isSpecial(a *game.Assignment, name rubric.Name) bool {
	return slices.ContainsFunc(trialsFor(a), func(t trial) bool { return t.name == name && t.isSpecial })
}

// playTrials stops as soon as the program is known to be unfinished, or not followed.
func (s *session) playTrials() error {
	if s.habits.StopsAtFirstGuess {
		return s.playSingleGuesses()
	}
	if err := s.findLaterSpellings(); err != nil {
		return err
	}
	trials := s.trials()
	for i := 0; i < len(trials) && !s.isOver() && !s.isNeverWon; i++ {
		if s.Progress != nil {
			s.Progress(i+1, len(trials), trials[i].name)
		}
		stopped, err := s.playTrial(trials[i])
		if err != nil {
			return err
		}
		if stopped != nil && i == 0 {
			s.weighFirstStop(stopped.record)
		}
		s.doubtIf(s.ambiguous(), unknownResponse)
	}
	if len(s.overall) == 0 { // where it gave up, the verdict rests on no reply
		s.doubtIf(s.unexplained(), unknownResponse)
	}
	if s.isNeverWon && s.doubt == nil {
		return s.playUnfinished(s.neverWins())
	}
	return nil
}

// playTrial returns the game that stopped it, if one did, and an error only if the program could not be run.
func (s *session) playTrial(t trial) (*stop, error) {
	level := s.a
	if levels := s.a.EachLevel(); t.needsLoss {
		level = levels[max(0, slices.IndexFunc(levels, rubric.CanBeLost))]
	}
	err := t.play(s.newSeries(t, level))
	if stopped, isStop := errors.AsType[stop](err); isStop {
		stopped.isStop = true
		return &stopped, nil
	}
	if errors.Is(err, errOutOfTime) {
		s.doubt = &doubt{reason: outOfTime}
		return nil, nil
	}
	return nil, err
}
