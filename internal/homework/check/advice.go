package check

import "example.com/guessh/internal/assignment/rubric"

// DoesNotCompile is the thing to mend first in a program that was not built.
const DoesNotCompile = "Your program does not compile. Start with the compiler's first message."

const (
	cannotBeWon   = "Your game cannot be won."
	printsNothing = "Your program prints nothing, and ends. Is the code that plays the game ever called?"
)

// advice says what each failure means to a beginner, with the one to mend first at the top.
var advice = []struct {
	name  rubric.Name
	words string
}{
	{rubric.Runs, "Your program crashes, hangs or stops before the game is over."},
	{rubric.Replies, "Your game's hints are not always true of its secret."},
	{rubric.Prompts, "Your program does not ask the assignment's questions, each before it reads the answer."},
	{rubric.SecretVaries, "Your secret is the same every time the program runs."},
	{rubric.ComputerGuesses, "Your computer does not always find the secret by halving."},
	{rubric.ComputerReplies, "The hints that your computer gets are not always true."},
	{rubric.Tries, "Your game does not give exactly the right number of tries."},
	{rubric.PlayAgain, "Playing again does not start a fresh round."},
	{rubric.Menus, "Your menus do not do what they offer."},
	{rubric.Levels, "One of your levels has the wrong range or tries."},
	{rubric.Contradiction, "Your program does not notice when the answers fit no number."},
	{rubric.BadSetting, "Your game does not ask again when a setting makes no sense."},
	{rubric.Totals, "A total of your rounds is wrong."},
	{rubric.Result, "A number in your winning line is wrong."},
	{rubric.Lost, "Your game does not say the right thing when a round is lost."},
	{rubric.BothEnds, "One end of the range is never your secret."},
	{rubric.OutsideRange, "Your game does the wrong thing with a guess at or beyond an end of the range."},
	{rubric.BadAnswer, "Your game goes wrong when a word is typed for a number."},
	{rubric.EqualEnds, "Your game goes wrong when the smallest and largest numbers are equal."},
	{rubric.Zero, "Your game goes wrong with the number 0."},
	{rubric.Negative, "Your game goes wrong with negative numbers."},
	{rubric.Close, `Your game says "close" at the wrong distance.`},
	{rubric.Promise, "Your game promises the wrong number of guesses."},
	{rubric.Numbers, "A number that your game prints is wrong."},
	{rubric.PlayerName, "Your game does not use the player's whole name."},
	{rubric.Exit, "Your program does not end cleanly when the game is over."},
	{rubric.Text, "Your game's words are not exactly the assignment's."},
}

// chooseAdvice keeps what has been said of the whole program, which outweighs any one check.
func (r *Report) chooseAdvice() {
	if r.MendFirst == DoesNotCompile || r.MendFirst == cannotBeWon || r.MendFirst == printsNothing {
		return
	}
	r.MendFirst = ""
	for _, a := range advice {
		for _, c := range r.With(Failed) {
			if c.Name == a.name && r.MendFirst == "" && r.Error == "" {
				r.MendFirst = a.words
			}
		}
	}
}
