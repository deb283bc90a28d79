package game_test

import (
	"fmt"
	"io"
	"math/rand/v2"

	"example.com/guessh/game"
)

// A player is a Console that answers from a list.
type player struct{ answers []string }

func (*player) Print(text string) { fmt.Print(text) }
func (*player) DropLine()         {}
func (*player) WaitForKey()       {}

func (p *player) Ask(prompt string) (string, error) {
	if len(p.answers) == 0 {
		return "", io.EOF
	}
	answer := p.answers[0]
	p.answers = p.answers[1:]
	fmt.Println(prompt + answer)
	return answer, nil
}

func ExampleGame_Play() {
	g := game.Game{
		Rules:   game.Hints,
		Console: &player{answers: []string{"50", "25", "44", "n"}},
		Secrets: game.NewSecrets(rand.NewPCG(1, 2), 44),
	}
	if err := g.Play(); err != nil {
		panic(err)
	}
	// Output:
	// What's the maximum random number value: 50
	// You can do it in 6 guesses or less.
	// Enter your guess: 25
	// Too low.
	// Enter your guess: 44
	// Correct. You got it in 2 guesses.
	// Do you want to play again (y/n): n
	// Thanks for playing.
}

// Package assignmentfile reads the same from a teacher's file.
func ExampleAssignment() {
	dice := &game.Assignment{
		Range: game.Span{Min: 1, Max: 6},
		Tries: 2,
		Text: game.Text{
			game.AskGuess:   "What did I roll? ",
			game.SayTooLow:  "More.\n",
			game.SayTooHigh: "Less.\n",
			game.SayCorrect: "Yes, in {count} {count:try|tries}.\n",
		},
	}
	g := game.Game{
		Assignment: dice,
		Console:    &player{answers: []string{"3", "5"}},
		Secrets:    game.NewSecrets(rand.NewPCG(1, 2), 5),
	}
	if err := g.Play(); err != nil {
		panic(err)
	}
	// Output:
	// What did I roll? 3
	// More.
	// What did I roll? 5
	// Yes, in 2 tries.
}

// The solver always guesses the middle of what is still possible.
func ExampleRound_Halve() {
	round := game.Range.Assignment().NewRound(game.Span{Min: 1, Max: 100}, 37)
	for _, turn := range round.Halve() {
		fmt.Printf("%d leaves %d to %d\n", turn.Guess, turn.After.Min, turn.After.Max)
	}
	// Output:
	// 50 leaves 1 to 49
	// 25 leaves 26 to 49
	// 37 leaves 37 to 37
}
