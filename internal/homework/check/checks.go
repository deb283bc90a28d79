package check

import (
	"cmp"
	"math"
	"slices"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
	"example.com/guessh/internal/homework/autoplay"
)

// A rule says what one check must see in order to pass.
type rule struct {
	name rubric.Name
	// advice says what a failure means to a beginner, unless the fault has its own words.
	advice string
	needs  []sight
	// games names the trial that shows these sights, if it is another check's.
	games rubric.Name
	// hint is for a check that stays undecided.
	hint string
}

func (r rule) shownBy() rubric.Name { return cmp.Or(r.games, r.name) }

// only returns the sights if canShow is true, and otherwise none.
func only(canShow bool, sights ...sight) []sight {
	if !canShow {
		return nil
	}
	return sights
}

func all(sights ...sight) []sight { return sights }

// rulesFor has a rule for every check, in the order in which failures of equal cost should be mended.
func rulesFor(a *game.Assignment) []rule {
	asksRange, asksAgain := !a.HasFixedRange(), a.Has(game.AskAgain)
	freshRound := append(only(rubric.Applies(a, rubric.SecretVaries), nextSecretNew), secondRound)
	return []rule{
		{name: rubric.Runs, needs: all(laterGuess), advice: "Your program does not play a round to its end."},
		{
			name: rubric.Replies, games: rubric.Runs, needs: replySights(a),
			advice: "Your game's hints do not always lead to its secret.",
		},
		{
			name: rubric.Prompts, needs: all(firstPrompt), games: rubric.Runs,
			advice: "Your program does not ask the assignment's questions, each before it reads the answer.",
		},
		{name: rubric.SecretVaries, needs: all(newSecret), advice: "Your secret is the same every time the program runs."},
		{
			name: rubric.ComputerGuesses, needs: searchSights(a),
			advice: "Your computer does not always find the secret by halving.",
		},
		{
			name: rubric.ComputerReplies, needs: all(computerRound), games: rubric.Menus,
			advice: "The hints that your computer gets are not always true.",
		},
		{
			name: rubric.Tries, needs: limitSights(a),
			advice: "Your game does not give exactly the right number of tries.",
		},
		{name: rubric.PlayAgain, needs: freshRound, advice: "Playing again does not start a fresh round."},
		{name: rubric.Menus, needs: freshRound, advice: "Your menus do not do what they offer."},
		{
			name: rubric.Levels, needs: levelSights(a),
			advice: "One of your levels has the wrong range or the wrong number of tries.",
		},
		{
			name: rubric.Contradiction, needs: only(canBeContradicted(a), liesNoticed),
			advice: "Your program does not notice when the answers fit no number.",
		},
		{
			name: rubric.BadSetting, needs: all(badSetting),
			advice: "Your game accepts a setting that makes no sense, or goes wrong with one that does.",
		},
		{
			name: rubric.Result, games: rubric.Runs,
			needs:  append(only(allowsSeveralGuesses(a), laterWin), valueSightsOf(a, rubric.Result)...),
			advice: "A number in your winning line is wrong.",
		},
		{
			name: rubric.Totals, needs: append(only(asksAgain, secondRound), valueSightsOf(a, rubric.Totals)...),
			games: againCheck(a), advice: "A total of your rounds is wrong.",
		},
		{
			name: rubric.Lost, needs: all(lossTold),
			advice: "Your game does not say the right thing when a round is lost.",
		},
		{
			name: rubric.BothEnds, needs: all(smallestSecret, largestSecret),
			advice: "One end of the range is never your secret.",
			hint:   "An end turns up only in many rounds, and too few different secrets could be seen.",
		},
		{
			name: rubric.OutsideRange, needs: all(guessBelow, guessAbove, guessAtMin, guessAtMax),
			advice: "Your game does the wrong thing with a guess at or beyond an end of the range.",
		},
		{
			name:   rubric.BadAnswer,
			needs:  slices.Concat(only(a.Has(game.BadAnswer), wordRefused), only(len(a.Levels) > 0, levelRefused)),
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
			name:   rubric.Promise,
			needs:  append(only(asksRange, rangeOfSize(16), rangeOfSize(17)), valueSightsOf(a, rubric.Promise)...),
			advice: "Your game promises the wrong number of guesses.",
		},
		{
			name: rubric.Numbers, games: rubric.Runs, needs: valueSightsOf(a, rubric.Numbers),
			advice: "A number that your game prints is wrong.",
		},
		{
			name: rubric.PlayerName, needs: valueSightsOf(a, rubric.PlayerName),
			advice: "A line of your game lacks the player's whole name.",
		},
		{
			name: rubric.Exit, games: rubric.Runs, needs: all(cleanEnd),
			advice: "Your program does not end cleanly when the game is over.",
		},
		{
			name: rubric.Text, games: rubric.Runs, needs: all(wholeRound),
			advice: "Your game's words are not exactly the assignment's.",
		},
	}
}

func allowsSeveralGuesses(a *game.Assignment) bool { return a.Tries != 1 || a.Has(game.AskTries) }

// canBeContradicted is false if the tries may run out before the numbers do.
func canBeContradicted(a *game.Assignment) bool {
	setUp := autoplay.Nearest(a, rangeToContradict)
	return setUp.Tries == 0 || setUp.Tries >= setUp.Range.Halvings()
}

// valueSightsOf is empty if a check's placeholders are all in lines that can never be printed.
func valueSightsOf(a *game.Assignment, name rubric.Name) []sight {
	isInLine := func(line game.Line) bool { return canPrint(a, line) && hasValueFor(a, line, name) }
	return only(slices.ContainsFunc(game.Lines(), isInLine), valueSights[name])
}

func canPrint(a *game.Assignment, line game.Line) bool {
	switch {
	case line == game.AskGuess:
		return allowsSeveralGuesses(a) || !a.Has(game.AskFirstGuess)
	case line == game.SayCorrect:
		return allowsSeveralGuesses(a) || !a.Has(game.SayCorrectFirst)
	case autoplay.SideOf(line).IsWrong():
		return allowsSeveralGuesses(a) || !a.NoHintOnLastTry
	case line == game.Contradiction:
		return canBeContradicted(a)
	case line == game.SayLost:
		return slices.ContainsFunc(a.EachLevel(), rubric.CanBeLost)
	default:
		return true
	}
}

func hasValueFor(a *game.Assignment, line game.Line, name rubric.Name) bool {
	return slices.ContainsFunc(game.Split(a.Text[line]), func(piece game.Piece) bool {
		return piece.Placeholder != "" && piece.Words == "" && rubric.CheckFor(line, piece.Placeholder) == name
	})
}

func limitSights(a *game.Assignment) []sight {
	return append(only(allowsSeveralGuesses(a), earlyWin), lossAtLimit, lastTryWin)
}

func searchSights(a *game.Assignment) []sight {
	if !a.ComputerGuesses {
		return all(computerRound)
	}
	return append(only(!a.HasFixedRange(), rangeOfSize(7), rangeOfSize(8), rangeOfSize(9)), everySecret)
}

// levelSights show that each level is played as itself: with its own limit, and with a secret that the other levels lack.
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
