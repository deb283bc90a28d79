package check_test

import (
	"slices"
	"strings"

	"example.com/guessh/game"
	"example.com/guessh/internal/assignment/rubric"
)

// voices are ways to word a whole game, which owe nothing to any assignment. Only the first has plain hints.
var voices = []game.Text{
	{
		game.Welcome: "*** NUMBER WIZARD ***\nMade for class\n", game.AskName: "Tell me who you are: ",
		game.AskLevel: "Difficulty >> ", game.AskMin: "Bottom end: ", game.AskMax: "Top end: ",
		game.AskTries: "How many goes would you like? ", game.BadSetting: "That will not work.\n", game.Start: "Off we go!\n",
		game.AskFirstGuess: "Have a go: ", game.AskGuess: "Have a go: ", game.BadAnswer: "Digits, please!\n",
		game.OutOfRange: "Stick to the range!\n", game.BelowRange: "Under the range!\n", game.AboveRange: "Over the range!\n",
		game.SayTooLow: "Nope, too small\n", game.SayTooHigh: "Nope, too big\n", game.SayWrong: "Nope\n",
		game.SayCloseLow: "Almost! A bit too small\n", game.SayCloseHigh: "Almost! A bit too big\n",
		game.SayCorrect: "Congrats!\nYou nailed it\n", game.SayCorrectFirst: "Congrats!\nYou nailed it\n",
		game.SayLost: "Hard luck, all used up\n", game.AskAgain: "One more? ", game.Goodbye: "Thanks for playing\n",
	},
	{
		game.Welcome: "Bienvenue.\n", game.AskName: "Ton prénom ?\n", game.AskLevel: "Niveau ?\n",
		game.AskMin: "Borne basse ?\n", game.AskMax: "Borne haute ?\n", game.AskTries: "Combien d'essais ?\n",
		game.BadSetting: "Impossible.\n", game.Start: "C'est parti.\n", game.AskFirstGuess: "Propose un nombre.\n",
		game.AskGuess: "Essai {next} :\n", game.BadAnswer: "Ce n'est pas un nombre.\n", game.OutOfRange: "Hors limites.\n",
		game.BelowRange: "Hors limites.\n", game.AboveRange: "Hors limites.\n", game.SayTooLow: "C'est plus.\n",
		game.SayTooHigh: "C'est moins.\n", game.SayWrong: "Raté.\n", game.SayCloseLow: "Tu chauffes. C'est plus.\n",
		game.SayCloseHigh: "Tu chauffes. C'est moins.\n", game.SayCorrect: "Gagné !\n",
		game.SayCorrectFirst: "Du premier coup !\n",
		game.SayLost:         "Perdu.\n", game.AskAgain: "On rejoue ?\n", game.Goodbye: "Salut.\n",
	},
}

// inVoice words a line afresh. It keeps only the values that a check of their own asks for, in the other order.
func inVoice(voice game.Text, a *game.Assignment, line game.Line) string {
	if a.Text[line] == "" {
		return ""
	}
	var values []string
	for _, name := range slices.Backward(game.PlaceholdersIn(a.Text[line])) {
		if check := rubric.CheckFor(line, name); check != rubric.Numbers && check != rubric.Text {
			values = append(values, "["+name+" {"+name+"}] ")
		}
	}
	return strings.Join(values, "") + voice[line]
}
