package check

import (
	"math"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
)

// A rule says what one check must see in order to pass.
type rule struct {
	name rubric.Name
	// advice says what a failure means to a beginner, unless the fault has its own words.
	advice string
	needs  []sight
	// after lists the checks whose failure can keep those sights from being seen.
	after []rubric.Name
	// hint is for a check that stays undecided.
	hint string
}

// only returns the sights if the assignment can show them.
func only(canShow bool, sights ...sight) []sight {
	if !canShow {
		return nil
	}
	return sights
}

func all(sights ...sight) []sight { return sights }

// rulesFor has a rule for every check, with the one to mend first at the top.
func rulesFor(a *game.Assignment) []rule {
	asksRange, asksAgain := !a.HasFixedRange(), a.Has(game.AskAgain)
	varies := []rubric.Name{rubric.SecretVaries}
	freshRound := append(only(rubric.Applies(a, rubric.SecretVaries), nextSecretNew), secondRound)
	return []rule{
		{name: rubric.Runs, needs: all(wholeRound), advice: "Your program crashes, hangs or stops before the game is over."},
		{name: rubric.Replies, needs: replySights(a), advice: "Your game's hints are not always true of its secret."},
		{
			name: rubric.Prompts, needs: all(laterGuess),
			advice: "Your program does not ask the assignment's questions, each before it reads the answer.",
		},
		{
			name: rubric.SecretVaries, needs: all(newSecret), advice: "Your secret is the same every time the program runs.",
			hint: "In C++, default_random_engine hardly changes when it is seeded with the time. mt19937 does.",
		},
		{
			name: rubric.ComputerGuesses, needs: searchSights(a), after: []rubric.Name{rubric.Menus},
			advice: "Your computer does not always find the secret by halving.",
		},
		{
			name: rubric.ComputerReplies, needs: all(computerRound), after: []rubric.Name{rubric.Menus, rubric.ComputerGuesses},
			advice: "The hints that your computer gets are not always true.",
		},
		{
			name: rubric.Tries, needs: limitSights(a), after: []rubric.Name{rubric.Replies},
			advice: "Your game does not give exactly the right number of tries.",
		},
		{name: rubric.PlayAgain, needs: freshRound, after: varies, advice: "Playing again does not start a fresh round."},
		{name: rubric.Menus, needs: freshRound, after: varies, advice: "Your menus do not do what they offer."},
		{
			name: rubric.Levels, needs: levelSights(a), after: []rubric.Name{rubric.SecretVaries, rubric.Tries},
			advice: "One of your levels has the wrong range or the wrong number of tries.",
		},
		{name: rubric.Contradiction, needs: all(liesNoticed), advice: "Your program does not notice when the answers fit no number."},
		{name: rubric.BadSetting, needs: all(badSetting), advice: "Your game accepts a setting that makes no sense, or goes wrong with one that does."},
		{
			name: rubric.Result, needs: append(only(allowsSeveralGuesses(a), laterWin), valueSights[rubric.Result]),
			advice: "A number in your winning line is wrong.",
		},
		{
			name: rubric.Totals, needs: append(only(asksAgain, secondRound), valueSights[rubric.Totals]),
			after: []rubric.Name{rubric.PlayAgain, rubric.Menus}, advice: "A total of your rounds is wrong.",
		},
		{
			name: rubric.Lost, needs: all(lossTold), after: []rubric.Name{rubric.Tries},
			advice: "Your game does not say the right thing when a round is lost.",
		},
		{
			name: rubric.BothEnds, needs: all(smallestSecret, largestSecret), after: varies,
			advice: "One end of the range is never your secret.",
			hint:   "An end turns up only in many rounds, and there was no time for enough different secrets.",
		},
		{
			name: rubric.OutsideRange, needs: all(guessBelow, guessAbove, guessAtMin, guessAtMax),
			advice: "Your game does the wrong thing with a guess at or beyond an end of the range.",
		},
		{
			name:   rubric.BadAnswer,
			needs:  slices.Concat(only(a.Has(game.BadAnswer), wordRefused), only(a.Has(game.AskLevel), levelRefused)),
			advice: "Your game goes wrong when it gets an answer that it does not know.",
		},
		{
			name: rubric.EqualEnds, needs: all(oneNumberWin),
			advice: "Your game goes wrong when the smallest and largest numbers are equal.",
		},
		{name: rubric.Zero, needs: all(zeroSecret, zeroGuess), advice: "Your game goes wrong with the number 0."},
		{name: rubric.Negative, needs: all(allNegative, acrossZero), advice: "Your game goes wrong with negative numbers."},
		{name: rubric.Close, needs: closeSights(a), advice: `Your game says "close" at the wrong distance.`},
		{
			name: rubric.Promise, needs: append(only(asksRange, rangeOfSize(16), rangeOfSize(17)), valueSights[rubric.Promise]),
			advice: "Your game promises the wrong number of guesses.",
		},
		{name: rubric.Numbers, needs: all(valueSights[rubric.Numbers]), advice: "A number that your game prints is wrong."},
		{
			name: rubric.PlayerName, needs: all(valueSights[rubric.PlayerName]),
			advice: "Your game does not use the player's whole name.",
		},
		{name: rubric.Exit, needs: all(cleanEnd), advice: "Your program does not end cleanly when the game is over."},
		{name: rubric.Text, needs: all(wholeRound), advice: "Your game's words are not exactly the assignment's."},
	}
}

func allowsSeveralGuesses(a *game.Assignment) bool { return a.Tries != 1 || a.Has(game.AskTries) }

func limitSights(a *game.Assignment) []sight {
	return append(only(allowsSeveralGuesses(a), earlyWin), lossAtLimit, lastTryWin)
}

func searchSights(a *game.Assignment) []sight {
	if !a.ComputerGuesses {
		return all(computerRound)
	}
	return append(only(!a.HasFixedRange(), rangeOfSize(7), rangeOfSize(8), rangeOfSize(9)), everySecret)
}

// levelSights tell each level from the others, by its limit and by a secret that another level does not have.
func levelSights(a *game.Assignment) (sights []sight) {
	for _, at := range a.EachLevel() {
		needs := append(only(rubric.CanBeLost(at), lossAtLimit), wholeRound)
		if a.ComputerGuesses {
			needs = append(needs, everySecret)
		} else {
			for _, p := range partsBeyondOtherLevels(a, at.Range) {
				needs = append(needs, p.sight)
			}
		}
		for _, need := range needs {
			sights = append(sights, need.at(at.Usual().Level))
		}
	}
	return sights
}

func closeSights(a *game.Assignment) (sights []sight) {
	span := closeSetUps(a)[0].Range
	for _, offset := range offsetsAtEdgeOfClose(a, span) {
		sights = append(sights, guessOffBy(offset, edgeOfClose(a, span)))
	}
	return sights
}

func edgeOfClose(a *game.Assignment, span game.Span) int64 {
	return int64(min(a.CloseWithin(span), math.MaxInt32))
}
