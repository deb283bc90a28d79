package game

// Rules names one of the built-in assignments.
type Rules int

// The rule sets.
const (
	Range   Rules = iota // the player chooses both ends; one round
	Hints                // the player chooses a maximum and is told when close
	Classic              // 1 to 100, played by the player or the computer
)

//nolint:gochecknoglobals // a table that is never changed
var builtIn = [...]Assignment{
	Range: {
		Name:  "range",
		Title: "Choose the smallest and largest numbers, then guess",
		Range: Span{Min: 1, Max: 100},
		Text: Text{
			Welcome:    "Welcome to the GUESSING GAME!\nI will generate a number and you will guess it!\n",
			AskMin:     "Please provide the smallest number: \n",
			AskMax:     "Please provide the largest number: \n",
			Start:      "I've generated a number. Try to guess it!\n",
			AskGuess:   "Please provide the next guess: ",
			SayTooLow:  "Your number is too small. Try again!\n",
			SayTooHigh: "Your number is too big. Try again!\n",
			SayCorrect: "You've done it! You guessed the number {secret} in {count} guesses!\n",
		},
	},
	Hints: {
		Name:  "hints",
		Title: "Choose a maximum, and hear when you are close",
		Range: Span{Min: 1, Max: 100},
		Close: 10,
		Text: Text{
			AskMax:       "What's the maximum random number value: ",
			Start:        "You can do it in {promise} guesses or less.\n",
			AskGuess:     "Enter your guess: ",
			SayTooLow:    "Too low.\n",
			SayTooHigh:   "Too high.\n",
			SayCloseLow:  "Too low, but you're real close!\n",
			SayCloseHigh: "Too high, but you're real close!\n",
			SayCorrect:   "Correct. You got it in {count} guesses.\n",
			AskAgain:     "Do you want to play again (y/n): ",
			Goodbye:      "Thanks for playing.\n",
		},
	},
	Classic: {
		Name:  "classic",
		Title: "Play 1 to 100, or let the computer play",
		Range: Span{Min: 1, Max: 100},
		Text: Text{
			FirstMenu:     "Would you like to (p)lay or watch the (c)omputer play?\n",
			AskGuess:      "Enter your guess in between 1 and 100.\n",
			ComputerGuess: "The computer's guess is {guess}.\n",
			SayTooLow:     "Sorry, your guess is too low, try again.\n",
			SayTooHigh:    "Sorry, your guess is too high, try again.\n",
			SayCorrect:    "Congrats, you guessed the correct number, {secret}.\n",
			AskAgain:      "Would you like to (p)lay or watch the (c)omputer play or (q)uit?\n",
			Goodbye:       "Press any key to continue\n",
		},
	},
}
