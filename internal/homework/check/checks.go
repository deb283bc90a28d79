package check

import (
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
)

// A trial is the games that one check needs. Every game is judged for every check, so some need none.
type trial struct {
	name rubric.Name
	play func(*session) error
	// takesBlameFor lists the checks whose failure in these games counts as this one's, if they were fine before.
	takesBlameFor []rubric.Name
	// isBasis is set if other trials build on this one, so that it is played even for no points.
	isBasis bool
	// needsLoss has it played at the first level at which a round can be lost.
	needsLoss bool
}

var (
	playing    = []rubric.Name{rubric.Runs, rubric.Prompts}
	counting   = append(playing, rubric.Result, rubric.Numbers, rubric.Tries, rubric.ComputerGuesses)
	everything = append(slices.Clip(counting), rubric.Replies)
)

// trials are played in this order, so that an everyday fault is met before any special case can take the blame.
var trials = []trial{
	{name: rubric.Runs, play: playOrdinaryGames, isBasis: true},
	{name: rubric.SecretVaries, play: playUntilSecretChanges, isBasis: true},
	{name: rubric.Tries, play: playToTheLimit, isBasis: true, needsLoss: true},
	{name: rubric.PlayAgain, play: playSeveralRounds, takesBlameFor: counting, isBasis: true},
	{name: rubric.Menus, play: playMenus, takesBlameFor: playing, isBasis: true},
	{name: rubric.Replies, play: playAwayFromOne},
	{name: rubric.BothEnds, play: sampleSecrets},
	{name: rubric.Result, play: playLargeNumbers},
	{name: rubric.PlayerName, play: playFullName, takesBlameFor: everything},
	{name: rubric.EqualEnds, play: playEqualEnds, takesBlameFor: everything},
	{name: rubric.Zero, play: playZero, takesBlameFor: everything},
	{name: rubric.Negative, play: playNegative, takesBlameFor: everything},
	{name: rubric.OutsideRange, play: playOutsideRange, takesBlameFor: everything},
	{name: rubric.BadAnswer, play: playWords, takesBlameFor: everything},
	{name: rubric.Lost, play: playKnownLoss, needsLoss: true},
	{name: rubric.Promise, play: playPromises},
	{name: rubric.Close, play: playEdgesOfClose},
	{name: rubric.ComputerGuesses, play: sampleComputer, takesBlameFor: playing},
	{name: rubric.BadSetting, play: playBadSettings, takesBlameFor: everything},
	{name: rubric.Levels, play: playOtherLevels, takesBlameFor: append(slices.Clip(everything), rubric.BothEnds, rubric.Lost)},
}

// guesserTrials are for a program that does the guessing.
var guesserTrials = []trial{
	{name: rubric.Runs, play: playFirstSecrets, isBasis: true},
	{name: rubric.ComputerGuesses, play: playEverySecret, isBasis: true},
	{name: rubric.Tries, play: playOutOfTries, isBasis: true, needsLoss: true},
	{name: rubric.PlayAgain, play: playSeveralSecrets, takesBlameFor: counting, isBasis: true},
	{name: rubric.PlayerName, play: playFullName, takesBlameFor: everything},
	{name: rubric.EqualEnds, play: playEqualEnds, takesBlameFor: everything},
	{name: rubric.Zero, play: playZero, takesBlameFor: everything},
	{name: rubric.Negative, play: playNegative, takesBlameFor: everything},
	{name: rubric.BadAnswer, play: playWordsForReplies, takesBlameFor: everything},
	{name: rubric.Promise, play: playPromises},
	{name: rubric.Contradiction, play: playContradictions, takesBlameFor: playing},
	{name: rubric.BadSetting, play: playBadSettings, takesBlameFor: everything},
	{name: rubric.Levels, play: playOtherLevels, takesBlameFor: everything},
}

// trialsFor leaves out the games of a check with no points, unless others build on them.
func trialsFor(a *game.Assignment, marking rubric.Marking) []trial {
	all := trials
	if a.ComputerGuesses {
		all = guesserTrials
	}
	return slices.DeleteFunc(slices.Clone(all), func(t trial) bool {
		points, given := marking.Points[t.name]
		return !rubric.Applies(a, t.name) || given && points == 0 && !t.isBasis
	})
}

// playOtherLevels gives each level but the first the games that show its range and its limit.
func playOtherLevels(s *session) error {
	for _, a := range s.a.EachLevel()[1:] {
		at := *s
		at.a = a
		plays := []func(*session) error{playOrdinaryGames, playToTheLimit, sampleSecrets}
		if a.ComputerGuesses {
			plays = []func(*session) error{playFirstSecrets, playOutOfTries, playEverySecret}
		}
		if !rubric.CanBeLost(a) {
			plays = slices.Delete(plays, 1, 2)
		}
		for _, play := range plays {
			if err := play(&at); err != nil || s.results.status(rubric.Levels) == Failed {
				return err
			}
		}
	}
	return s.pass()
}
