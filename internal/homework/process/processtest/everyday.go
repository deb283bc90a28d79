package processtest

import (
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/guessh/game"
)

// everyday has ways to word each line. They share words on purpose, and many begin or end with one another.
var everyday = map[game.Line][]string{
	game.Welcome:    {"Guess!\n", "New game.\n", "Guess the number.\n", "Welcome.\nYour name, please.\n", "Play!\n"},
	game.AskName:    {"Name? ", "Your name, please.\n", "Who is guessing? "},
	game.FirstMenu:  {"Play or watch? ", "Who is to guess?\n", "Guess or watch the computer guess: "},
	game.AskLevel:   {"Level? ", "Choose: ", "Which game? "},
	game.AskMin:     {"Low number: ", "From? ", "Smallest guess: "},
	game.AskMax:     {"High number: ", "Number: ", "Largest guess: "},
	game.AskTries:   {"Guesses: ", "How many? ", "Your number of guesses: "},
	game.BadSetting: {"Invalid number.\n", "No.\n", "Try again.\n"},
	game.Start: {
		"New game.\n", "Guess my number.\n", "I have a number from {min} to {max}.\n", "Right, {name}.\n", "Right.\nGuess.\n",
	},
	game.AskFirstGuess: {"First guess: ", "Guess: ", "Your number?\n"},
	game.AskGuess:      {"Guess: ", "Your guess: ", "Number? ", "Guess {next}: ", "Try again: ", "Guess.\n", "> "},
	game.ComputerGuess: {"My guess: {guess}\n", "Guess {guess}.\n", "The number is {guess}.\n"},
	game.AskReply:      {"Right? ", "Too low, too high or right? ", "Again? "},
	game.BadAnswer:     {"Invalid guess.\n", "Not a number.\n", "Wrong.\nTry again.\n", "Guess!\n"},
	game.OutOfRange:    {"Invalid number.\n", "Too low or too high.\n", "Out of range, make another guess.\n", "Not {guess}.\n"},
	game.BelowRange:    {"Far too low.\n", "Too low!\nThat is not a guess.\n"},
	game.AboveRange:    {"Far too high.\n", "Too high!\nThat is not a guess.\n"},
	game.SayTooLow: {
		"Too low.\n", "Too low, make another guess.\n", "Wrong.\nHigher.\n", "{guess} is not right.\nGo up.\n", "Low\n",
	},
	game.SayTooHigh: {
		"Too high.\n", "Too high, make another guess.\n", "Wrong.\nLower.\n", "{guess} is not right.\nGo down.\n", "Lower\n",
	},
	game.SayCloseLow:  {"Too low.\nClose!\n", "Close.\nToo low.\n", "Not right, but close.\nHigher.\n"},
	game.SayCloseHigh: {"Too high.\nClose!\n", "Close.\nToo high.\n", "Not right, but close.\nLower.\n"},
	game.SayWrong:     {"Wrong.\n", "Not right.\n", "No, make another guess.\n", "You said {guess}.\n"},
	game.SayCorrect: {
		"Right.\n", "Right guess.\n", "The number was {secret}.\nYou win.\n", "{guess} is right.\n",
		"You win, {name}.\nGame over.\n", "Right, in {count} guesses.\n",
	},
	game.SayCorrectFirst: {"Right.\nFirst guess!\n", "You win.\n"},
	game.SayLost: {
		"The number was {secret}.\n", "Game over.\n", "No more guesses.\nThe number was {secret}.\n", "You do not win.\n",
	},
	game.Contradiction: {"Not right.\n", "No number is right.\n"},
	game.AskAgain:      {"New game? ", "Again? ", "Guess again? ", "Play again? ", "Another number?\n"},
	game.Goodbye:       {"Game over.\n", "Bye, {name}.\n", "You win {wins} of {rounds}.\n", "No more guesses.\n"},
}

// InEverydayWords gives an assignment lines of plain English. placeholders lists those that a line may have.
func InEverydayWords(a *game.Assignment, random *rand.Rand, placeholders func(*game.Assignment, game.Line) []string) {
	for _, line := range game.Lines() {
		if !a.Has(line) {
			continue
		}
		isUnusable := func(text string) bool {
			lacksValue := func(name string) bool { return !slices.Contains(placeholders(a, line), name) }
			isTaken := line.Role() == game.Asks && slices.ContainsFunc(a.Settable(), func(other game.Line) bool {
				return other != line && strings.EqualFold(a.Text[other], text)
			})
			return isTaken || slices.ContainsFunc(game.PlaceholdersIn(text), lacksValue)
		}
		choices := slices.DeleteFunc(slices.Clone(everyday[line]), isUnusable)
		a.Text[line] = choices[random.IntN(len(choices))]
	}
}
