package game

import (
	"strconv"
	"strings"
)

// A Dialogue holds every line of one rule set, exactly as it is printed.
// A line that the rules do not have is empty. {secret}, {count} and {guess}
// stand for numbers.
type Dialogue struct {
	Welcome string
	AskMin  string
	AskMax  string
	Start   string

	AskGuess      string
	ComputerGuess string
	TooLow        string
	TooHigh       string
	CloseLow      string
	CloseHigh     string
	Correct       string

	FirstMenu string
	Again     string
	Goodbye   string
}

// Dialogue returns a new copy of the text of these rules.
//
// Inlining would put all three dialogues on every waiting player's stack, and double its size.
//
//go:noinline
func (r Rules) Dialogue() *Dialogue {
	switch r {
	case Hints:
		return hintsDialogue()
	case Classic:
		return classicDialogue()
	default:
		return rangeDialogue()
	}
}

// Line returns the line that gives reply.
func (d *Dialogue) Line(reply Reply) string {
	switch reply {
	case TooLow:
		return d.TooLow
	case TooHigh:
		return d.TooHigh
	case CloseLow:
		return d.CloseLow
	case CloseHigh:
		return d.CloseHigh
	default:
		return d.Correct
	}
}

func rangeDialogue() *Dialogue {
	return &Dialogue{
		Welcome:  "Welcome to the GUESSING GAME!\nI will generate a number and you will guess it!\n",
		AskMin:   "Please provide the smallest number: \n",
		AskMax:   "Please provide the largest number: \n",
		Start:    "I've generated a number. Try to guess it!\n",
		AskGuess: "Please provide the next guess: ",
		TooLow:   "Your number is too small. Try again!\n",
		TooHigh:  "Your number is too big. Try again!\n",
		Correct:  "You've done it! You guessed the number {secret} in {count} guesses!\n",
	}
}

func hintsDialogue() *Dialogue {
	return &Dialogue{
		AskMax:    "What's the maximum random number value: ",
		Start:     "You can do it in {count} guesses or less.\n",
		AskGuess:  "Enter your guess: ",
		TooLow:    "Too low.\n",
		TooHigh:   "Too high.\n",
		CloseLow:  "Too low, but you're real close!\n",
		CloseHigh: "Too high, but you're real close!\n",
		Correct:   "Correct. You got it in {count} guesses.\n",
		Again:     "Do you want to play again (y/n): ",
		Goodbye:   "Thanks for playing.\n",
	}
}

func classicDialogue() *Dialogue {
	return &Dialogue{
		FirstMenu:     "Would you like to (p)lay or watch the (c)omputer play?\n",
		AskGuess:      "Enter your guess in between 1 and 100.\n",
		ComputerGuess: "The computer's guess is {guess}.\n",
		TooLow:        "Sorry, your guess is too low, try again.\n",
		TooHigh:       "Sorry, your guess is too high, try again.\n",
		Correct:       "Congrats, you guessed the correct number, {secret}.\n",
		Again:         "Would you like to (p)lay or watch the (c)omputer play or (q)uit?\n",
		Goodbye:       "Press any key to continue\n",
	}
}

func fill(line, placeholder string, number int64) string {
	return strings.Replace(line, placeholder, strconv.FormatInt(number, 10), 1)
}
